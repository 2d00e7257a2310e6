package secret

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/lazy"
)

// A span is text[start:end].
type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }

// tokens yields the runs of text that could each be a value, without the
// punctuation of a sentence around them.
func tokens(text string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; at < len(text); at++ {
			if !isAlnum(text[at]) {
				continue
			}
			end := skip(text, at, isTokenByte)
			if !yield(span{at, skipBack(text, end, func(c byte) bool { return c == '.' || c == '?' || c == '*' })}) {
				return
			}
			at = end
		}
	}
}

// runs yields the runs of letters and digits in text.
func runs(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := 0; at < len(text); at++ {
			end := skip(text, at, isAlnum)
			if end > at && !yield(text[at:end]) {
				return
			}
			at = end
		}
	}
}

// issued lists the forms that vendors give their tokens so that they can be found.
var issued = []struct {
	prefixes []string
	rest     func() *regexp.Regexp
}{
	{[]string{"AKIA", "ASIA"}, lazy.Regexp(`^[0-9A-Z]{16}`)},
	{[]string{"AIza"}, lazy.Regexp(`^[\w-]{30}`)},
	{[]string{"eyJ"}, lazy.Regexp(`^[\w-]{12}`)},
	{[]string{"sk-", "npm_", "hf_"}, lazy.Regexp(`^(?:\w+-)*[0-9A-Za-z]{20}`)},
	{[]string{
		"ghp_", "gho_", "ghu_", "ghs_", "ghr_", "github_pat_", "glpat-", "xoxa-", "xoxb-", "xoxp-", "xoxr-", "xoxs-",
		"sk_live_", "sk_test_", "rk_live_", "rk_test_", "whsec_",
	}, lazy.Regexp(`^[\w-]{6}`)},
}

func isIssued(token string) bool {
	for _, form := range issued {
		for _, prefix := range form.prefixes {
			if token[0] == prefix[0] && strings.HasPrefix(token, prefix) {
				return form.rest().MatchString(token[len(prefix):])
			}
		}
	}
	return false
}

var (
	// variable matches words in capitals, which may be numbered, and what they are read from.
	variable = lazy.Regexp(`^(?:[a-z]+\.)*(?:[A-Z]+\d?(?:_|$)|\d_?)+$`)
	// hole matches what is filled in when a program runs.
	hole = lazy.Regexp(`\$[{(][^})]*[})]|\{\{[^}]*|\{\w*\}|%(?:\(\w+\))?[sv]|^\$(?:[A-Z_]+\d*|[a-z_]+|\d)$|^%\w+%$|^<.*>$|^["']? ?\+.*\+ ?["']?$`)
)

// isGenerated reports whether a token was made by a machine, and so is no word or name.
// Hexadecimal does not count: it is far more often a commit or a checksum.
func isGenerated(token string) bool {
	const minBytes, longBytes = 12, 24
	if len(token) < minBytes || strings.HasPrefix(token, "0x") {
		return false
	}
	for run := range runs(token) {
		if len(run) < minBytes || len(run) < longBytes && classesIn(run)&digit == 0 {
			continue
		}
		// The parts of a name are words. Those of random text have under two characters on average.
		if m := measure(run); m.upper && m.lower && 2*m.digits <= len(run) && (m.numbers > 0 && 2*m.parts >= len(run) || len(run) >= longBytes && 5*m.parts >= 2*len(run)) {
			return true
		}
	}
	return isIssued(token)
}

// A makeup says what a run of letters and digits consists of.
type makeup struct {
	parts, numbers, digits int
	upper, lower           bool
}

func measure(run string) (m makeup) {
	for at := 0; at < len(run); {
		end := partEnd(run, at)
		if m.parts++; isDigit(run[at]) {
			m.numbers, m.digits = m.numbers+1, m.digits+end-at
		}
		m.upper, m.lower, at = m.upper || isUpper(run[at]), m.lower || isLower(run[end-1]), end
	}
	return m
}

