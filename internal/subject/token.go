package subject

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// A token is a word, a sign, or one line of a string or comment. Unlike those of
// package locate, these keep their text, and include brackets and commas.
type token struct {
	text  string
	line  int32
	class class
}

type class uint8

const (
	none class = iota // before the first token, or after the last
	name
	keyword
	constant
	sign
	quoted // part of a string, with its quotes
	remark // part of a comment
)

// interpolation is the sign that joins a string to a value that is interpolated in
// it, so that f"a{b}" reads like "a" + (b).
const interpolation = "{+}"

// tokens is a run of tokens that may be read past its ends.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// is reports whether the token is a sign or keyword, and one of those given.
func (t token) is(texts ...string) bool {
	if t.class == sign || t.class == keyword {
		for _, text := range texts {
			if text[0] == t.text[0] && text == t.text { // the first test spares most calls of the second
				return true
			}
		}
	}
	return false
}

func (t token) opens() bool {
	return t.class == sign && isOpening(t.text[0]) && t.text != interpolation
}
func (t token) closes() bool  { return t.class == sign && isClosing(t.text[0]) }
func (t token) selects() bool { return t.is(".", "?.", "->", "::") }
func (t token) assigns() bool { return t.is("=", ":=", "+=", ".=") }

func isOpening(c byte) bool { return c == '(' || c == '[' || c == '{' }
func isClosing(c byte) bool { return c == ')' || c == ']' || c == '}' }

// edge walks from token i in steps of 1 or -1, over whole pairs of brackets, and
// returns the position of the first token that is a stop or an unpaired bracket.
func (ts tokens) edge(i, step int, stop func(token) bool) int {
	for depth := 0; 0 <= i && i < len(ts); i += step {
		switch t := ts[i]; {
		case t.opens():
			depth += step
		case t.closes():
			depth -= step
		case depth == 0 && stop != nil && stop(t):
			return i
		}
		if depth < 0 {
			break
		}
	}
	return i
}

// inside returns the tokens between the bracket at i and its partner.
func (ts tokens) inside(i int) tokens { return ts[i+1 : ts.edge(i+1, 1, nil)] }

// chainStart returns where the "a.b.c" that ends at token i starts.
func (ts tokens) chainStart(i int) int {
	for ts.at(i-1).selects() && ts.at(i-2).class == name {
		i -= 2
	}
	return i
}

// isCall reports whether the name at i is called, perhaps as a macro.
func (ts tokens) isCall(i int) bool {
	return ts[i].class == name && (ts.at(i+1).is("(") || ts.at(i+1).is("!") && ts.at(i+2).is("("))
}

// callsFormatter reports whether the token at i calls a function that builds a string.
func (ts tokens) callsFormatter(i int) bool { return ts.isCall(i) && isFormatter(ts[i].text) }

func isFormatter(function string) bool {
	const printf, format = "printf", "format"
	if n := len(function); n >= len(printf) && strings.EqualFold(function[n-len(printf):], printf) ||
		n >= len(format) && strings.EqualFold(function[:len(format)], format) {
		return !strings.ContainsFunc(function, func(c rune) bool { return c >= utf8.RuneSelf })
	}
	return slices.ContainsFunc([]string{"join", "concat", "combine", "replace", "append", "writestring"}, func(known string) bool {
		return len(known) == len(function) && strings.EqualFold(known, function)
	})
}
