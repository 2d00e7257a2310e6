package symbol

import (
	"cmp"
	"slices"
	"strings"
)

// The recognisers here are for JavaScript and TypeScript.

// scriptDefinition recognises declarations, methods, and functions and classes
// that take the name they are bound to. A callback defines nothing.
func (s *scanner) scriptDefinition(st statement, in scope) definition {
	target, value := s.binding(st.head)
	if st.body < 0 {
		if in.isCode() || !s.wrapsFunction(value) {
			return nothing
		}
		return definition{name: s.boundName(target), holds: statements}
	}
	if s.is(at(value, 0), "async") && len(value) > 1 {
		value = value[1:]
	}
	if d, ok := s.method(st, in); ok {
		return d
	}
	switch first := at(value, 0); {
	case s.hasArrow(st):
		isFunction := s.kind(first).in('(', '<') || len(value) == 1
		// Outside an object literal, "name: () => T" is more often a type.
		isValue := s.index(st.head, '=') >= 0 || in.holds == entries || in.holds != members && s.kind(st.body+1) == '{'
		if isFunction && isValue {
			return definition{name: s.boundName(target), holds: statements}
		}
		return nothing
	case s.is(first, "function") || s.is(first, "class"):
		st.head = value
		d := s.keyworded(st, in)
		if bound := s.boundName(target); !isExport(bound) || d.name == "" {
			d.name = cmp.Or(bound, d.name)
		}
		return d
	}
	// The keyword of an anonymous class may as well be a variable, as in "module = {".
	if d := s.keyworded(st, in); d.name != "" || s.kind(st.body-1).in(word, ')', '>') && d != nothing {
		return d
	}
	return s.objectLiteral(st, in, target, value)
}

// isExport reports whether a name says only that its value is a module's main export.
func isExport(name string) bool { return name == "exports" || name == "default" }

// binding splits "const a.b: T = value", "a: value" or "export default value".
// With no such form there is no target, and the value is the whole head.
func (s *scanner) binding(head []int) (target, value []int) {
	for n, i := range slices.Backward(head) {
		if s.kind(i) != '=' {
			continue
		}
		if target = head[:n]; s.index(target, ':') > 0 {
			target = target[:s.index(target, ':')]
		}
		if s.kind(at(target, -1)).in('?', '!') {
			target = target[:len(target)-1]
		}
		return s.pathAtEnd(target), head[n+1:]
	}
	switch {
	case s.kind(at(head, 1)) == ':':
		return head[:1], head[2:]
	case s.is(at(head, 1), "default"):
		return head[1:2], head[2:]
	}
	return nil, head
}

// boundName names a target without the parts that only say how it is attached.
func (s *scanner) boundName(target []int) string {
	for _, owner := range [...]string{"this", "module", "exports"} {
		if len(target) > 2 && s.is(target[0], owner) {
			target = target[2:]
		}
	}
	return strings.Replace(s.name(target), ".prototype.", ".", 1)
}

// method recognises "async name(parameters): Type {".
func (s *scanner) method(st statement, in scope) (definition, bool) {
	n := s.index(st.head, '(')
	if n < 1 || in.holds == declarations || s.hasArrow(st) || n+1 < len(st.head) && s.kind(st.head[n+1]) != ':' {
		return nothing, false
	}
	if s.kind(st.head[n-1]) == '<' {
		n--
	}
	name := at(st.head[:n], -1)
	if s.token(name).role&reserved != 0 && in.holds != members && in.holds != entries {
		return nothing, false
	}
	for _, modifier := range st.head[:max(0, n-1)] {
		if !s.kind(modifier).in(word, '*') || s.tokens[modifier].role&(defines|reserved) != 0 {
			return nothing, false
		}
	}
	if s.kind(name) == '[' {
		return definition{name: s.spelling(name, s.next(name)-1), holds: statements}, true
	}
	return definition{name: s.name([]int{name}), holds: statements}, s.kind(name).in(word, quoted)
}

// objectLiteral tells braces that hold entries from a block. The name that an
// object is bound to qualifies its methods.
func (s *scanner) objectLiteral(st statement, in scope, target, value []int) definition {
	last := at(st.head, -1)
	isAttribute := s.kind(last) == '=' && s.touches(last) && s.touches(st.body) && // JSX's name={
		len(target) == 1 && s.token(target[0]-1).role&variable == 0
	switch {
	case last < 0 && in.holds != operands,
		s.kind(last).in(word, '(', '<', '[') && !s.is(last, "return") && !s.is(last, "default"):
		return nothing
	case isAttribute:
		return definition{holds: operands}
	case len(value) > 0:
		return definition{holds: entries}
	}
	name := strings.TrimSuffix(s.boundName(target), ".prototype")
	if isExport(name) {
		name = ""
	}
	return definition{name: name, holds: entries, qualifier: true}
}

// wrapsFunction reports whether a value is a call with a function among its
// arguments, as in "const handler = wrap(async () => {})".
func (s *scanner) wrapsFunction(value []int) bool {
	for _, open := range value {
		for i := open + 1; s.kind(open) == '(' && i < s.next(open); i = s.next(i) {
			if s.kind(i) == fatArrow || s.tokens[i].role&function != 0 {
				return true
			}
		}
	}
	return false
}

// inTypeAnnotation reports whether an arrow after head belongs to a type, as in
// "function f(): () => void {" or "const f: () => void = ".
func (s *scanner) inTypeAnnotation(head []int, in scope) bool {
	n := len(head) - 2
	if n < 1 || s.kind(head[n]) != ':' || s.kind(head[n+1]) != '(' {
		return false
	}
	isParameter := n == 1 && in.holds == operands
	isResult := s.kind(head[n-1]) == '(' && s.kind(head[0]) == word && in.holds != operands
	isVariable := s.token(at(head[:n], -2)).role&variable != 0
	return isParameter || isResult || isVariable || in.holds == members
}