// isValueShaped reports whether a token is unlike a word, a name or a number: it mixes
// letters with digits or signs, or its letters make no words.
func isValueShaped(token string) bool {
	return len(token) >= minShapedBytes && isUnlikeAName(token) && !isVariable(token) // the last is slow
}

const minShapedBytes = 6

// isUnlikeAName reports whether a token has signs, digits or random letters where a name has words.
func isUnlikeAName(token string) bool {
	const longestWord = 20
	// An e-mail address, or a package at a version, has a dot as well.
	if kinds := classesIn(token); kinds&letter != 0 && kinds&mark != 0 && !strings.Contains(token, ".") {
		signs := "!@$%^&*"
		if kinds&digit != 0 { // Otherwise it is a Class#method.
			signs += "#"
		}
		if sign := strings.IndexAny(token, signs); sign >= 0 && sign < len(token)-1 {
			return true
		}
	}
	for run := range runs(token) {
		if len(run) < minShapedBytes {
			continue
		}
		m := measure(run)
		if m.numbers > 0 && m.parts > m.numbers && !isStandard(run) || m.numbers == 0 && (len(run) > longestWord*m.parts || m.parts > 4 && 2*m.parts >= len(run)) {
			return true
		}
	}
	return isGenerated(token)
}

// isStandard reports whether each number in a name is that of an algorithm, an encoding,
// a type or a line, as in sha256Sum. Such names have digits as passwords do.
func isStandard(run string) bool {
	const maxDigits = 5
	for at, previous := 0, 0; at < len(run); at, previous = partEnd(run, at), at {
		if isDigit(run[at]) && (partEnd(run, at)-at > maxDigits || !isNumbered(run[previous:at]) && !isNumbered(run[skipBack(run, at, isLetter):at])) {
			return false
		}
	}
	return !isGenerated(run)
}

func isNumbered(word string) bool {
	switch strings.ToLower(word) {
	case "sha", "md", "aes", "rsa", "hs", "rs", "es", "ps", "pbkdf", "argon", "pkcs", "ed", "x", "chacha", "poly", "blake", "oauth", "auth",
		"base", "b", "utf", "iso", "rfc", "cwe", "cve", "ipv", "http", "tls", "tlsv", "int", "uint", "float",
		"python", "sqlite", "jinja", "psycopg", "urllib", "line", "l", "v":
		return true
	}
	return false
}

func isLetterRune(r rune) bool { return r < 0x80 && isLetter(byte(r)) }

// hasValueShape reports whether any token of text is shaped like a value.
func hasValueShape(text string) bool {
	for t := range tokens(text) {
		if isValueShaped(t.in(text)) {
			return true
		}
	}
	return false
}

// isStandIn reports whether a literal only stands for a value: it is a template, the
// name of a variable, a path, a URL, a keyword or filler.
func isStandIn(value string) bool {
	if value == "" || strings.Trim(value, "*xX.… ") == "" || IsMasked(value) || isVariable(value) {
		return true
	}
	switch strings.ToLower(value) {
	case "true", "false", "yes", "no", "on", "off", "null", "nil", "none", "undefined", "string", "include", "omit", "same-origin", "redacted", "[redacted]":
		return true
	}
	isPath := strings.IndexByte("/.~", value[0]) >= 0 && strings.Contains(value, "/") && !hasValueShape(value)
	// A generated key may hold what looks like a hole by chance.
	isTemplate := strings.ContainsAny(value, "${%<+") && hole().MatchString(value) && !isValueShaped(strings.Join(slices.Collect(runs(hole().ReplaceAllLiteralString(value, ""))), ""))
	return isPath || isTemplate || strings.Contains(value, "://") || value != strings.TrimSpace(value) && !strings.Contains(value, "\n")
}

// isVariable reports whether text is written as an environment variable is.
func isVariable(text string) bool {
	return strings.Contains(text, "_") && variable().MatchString(text)
}
