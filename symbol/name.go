package symbol

import (
	"bytes"
	"slices"
)

// The helpers here pick names out of a statement's head.

// at returns head[n], counting from the end if n is negative, or else no token.
func at(head []int, n int) int {
	if n < 0 {
		n += len(head)
	}
	if n < 0 || n >= len(head) {
		return -1
	}
	return head[n]
}

// index returns the position in head of the first token of a kind, or -1.
func (s *scanner) index(head []int, k kind) int {
	return slices.IndexFunc(head, func(i int) bool { return s.tokens[i].kind == k })
}

// beforeClauses cuts off base types, initializers, constraints and the like.
func (s *scanner) beforeClauses(head []int) []int {
	for n, i := range head {
		t := &s.tokens[i]
		// C++ may put "template <T> requires" before the name.
		if t.kind.in(':', thinArrow) || t.role&clause != 0 && !s.is(at(head[:n], -2), "template") {
			return head[:n]
		}
	}
	return head
}

// pathAtStart returns the start of head that is a name such as a.b<T>::c.
func (s *scanner) pathAtStart(head []int) []int {
	n := 0
	for s.kind(at(head, n)).in(word, quoted) {
		for n++; s.kind(at(head, n)).in('<', '?'); {
			n++
		}
		if s.kind(at(head, n)) != '.' {
			break
		}
		n++
	}
	return head[:n]
}

// pathAtEnd returns the end of head that is such a name.
func (s *scanner) pathAtEnd(head []int) []int {
	start := len(head)
	for rest := head; ; rest = rest[:len(rest)-2] {
		if s.kind(at(rest, -1)) == '<' {
			rest = rest[:len(rest)-1]
		}
		if !s.kind(at(rest, -1)).in(word, quoted) {
			return head[start:]
		}
		if start = len(rest) - 1; s.kind(at(rest, -2)) != '.' {
			return head[start:]
		}
	}
}

// lastSegment returns a path without its qualifiers.
func (s *scanner) lastSegment(path []int) []int {
	for n, i := range slices.Backward(path) {
		if s.kind(i) == '.' {
			return path[n+1:]
		}
	}
	return path
}

// name joins the words of a path with dots.
func (s *scanner) name(path []int) string {
	var name []byte
	for _, i := range path {
		if s.kind(i).in(word, quoted) {
			name = append(append(name, '.'), bytes.Trim(s.text(i), "\"'`")...)
		}
	}
	return string(bytes.TrimPrefix(name, []byte(".")))
}

// spelling returns the source from one token to another, without white space.
func (s *scanner) spelling(first, last int) string {
	text := s.src[s.tokens[first].start:s.tokens[last].end]
	return string(bytes.Join(bytes.Fields(text[:min(len(text), maxName)]), nil))
}
