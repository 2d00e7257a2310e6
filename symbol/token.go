package symbol

import (
	"bytes"
	"math"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/lex"
)

// A token is a word, a string or a piece of punctuation.
type token struct {
	start, end int32
	// last is the last token of the group that this one opens, or else this one.
	last   int32
	role   role
	kind   kind
	indent uint8 // of its line
	first  bool  // on its line, unless a backslash continued the line above
	sound  bool  // it opens a group whose brackets and indentation agree
}

// A kind is a byte of punctuation, or one of the constants.
type kind byte

const (
	none      kind = 0
	word      kind = 'w'
	quoted    kind = 'q'
	keyword   kind = 'k' // a word that opens a block
	end       kind = 'e' // the word that closes one
	fatArrow  kind = 'f' // =>
	thinArrow kind = 't' // ->
	binary    kind = 'b' // any other operator of two bytes
	step      kind = 's' // ++ or --
)

func (k kind) in(kinds ...kind) bool { return slices.Contains(kinds, k) }

// A tokenizer turns the code between comments and strings into tokens.
type tokenizer struct {
	*grammar
	src    []byte
	tokens []token

	indent uint8
	first  bool

	directive bool // this line is the preprocessor's
	depth     int  // of brackets
	branches  []branch
}

// A branch is an open #if.
type branch struct {
	depth   int
	dropped bool
}

func tokenize(g *grammar, src []byte, regions []lex.Region) []token {
	z := tokenizer{grammar: g, src: src}
	z.startLine(0)
	pos := 0
	for _, r := range regions {
		z.code(pos, r.Start)
		if r.Kind == lex.String {
			// A here-document's text is part of the statement above it.
			z.first = z.first && (r.Start == 0 || src[r.Start-1] != '\n' || strings.IndexByte("\"'`", src[r.Start]) >= 0)
			z.add(r.Start, r.End, quoted, 0)
		}
		pos = r.End
	}
	z.code(pos, len(src))
	return z.tokens
}

var newline = []byte("\n")

func (z *tokenizer) code(pos, limit int) {
	for src := z.src[:limit]; pos < limit; {
		start, c := pos, src[pos]
		pos++
		switch {
		case c == '\n':
			if !bytes.HasSuffix(bytes.TrimSuffix(src[:start], []byte("\r")), []byte(`\`)) {
				pos = min(z.startLine(pos), limit)
			}
		case c <= ' ' || c == '\\':
		case z.isWord[c]:
			for pos < limit && z.isWord[src[pos]] {
				pos++
			}
			z.add(start, pos, word, z.role(src[start:pos]))
		case c == '#' && z.first && z.preprocessor:
			z.preprocess(bytes.TrimLeft(src[pos:], " \t"))
		case z.previous().role&operator != 0 && isOperator(c):
			for pos < limit && isOperator(src[pos]) {
				pos++
			}
			z.add(start, pos, word, 0)
		default:
			k, width := punctuation(src[start:])
			pos = start + width
			z.add(start, pos, k, 0)
		}
	}
}

// startLine measures the indentation at pos, and returns where it ends.
func (z *tokenizer) startLine(pos int) int {
	width := 0
	for ; pos < len(z.src) && (z.src[pos] == ' ' || z.src[pos] == '\t'); pos++ {
		if width++; z.src[pos] == '\t' {
			width = (width + 3) &^ 3
		}
	}
	z.indent, z.first, z.directive = uint8(min(width, math.MaxUint8)), true, false
	return pos
}

func (z *tokenizer) add(start, end int, k kind, r role) {
	if z.directive || z.dropped() {
		return
	}
	switch k {
	case '{', '(':
		z.depth++
	case '}', ')':
		z.depth--
	}
	z.tokens = append(lex.Grow(z.tokens, start, len(z.src)), token{
		start: int32(start), end: int32(end), last: int32(len(z.tokens)),
		indent: z.indent, first: z.first, role: r, kind: k,
	})
	z.first = false
}

func (z *tokenizer) previous() *token {
	if len(z.tokens) == 0 {
		return &noToken
	}
	return &z.tokens[len(z.tokens)-1]
}

var noToken token

// role looks a word up, unless it selects a member as in x.class, but not A::operator.
func (z *tokenizer) role(text []byte) role {
	if z.wordLengths[text[0]]&lengthBit(len(text)) == 0 {
		return 0
	}
	r := z.words[string(text)]
	if r != operator && !z.first && z.previous().kind == '.' {
		return 0
	}
	return r
}

// preprocess handles a directive. Once a branch of an #if has left brackets
// open or closed, the other branches are dropped, or they would do so again.
func (z *tokenizer) preprocess(directive []byte) {
	z.directive = true
	last := len(z.branches) - 1
	switch {
	case bytes.HasPrefix(directive, []byte("if")):
		z.branches = append(z.branches, branch{z.depth, z.dropped()})
	case last >= 0 && bytes.HasPrefix(directive, []byte("el")):
		z.branches[last].dropped = z.dropped() || z.depth != z.branches[last].depth
	case last >= 0 && bytes.HasPrefix(directive, []byte("endif")):
		z.branches = z.branches[:last]
	}
}

func (z *tokenizer) dropped() bool {
	return len(z.branches) > 0 && z.branches[len(z.branches)-1].dropped
}

func punctuation(src []byte) (k kind, width int) {
	switch string(src[:min(2, len(src))]) {
	case "=>":
		return fatArrow, 2
	case "->":
		return thinArrow, 2
	case "::":
		return '.', 2
	case "++", "--":
		return step, 2
	case "==", "!=", "<=", ">=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "&&", "||", "<<", "??", "..":
		if len(src) > 2 && (src[2] == '=' || src[2] == '.' && src[0] == '.') {
			return binary, 3
		}
		return binary, 2
	}
	return kind(src[0]), 1
}

func isOperator(c byte) bool { return strings.IndexByte("+-*/%^&|!=<>?.,~", c) >= 0 }
