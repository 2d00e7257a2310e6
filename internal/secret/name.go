package secret

import (
	"iter"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/taxonomy"
)

// A strength is how surely a name is that of a credential.
type strength uint8

const (
	none   strength = iota
	weak            // "key" and "token" name much else, so the value must look the part
	strong          // any value is secret
)

// strengthOf rates the name that text ends in, such as DB_PASS, apiKey or "API key".
// Only its last part makes it strong: a passwordField holds no password.
func strengthOf(text string) strength {
	best, last, previous := none, none, ""
	for part := range parts(text) {
		last = strengthOfPart(part, previous)
		best, previous = max(best, last), part
	}
	return max(last, min(best, weak))
}

func strengthOfPart(part, previous string) strength {
	var buffer [32]byte
	word := lower(buffer[:0], part)
	if n := len(word); n > 3 && word[n-1] == 's' && word[n-2] != 's' {
		word = word[:n-1]
	}
	switch string(word) {
	case "pass", "pw", "pwd", "credential", "cred", "apikey", "requirepass", "identified":
		return strong
	case "key", "token":
		switch string(lower(buffer[:0], previous)) {
		case "api", "access", "app", "auth", "encryption", "master", "private", "refresh", "secret", "signing":
			return strong
		}
		return weak
	case "auth", "authorization", "bearer", "salt":
		return weak
	}
	ends := func(ending string) bool {
		return len(word) >= len(ending) && string(word[len(word)-len(ending):]) == ending
	}
	if ends("password") || ends("passwd") || ends("passphrase") || ends("secret") { // as in PGPASSWORD
		return strong
	}
	return none
}

// isCredentialName reports whether text is a name such as "db_password" or "s3SecretKey".
func isCredentialName(text string) bool {
	return text != "" && skip(text, 0, isName) == len(text) && isLetter(text[len(text)-1]) && strengthOf(text) > none
}

// strongestIn rates the strongest name anywhere in text.
func strongestIn(text string) strength {
	best, previous := none, ""
	for part := range parts(text) {
		best, previous = max(best, strengthOfPart(part, previous)), part
	}
	return best
}

// lower appends as much of the end of an ASCII word as fits, in lower case.
func lower(buffer []byte, word string) []byte {
	for i := max(0, len(word)-cap(buffer)); i < len(word); i++ {
		buffer = append(buffer, word[i]|0x20)
	}
	return buffer
}

// parts yields the runs of letters in text, split where a new word starts:
// "dbAPIKey2" gives "db", "API" and "Key".
func parts(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; at < len(text); {
			end := partEnd(text, at)
			if isLetter(text[at]) && !yield(text[at:end]) {
				return
			}
			at = end
		}
	}
}

// partEnd returns the end of the word, number or other byte that starts at an offset.
func partEnd(text string, at int) int {
	switch c := text[at]; {
	case isDigit(c):
		return skip(text, at, isDigit)
	case !isLetter(c):
		return at + 1
	}
	capitals := skip(text, at, isUpper)
	if end := skip(text, capitals, isLower); capitals-at <= 1 || end == capitals {
		return end
	}
	return capitals - 1
}

// isLabelled reports whether a finding's rule or category, or the name of its producer,
// says that it is about a secret that is written down. Its wording plays no part.
func isLabelled(producer string, f *finding.Finding) bool {
	// Bandit's, Ruff's, gosec's and Sonar's rules, whose IDs are only numbers.
	switch f.RuleID[strings.LastIndexByte(f.RuleID, ':')+1:] {
	case "B105", "B106", "B107", "S105", "S106", "S107", "G101", "S2068", "S6418", "S6437":
		return true
	}
	label := f.RuleID + " " + f.Category
	if taxonomy.Default().Resolve(label) == taxonomy.Secret {
		return true
	}
	letters := strings.ToLower(strings.Join(slices.Collect(parts(label)), ""))
	if strings.Contains(letters, "hardcoded") && strongestIn(label) > none {
		return true
	}
	// These scanners name a rule after a vendor, and report nothing but secrets.
	return slices.ContainsFunc([]string{"secret", "leaks", "trufflehog", "ggshield", "gitguardian"}, func(name string) bool {
		return strings.Contains(strings.ToLower(producer), name)
	})
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isSpace(c byte) bool  { return c <= ' ' }
func isQuote(c byte) bool  { return c == '"' || c == '\'' || c == '`' }
func isName(c byte) bool   { return c < 0x80 && lex.IsWord(c) }

// oneOf returns the class of the given bytes.
func oneOf(set string) func(byte) bool {
	return func(c byte) bool { return strings.IndexByte(set, c) >= 0 }
}

// skip returns the offset of the next byte that is not in a class.
func skip(text string, at int, class func(byte) bool) int {
	for at < len(text) && class(text[at]) {
		at++
	}
	return at
}

// skipBack returns the start of the run of a class that ends at an offset.
func skipBack(text string, at int, class func(byte) bool) int {
	for at > 0 && class(text[at-1]) {
		at--
	}
	return at
}

// byteAt returns a line feed outside the text.
func byteAt(text string, at int) byte {
	if at < 0 || at >= len(text) {
		return '\n'
	}
	return text[at]
}
