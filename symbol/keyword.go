package symbol

// The recognisers here are for definitions that start with a keyword.

// keyworded recognises a keyword, a name and a body: "fun total() {".
func (s *scanner) keyworded(st statement, in scope) definition {
	for n, i := range st.head {
		r, rest := s.tokens[i].role, st.head[n+1:]
		switch {
		case r&defines == 0 && r&reserved != 0: // "for actor in"
			return nothing
		case r&defines == 0:
		case st.body < 0 && !s.bodiless && (in.holds != members || r&(function|selfNamed) == 0):
		case s.token(at(rest, 0)).role&defines != 0 && s.kind(at(rest, 1)) == word: // "enum class A"
		case r&selfNamed != 0:
			if in.holds == members {
				return definition{name: string(s.text(i)), holds: statements}
			}
		case r&lastNamed != 0:
			path := s.lastSegment(s.pathAtEnd(s.beforeClauses(rest)))
			return definition{name: s.name(path), holds: members}
		case r&container != 0:
			return definition{name: s.name(s.pathAfterKeyword(rest)), holds: members}
		case r&property != 0 && (in.isCode() || !s.hasAccessors(st)):
			return nothing
		default:
			return definition{name: s.name(s.lastSegment(s.pathAfterKeyword(rest))), holds: statements}
		}
	}
	return nothing
}

func (s *scanner) pathAfterKeyword(rest []int) []int {
	if s.kind(at(rest, 0)).in('<', '*', '&', '!') {
		rest = rest[1:]
	}
	if s.kind(at(rest, 0)) == '(' && s.kind(at(rest, 1)) == '.' { // fun (() -> T).name()
		rest = rest[2:]
	}
	if s.token(at(rest, 0)).role&clause != 0 && s.kind(at(rest, 1)) == word { // "class extends A"
		return nil
	}
	return s.pathAtStart(rest)
}

// hasAccessors reports whether a property's body is code, not its initial value.
func (s *scanner) hasAccessors(st statement) bool {
	if s.hasArrow(st) {
		return s.is(at(st.head, -2), "get")
	}
	return st.body >= 0 && s.index(st.head, '=') < 0
}

// goDefinition recognises what parseGo does, in source that it cannot parse.
func (s *scanner) goDefinition(st statement, in scope) definition {
	if in.isCode() || s.token(at(st.head, 0)).role&defines == 0 {
		return nothing
	}
	if s.kind(at(st.head, 1)) != '(' || s.kind(at(st.head, 2)) != word {
		return s.keyworded(st, in)
	}
	owner := -1
	for i := st.head[1] + 1; i < st.head[2]; i = s.next(i) {
		if s.kind(i) == word {
			owner = i
		}
	}
	return definition{name: s.name([]int{owner, st.head[2]}), holds: statements}
}

// shellFunction recognises "name() {", "name() (" and "function name {".
func (s *scanner) shellFunction(st statement, _ scope) definition {
	head := st.head
	if st.body < 0 && s.kind(at(head, -1)) == '(' {
		head = head[:len(head)-1]
	} else if st.body < 0 {
		return nothing
	}
	name := at(head, -1)
	if s.kind(name) == '(' && s.kind(name+1) == ')' {
		name = at(head, -2)
	} else if s.token(at(head, -2)).role&function == 0 {
		return nothing
	}
	if s.kind(name) != word {
		return nothing
	}
	return definition{name: string(s.text(name)), holds: statements, first: name}
}
