package symbol

import (
	"bytes"
	"cmp"

	"github.com/samefind/samefind/internal/lex"
)

// maxDepth bounds recursion. Definitions nested deeper are not looked for.
const maxDepth = 200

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
}

func newScanner(language lex.Language, src []byte) *scanner {
	s := &scanner{grammar: grammars[language], language: language, src: src}
	s.tokens = tokenize(s.grammar, src, language.Regions(src))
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

// A statement is read as far as its body.
type statement struct {
	first int   // its first token, annotations included
	head  []int // the tokens before the body; a group is there as its opener
	body  int   // the token that opens the body, or -1
	last  int   // its last token, or the arrow
}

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
			s.symbols = append(s.symbols, Symbol{inner.name, int(s.tokens[first].line), s.lastLine(st.last)})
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

// statement reads the statement that starts at from.
func (s *scanner) statement(from, to int, in scope) statement {
	st := statement{first: from, body: -1}
	base, start, inClause := len(s.heads), s.skipAnnotations(from, to), false
	st.last = start - 1
	for i := start; i < to && st.body < 0; i = st.last + 1 {
		t := &s.tokens[i]
		if i > start && t.first && s.breaks(i) && !s.hangs(i, start) {
			break
		}
		st.last, inClause = int(t.last), inClause || t.role&clause != 0
		if t.kind == word {
			s.heads = append(s.heads, i)
		} else if head := s.heads[base:]; s.opensBody(i, head, in) {
			st.body = i
		} else if s.ends(i, head, in) && (t.kind != ',' || !inClause || in.holds > statements) {
			break
		} else {
			s.heads = append(s.heads, i)
		}
	}
	st.head = s.heads[base:]
	return st
}

// skipAnnotations returns the first token after any such as @name(arguments).
func (s *scanner) skipAnnotations(i, to int) int {
	for i < to && s.kind(i) == '@' && s.token(i+1).role&container == 0 {
		for i = s.next(i); i < to && s.touches(i) && s.kind(i).in(word, '.', ':', '(', '['); {
			i = s.next(i)
		}
	}
	return i
}

// breaks reports whether the line break before token i can end a statement.
func (s *scanner) breaks(i int) bool {
	if s.ending != whenComplete {
		return s.ending == always
	}
	complete := s.kind(i-1).in(word, quoted, ')', ']', '}', '>', '?', '!', step) || s.kind(i-1) == '*' && s.kind(i-2) == '.' // import a.*
	return complete && s.kind(i).in(word, quoted, '(', '[', '@', '!', step, '*') && s.tokens[i].role&clause == 0
}

// hangs reports whether token i is indented under the line that token start begins.
func (s *scanner) hangs(i, start int) bool {
	return s.ending == whenComplete && s.tokens[start].first && s.tokens[i].indent > s.tokens[start].indent &&
		s.tokens[start].role&label == 0
}

// ends reports whether token i ends a statement that has no body.
func (s *scanner) ends(i int, head []int, in scope) bool {
	switch s.kind(i) {
	case ';', ')', ']', '}', end:
		return true
	case ',':
		return s.grammar == script || in.holds == operands
	case ':':
		return len(head) > 0 && in.holds != entries && (s.is(head[0], "case") || s.token(i-1).role&label != 0)
	}
	return false
}

// opensBody reports whether token i starts the body of a statement.
func (s *scanner) opensBody(i int, head []int, in scope) bool {
	switch before := s.token(i - 1); s.kind(i) {
	case keyword:
		return true
	case s.arrow:
		return s.grammar != script || !s.inTypeAnnotation(head, in)
	case '{':
		switch {
		case before.role&literal != 0, before.kind == quoted && s.touches(i): // interpolation
			return false
		case s.grammar == script:
			return !before.kind.in('|', '&') && (before.kind != ':' || s.isEntry(head, in))
		case s.language == lex.C: // not a member's initializer, as in A() : x{1} {}
			return !before.kind.in(word, '>') || !s.kind(s.next(i)).in(',', '{')
		}
		return true
	}
	return false
}

func (s *scanner) hasArrow(st statement) bool { return st.body >= 0 && s.kind(st.body) == s.arrow }

// expressionEnd returns the last token of the expression after a statement's arrow.
func (s *scanner) expressionEnd(st statement, to int, in scope) int {
	if in.holds == expression {
		return to - 1
	}
	last := st.body
	for i := last + 1; i < to && !s.ends(i, nil, in); i = last + 1 {
		if s.tokens[i].first && s.breaks(i) && !s.hangs(i, st.first) {
			break
		}
		last = int(s.tokens[i].last)
	}
	return last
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

func (s *scanner) text(i int) []byte { return s.src[s.token(i).start:s.token(i).end] }

func (s *scanner) is(i int, text string) bool { return string(s.text(i)) == text }

func (s *scanner) lastLine(i int) int {
	return int(s.token(i).line) + bytes.Count(bytes.TrimSuffix(s.text(i), newline), newline)
}
