package symbol

import (
	"slices"

	"github.com/samefind/samefind/internal/lex"
)

// A statement is read as far as its body.
type statement struct {
	first int   // its first token, annotations included
	head  []int // the tokens before the body; a group is there as its opener
	body  int   // the token that opens the body, or -1
	last  int   // its last token, or the arrow
}

// statement reads the statement that starts at from.
func (s *scanner) statement(from, to int, in scope) statement {
	st := statement{first: from, body: -1}
	base, start, inClause := len(s.heads), s.skipAnnotations(from, to), false
	st.last = start - 1
	for i := start; i < to; i = st.last + 1 {
		t := &s.tokens[i]
		if i > start && t.first && s.breaks(i) && !s.hangs(i, start) && !s.awaitsConstructor(s.heads[base:], i) {
			break
		}
		st.last, inClause = int(t.last), inClause || t.role&clause != 0
		listGoesOn := t.kind == ',' && inClause && in.holds <= statements // implements A, B
		if t.kind != word && !listGoesOn {
			if s.opensBody(i, s.heads[base:], in) {
				st.body = i
				break
			}
			if s.ends(i, s.heads[base:], in) {
				break
			}
		}
		s.heads = append(s.heads, i)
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
	complete := s.kind(i-1).in(word, quoted, ')', ']', '}', '>', '?', '!', step, thinArrow) ||
		s.kind(i-1) == '*' && s.kind(i-2) == '.' // import a.*
	return complete && s.kind(i).in(word, quoted, '(', '[', '@', '!', step, '*') && s.tokens[i].role&clause == 0
}

// hangs reports whether token i is indented under the line that token start begins.
func (s *scanner) hangs(i, start int) bool {
	return s.ending == whenComplete && s.tokens[start].first && s.tokens[i].indent > s.tokens[start].indent &&
		s.tokens[start].role&label == 0 && !s.followsBlankLine(i)
}

// awaitsConstructor reports whether head is a Kotlin class whose primary
// constructor, with its modifiers, starts at token i.
func (s *scanner) awaitsConstructor(head []int, i int) bool {
	if s.language != lex.Kotlin {
		return false
	}
	for limit := i + lookaround; s.kind(i).in(word, '@', '.', '(') && s.tokens[i].role&defines == 0 && i < limit; {
		i = s.next(i)
	}
	if !s.is(i, "constructor") {
		return false
	}
	for _, i := range slices.Backward(head) {
		if r := s.tokens[i].role; r&defines != 0 || s.kind(i) == ':' {
			return r&container != 0
		}
	}
	return false
}

// ends reports whether token i ends a statement that has no body.
func (s *scanner) ends(i int, head []int, in scope) bool {
	switch s.kind(i) {
	case ';', ')', ']', '}', end:
		return true
	case ',':
		return s.grammar == script || s.language == lex.Java || in.holds == operands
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
		return s.grammar != script || s.kind(i+1) == '{' || !s.inTypeAnnotation(head, in)
	case '{':
		switch {
		case before.role&literal != 0, before.kind == quoted && s.touches(i): // interpolation
			return false
		case s.grammar == script:
			isEntry := len(head) == 2 && in.holds == entries // otherwise a type follows the colon
			return !before.kind.in('|', '&') && (before.kind != ':' || isEntry)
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
