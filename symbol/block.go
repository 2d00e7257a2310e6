package symbol

import "bytes"

// Python and Ruby open their blocks with keywords, not braces.

// keywordBlock recognises a definition whose keyword opens its block. The name is
// taken from the source, as Ruby's may be an operator.
func (s *scanner) keywordBlock(st statement, _ scope) definition {
	intro := st.body
	if s.is(at(st.head, 0), "def") && !s.touches(st.head[0]+1) { // def total = sum
		intro = st.head[0]
	}
	if s.token(intro).role&defines == 0 || intro == st.last {
		return nothing
	}
	name := s.src[s.tokens[intro+1].start:]
	if name = name[:min(len(name), maxName)]; bytes.Contains(name, []byte("::")) {
		name = bytes.ReplaceAll(name, []byte("::"), []byte("."))
	}
	stops := " \t\r\n(;:#"
	if s.indented || s.tokens[intro].role&container != 0 {
		stops += "[<"
	}
	if n := bytes.IndexAny(name, stops); n >= 0 {
		name = name[:n]
	}
	if s.tokens[intro].role&function != 0 {
		name = name[bytes.LastIndexByte(name, '.')+1:] // def self.name
	}
	return definition{name: string(bytes.TrimPrefix(name, []byte("."))), holds: statements}
}

// blockWord tells whether a keyword of Python or Ruby opens a block, closes one,
// or is only a word where it stands.
func (s *scanner) blockWord(i int) kind {
	t, before := &s.tokens[i], s.token(i-1)
	switch {
	case s.indented:
		return keyword
	case !t.first && before.role&function != 0,
		before.kind == ':' && s.touches(i), s.kind(i+1) == ':' && s.touches(i+1):
		return word // def end, :end, end: 1
	case t.role&closes != 0:
		return end
	case t.role&modifies != 0 && !t.first && before.kind.in(word, quoted, ')', ']', '}', end) && before.role&clause == 0,
		t.role&function != 0 && s.isEndless(i),
		s.is(i, "do") && s.inLoopHeader(i):
		return word
	}
	return keyword
}

// isEndless reports whether Ruby's def at token i has the form "def f(x) = value".
func (s *scanner) isEndless(def int) bool {
	i := def + 2
	for s.touches(i) && !s.kind(i).in('(', ';') && i < def+lookaround {
		i++
	}
	depth := 0
	for ; (s.kind(i) == '(' || depth > 0) && i < def+lookaround; i++ {
		if s.kind(i) == '(' {
			depth++
		} else if s.kind(i) == ')' {
			depth--
		}
	}
	return depth == 0 && s.kind(i) == '='
}

// inLoopHeader reports whether a "do" belongs to a loop, as in "while x do".
func (s *scanner) inLoopHeader(do int) bool {
	for i := do - 1; i >= max(0, do-lookaround) && !s.tokens[i+1].first && !s.kind(i).in(';', end); i-- {
		if s.kind(i) == keyword {
			return s.is(i, "while") || s.is(i, "until") || s.is(i, "for")
		}
	}
	return false
}
