package secret

import (
	"strings"
	"unicode"

	"github.com/samefind/samefind/internal/lex"
)

// A class is a set of kinds of byte.
type class uint8

const (
	digit class = 1 << iota
	lower
	upper
	mark // a sign that may be part of a value, and does not separate it from its surroundings

	letter = lower | upper
)

var classes = func() (table [256]class) {
	for c := '!'; c <= '~'; c++ {
		switch {
		case unicode.IsDigit(c):
			table[c] = digit
		case unicode.IsLower(c):
			table[c] = lower
		case unicode.IsUpper(c):
			table[c] = upper
		case !strings.ContainsRune("\"'`()[]{}<>,;:=/\\|", c):
			table[c] = mark
		}
	}
	return table
}()

// classesIn returns the kinds of byte that text has.
func classesIn(text string) (all class) {
	for i := range len(text) {
		all |= classes[text[i]]
	}
	return all
}

func isDigit(c byte) bool     { return classes[c] == digit }
func isLower(c byte) bool     { return classes[c] == lower }
func isUpper(c byte) bool     { return classes[c] == upper }
func isLetter(c byte) bool    { return classes[c]&letter != 0 }
func isAlnum(c byte) bool     { return classes[c]&(letter|digit) != 0 }
func isTokenByte(c byte) bool { return classes[c] != 0 }
func isBlank(c byte) bool     { return c == ' ' || c == '\t' }
func isSpace(c byte) bool     { return c <= ' ' }
func isQuote(c byte) bool     { return c == '"' || c == '\'' || c == '`' }
func isName(c byte) bool      { return c < 0x80 && lex.IsWord(c) }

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
