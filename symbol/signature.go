package symbol

import (
	"bytes"
	"slices"
	"unicode"

	"github.com/samefind/samefind/internal/lex"
)

// The recognisers here are for C and its kin, where no keyword marks a function.

// signature recognises "Type name(parameters) {", and types.
func (s *scanner) signature(st statement, in scope) definition {
	if st.body < 0 && in.holds != members || s.index(st.head, '=') >= 0 {
		return nothing
	}
	head := s.beforeClauses(st.head)
	intro := s.typeKeyword(head)
	// In "struct a *f()" the keyword and the word after it are only a return type.
	skip := 0
	if intro >= 0 {
		skip = min(intro+2, len(head))
	}
	name, path := s.functionName(head[skip:])
	if name != "" && (intro < 0 || path[0] != head[skip] || !s.isMacro(path[0])) {
		if (in.isCode() || st.body < 0) && !s.hasReturnType(head, path[0]) {
			return nothing
		}
		return definition{name: name, holds: statements, first: s.paragraphStart(st, path[0])}
	}
	if st.body < 0 {
		return nothing
	}
	if intro >= 0 {
		return s.typeDefinition(st, head[intro:])
	}
	if s.language == lex.C || in.holds != members {
		return nothing
	}
	// What is left is a property, an indexer, an enum's constant or a compact constructor.
	if s.kind(at(head, -1)) == '[' {
		head = head[:len(head)-1]
	}
	if last := at(head, -1); s.is(last, "static") || s.token(last).role&reserved != 0 {
		return nothing
	}
	return definition{name: s.name(s.pathAtEnd(head)), holds: statements}
}

// typeKeyword returns the position of the last word such as "class", or -1.
func (s *scanner) typeKeyword(head []int) int {
	for n, i := range slices.Backward(head) {
		if s.tokens[i].role&(container|unnamed) != 0 && s.kind(i+1).in(word, '[', '{', ':') {
			return n
		}
	}
	return -1
}

// typeDefinition names a type, given its head from the keyword on. Macros and
// attributes may stand on either side of the name.
func (s *scanner) typeDefinition(st statement, head []int) definition {
	if s.tokens[head[0]].role&unnamed != 0 {
		return definition{holds: declarations}
	}
	rest := head[1:]
	for len(rest) > 0 {
		last, before := at(rest, -1), at(rest, -2)
		trails := s.isMacro(last) && s.kind(before) == word && !s.isMacro(before)
		if s.kind(last) != '(' && s.tokens[last].role&reserved == 0 && !trails {
			break
		}
		rest = rest[:len(rest)-1]
	}
	if len(rest) == 0 && s.is(head[0]-1, "typedef") {
		rest = []int{st.last + 1}
	}
	return definition{name: s.name(s.pathAtEnd(rest)), holds: members, first: s.paragraphStart(st, head[0])}
}

// functionName picks the name among the words that parentheses follow, some of
// which are macros and attributes. It also returns the name's tokens.
func (s *scanner) functionName(head []int) (name string, path []int) {
	best := 0
	for n, i := range head {
		if s.tokens[i].role&operator != 0 {
			return s.operatorName(head, n)
		}
		if s.kind(i) != '(' {
			continue
		}
		candidate := s.pathAtEnd(head[:n])
		if s.kind(at(head, n+1)) == '(' && s.language == lex.C { // void (*name(int))(int)
			candidate = []int{i + 1}
			if s.kind(i+1) == '*' {
				candidate[0]++
			}
		}
		if rank := s.rank(at(candidate, 0)); rank > 0 && rank >= best {
			best, path = rank, candidate
		}
	}
	return s.name(path), path
}

// rank says how much a word looks like the name of a function: 0 if it cannot be one.
func (s *scanner) rank(i int) int {
	switch text := s.text(i); {
	case s.kind(i) != word || s.tokens[i].role&reserved != 0 || s.kind(i-1) == '@':
		return 0
	case s.language != lex.C:
		return 3
	case s.isMacro(i) && s.kind(i+1) == '(':
		return 1
	case bytes.HasPrefix(text, []byte("_")) && !s.token(i).first && (s.kind(i-1) == ')' || s.is(i-1, "const")),
		bytes.HasPrefix(text, []byte("__")) && s.kind(i-1) == ')' && s.token(i).indent > 0:
		return 2
	}
	return 3
}

func (s *scanner) isMacro(i int) bool {
	return s.language == lex.C && s.kind(i) == word && !bytes.ContainsFunc(s.text(i), unicode.IsLower)
}

// operatorName spells out "A::operator==" or "operator()", whose keyword is head[n].
func (s *scanner) operatorName(head []int, n int) (name string, path []int) {
	path = s.pathAtEnd(head[:n+1])
	after := head[min(n+2, len(head)):]
	parameters := s.index(after, '(')
	if parameters < 0 {
		return s.name(path), path
	}
	return s.name(path) + s.spelling(head[n+1], after[parameters]-1), path
}

// hasReturnType tells a function from a call, where it is local or has no body.
func (s *scanner) hasReturnType(head []int, name int) bool {
	return s.language != lex.C && name != head[0] && s.kind(name-1).in(word, '>', ']', '?') &&
		!slices.ContainsFunc(head, func(i int) bool { return s.tokens[i].role&reserved != 0 })
}

// paragraphStart returns where the definition named at token i starts. In C,
// what stands before a blank line is a macro that needed no semicolon.
func (s *scanner) paragraphStart(st statement, name int) int {
	for _, i := range slices.Backward(st.head) {
		if s.language == lex.C && i <= name && s.followsBlankLine(i) {
			return i
		}
	}
	return st.first
}

// cDefinition adds to signature the forms that only C and C++ have.
func (s *scanner) cDefinition(st statement, in scope) definition {
	switch {
	case st.body < 0:
		return nothing
	case s.kind(st.body-1) == quoted: // extern "C" {
		return definition{holds: in.holds}
	case s.kind(st.body-1) == ';' && !in.isCode():
		return s.oldStyleFunction(st.body)
	}
	d := s.signature(st, in)
	d.qualifier = in.isCode() // a local struct is part of its function
	return d
}

// oldStyleFunction looks back from the body of "f(a, b) int a; int b; {" for the name.
func (s *scanner) oldStyleFunction(body int) definition {
	for i := body - 1; i > 0 && !s.kind(i).in('{', '}'); i-- {
		if s.kind(i) == '(' && s.kind(i-1) == word && s.kind(s.next(i)) == word {
			return definition{name: string(s.text(i - 1)), holds: statements, first: i - 1}
		}
	}
	return nothing
}
