package secret

import (
	"iter"
	"maps"
	"slices"
	"strings"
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

// credentials rates the parts of names, in the singular.
var credentials = map[string]strength{
	"pass": strong, "pw": strong, "pwd": strong, "credential": strong, "cred": strong,
	"apikey": strong, "requirepass": strong, "identified": strong,
	"key": weak, "token": weak, "auth": weak, "authorization": weak, "bearer": weak, "salt": weak,
}

// strongEndings are strong also at the end of a longer part, as in PGPASSWORD.
var strongEndings = []string{"password", "passwd", "passphrase", "secret"}

// credentialTails marks the [tail] of each of those words. Every word of every file is
// rated, and this rules out nearly all at a glance.
var credentialTails = func() (table [1 << 12]bool) {
	for _, word := range slices.AppendSeq(slices.Clone(strongEndings), maps.Keys(credentials)) {
		table[tail(word)] = true
	}
	return table
}()

// tail hashes the last letters of a word, in any case.
func tail(word string) (hash uint) {
	for i := max(0, len(word)-3); i < len(word); i++ {
		hash = hash<<4 ^ uint(word[i]&0x1f)
	}
	return hash % (1 << 12)
}

func strengthOfPart(part, previous string) strength {
	if n := len(part); n > 3 && part[n-1]|0x20 == 's' && part[n-2]|0x20 != 's' {
		part = part[:n-1]
	}
	if !credentialTails[tail(part)] {
		return none
	}
	word := strings.ToLower(part)
	if word == "key" || word == "token" {
		switch strings.ToLower(previous) {
		case "api", "access", "app", "auth", "encryption", "master", "private", "refresh", "secret", "signing":
			return strong
		}
	}
	if slices.ContainsFunc(strongEndings, func(ending string) bool { return strings.HasSuffix(word, ending) }) {
		return strong
	}
	return credentials[word]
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

// parts yields the runs of letters in text, split where a new word starts:
// "dbAPIKey2" gives "db", "API" and "Key".
func parts(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; at < len(text); {
			if !isLetter(text[at]) {
				at++
				continue
			}
			end := partEnd(text, at)
			if !yield(text[at:end]) {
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
