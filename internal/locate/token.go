package locate

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lex"
)

// A token is a 22-bit hash of a word or sign, with its kind in the two bits above.
type token uint32

const (
	name    token = iota << 22 // an identifier
	literal                    // a number, a constant, or a word in a string
	syntax                     // an operator or a keyword
	remark                     // a word on a line that holds only a comment

	kindBits = remark
	hashBits = literal - 1
)

func newToken[T string | []byte](kind token, text T) token {
	return kind | token(fnv.Sum(text))&hashBits
}

// signs has the token of each byte of punctuation.
var signs = func() (table [utf8.RuneSelf]token) {
	for c := range table {
		table[c] = newToken(syntax, []byte{byte(c)})
	}
	return table
}()

func (t token) kind() token { return t & kindBits }

// weight is how much a token says about the line that it stands in.
func (t token) weight() int {
	if t.kind() == syntax {
		return 1
	}
	return 2
}

// wordToken files a word of code.
func wordToken(word []byte) token {
	switch lex.ClassOf(word) {
	case lex.Number:
		if slices.Max(word) > '9' { // plain digits need no copy
			word = bytes.ToLower(word) // formatters differ on 0xFF
		}
		return newToken(literal, word)
	case lex.Constant:
		return newToken(literal, word)
	case lex.Keyword:
		return newToken(syntax, word)
	}
	return newToken(name, word)
}

// hashTokens hashes a run of tokens.
func hashTokens(tokens []token) uint32 {
	h := fnv.Start
	for _, t := range tokens {
		h = h.Mix(uint32(t))
	}
	return h.Sum()
}

// agreeing counts the tokens of a that stand in b, if a is laid on it from start on.
func agreeing(a, b []token, start int) (n int) {
	for i := max(0, -start); i < min(len(a), len(b)-start); i++ {
		if a[i] == b[start+i] {
			n++
		}
	}
	return n
}

// commonRun counts the equal tokens from a[i] and b[j] on, in steps of 1 or -1.
func commonRun(a []token, i int, b []token, j, step int) int {
	n := 0
	for ; i >= 0 && j >= 0 && i < len(a) && j < len(b) && a[i] == b[j]; i, j = i+step, j+step {
		n++
	}
	return n
}

func hasPrefix(a, b []token) bool { return commonRun(a, 0, b, 0, 1) == len(b) }

func hasSuffix(a, b []token) bool { return commonRun(a, len(a)-1, b, len(b)-1, -1) == len(b) }
