package symbol

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/samefind/samefind/internal/lex"
)

// maxDepth bounds recursion. Definitions nested deeper are not looked for.
const maxDepth = 200

// lookaround bounds the search for a token near another, which keeps time linear.
const lookaround = 64

// A scanner finds definitions without parsing. It groups tokens by their
// brackets, cuts each group into statements, and asks the grammar what the head
// of each statement defines. Each token is in one head, so the time is linear.
type scanner struct {
	*grammar
	language lex.Language
	src      []byte
	tokens   []token
	heads    []int // a stack that holds the head of each statement being read
	symbols  []Symbol
	lineEnds []int32 // the offsets of the line feeds
}

func newScanner(language lex.Language, src []byte) *scanner {
	s := &scanner{grammar: grammars[language], language: language, src: src}
	s.tokens = tokenize(s.grammar, src, language.Regions(src))
	s.lineEnds = make([]int32, 0, bytes.Count(src, newline))
	for at := 0; len(s.lineEnds) < cap(s.lineEnds); at++ {
		at += bytes.IndexByte(src[at:], '\n')
		s.lineEnds = append(s.lineEnds, int32(at))
	}
	if !s.group(false) {
		s.group(true)
	}
	return s
}

// A scope is where a statement stands.
type scope struct {
	name  string
	holds content
	depth int
}

// A content is what a group holds.
type content uint8

const (
	declarations content = iota // a file or a namespace
	members                     // a type
	statements                  // a function or a block
	operands                    // parentheses and square brackets
	entries                     // an object literal
	expression                  // the body after an arrow
)

func (in scope) isCode() bool { return in.holds > members }

// A definition is what a statement means for the code in it.
type definition struct {
	name  string
	holds content
	// first, if not 0, is where it starts, in place of the statement's first token.
	first int
	// qualifier is true of a name that is no symbol, but is part of those inside.
	qualifier bool
}

// nothing is what most statements define.
var nothing = definition{holds: statements}

// block finds the symbols in tokens[from:to].
func (s *scanner) block(from, to int, in scope) {
	if in.depth++; in.depth > maxDepth {
		return
	}
	for base := len(s.heads); from < to; s.heads = s.heads[:base] {
		st := s.statement(from, to, in)
		d := s.recognise(s, st, in)
		inner := scope{in.name, d.holds, in.depth}
		if s.hasArrow(st) && s.kind(st.body+1) == '{' {
			st.body++
			st.last = int(s.tokens[st.body].last)
		} else if s.hasArrow(st) {
			st.last, inner.holds = s.expressionEnd(st, to, in), expression
		}
		first := cmp.Or(d.first, st.first)
		if d.name != "" {
			inner.name = qualify(in.name, d.name)
		}
		if d.name != "" && !d.qualifier {
			s.symbols = append(s.symbols, Symbol{inner.name, s.lineAt(s.tokens[first].start), s.lastLine(st.last)})
		}
		for _, i := range st.head {
			if last := int(s.tokens[i].last); i >= first && last > i+1 {
				s.block(i+1, last+1, scope{inner.name, s.kind(i).holds(), in.depth})
			}
		}
		if st.body >= 0 {
			s.block(st.body+1, st.last+1, inner)
		}
		from = st.last + 1
	}
}

func (k kind) holds() content {
	if k == '{' || k == '<' {
		return statements
	}
	return operands
}

// token returns token i, or one of no kind if there is none.
func (s *scanner) token(i int) *token {
	if i < 0 || i >= len(s.tokens) {
		return &noToken
	}
	return &s.tokens[i]
}

func (s *scanner) kind(i int) kind { return s.token(i).kind }

// next returns the token after token i and any group that it opens.
func (s *scanner) next(i int) int { return int(s.tokens[i].last) + 1 }

// touches reports whether no space stands before token i.
func (s *scanner) touches(i int) bool { return s.token(i-1).end == s.token(i).start }

func (s *scanner) followsBlankLine(i int) bool {
	gap := s.src[s.token(i-1).end:s.tokens[i].start]
	return bytes.Contains(gap, []byte("\n\n")) || bytes.Contains(gap, []byte("\n\r\n"))
}

func (s *scanner) text(i int) []byte { return s.src[s.token(i).start:s.token(i).end] }

func (s *scanner) is(i int, text string) bool { return string(s.text(i)) == text }

// lineAt returns the number of the line that holds an offset.
func (s *scanner) lineAt(offset int32) int {
	before, _ := slices.BinarySearch(s.lineEnds, offset)
	return before + 1
}

// lastLine returns the line on which token i ends, or 0 if there is no such token.
func (s *scanner) lastLine(i int) int {
	if s.kind(i) == none {
		return 0
	}
	return s.lineAt(s.tokens[i].end - 1)
}
