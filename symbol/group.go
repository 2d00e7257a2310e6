package symbol

// A grouper pairs the tokens that open and close groups: brackets, and keywords
// that take an "end" or an indented block.
type grouper struct {
	*scanner
	// byLayout lets indentation overrule brackets, for source where they do not pair.
	byLayout bool
	open     []opener
	indent   int // of the statement being read
	broken   bool
}

type opener struct {
	at     int
	indent int // of the statement that it is in
	inner  int // of the first line inside it; -1 until there is one
}

// group sets each opening token's last, and reports whether all of them were closed.
func (s *scanner) group(byLayout bool) bool {
	g := grouper{scanner: s, byLayout: byLayout}
	for i := range s.tokens {
		t := &s.tokens[i]
		t.last = int32(i)
		if t.role&(opens|closes) != 0 {
			t.kind = s.blockWord(i)
		}
		if t.first {
			g.startLine(i)
		}
		switch t.kind {
		case '<':
			if s.generics {
				g.push(i)
			}
		case '>':
			if g.top() == '<' {
				g.pop(i)
			}
		case ';':
			g.dropAngles()
		case binary:
			if s.is(i, "||") || s.is(i, "&&") && s.kind(i+1) != '>' && s.kind(i+1) != ',' {
				g.dropAngles()
			}
		case '{':
			if !s.kind(i - 1).in("<,:|&=f") {
				g.dropAngles()
			}
			g.push(i)
		case '(', '[', keyword:
			g.push(i)
		case ')', ']', '}', end:
			g.close(i)
		}
	}
	for g.dropAngles(); len(g.open) > 0; g.dropAngles() {
		g.broken = g.broken || !g.inIndentedBlock()
		g.pop(len(s.tokens) - 1)
	}
	return !g.broken
}

// top returns the kind of the innermost open token.
func (g *grouper) top() kind {
	if len(g.open) == 0 {
		return none
	}
	return g.tokens[g.open[len(g.open)-1].at].kind
}

func (g *grouper) inIndentedBlock() bool { return g.indented && g.top() == keyword }

func (g *grouper) push(i int) { g.open = append(g.open, opener{i, g.indent, -1}) }

func (g *grouper) pop(last int) {
	o := g.open[len(g.open)-1]
	g.tokens[o.at].last, g.indent, g.open = int32(last), o.indent, g.open[:len(g.open)-1]
}

// dropAngles gives up on each open "<": it was a comparison.
func (g *grouper) dropAngles() {
	for g.top() == '<' {
		g.open = g.open[:len(g.open)-1]
	}
}

func (g *grouper) close(i int) {
	t := &g.tokens[i]
	g.dropAngles()
	if t.kind == '}' || t.kind == end {
		for ; g.top() == '(' || g.top() == '['; g.dropAngles() {
			g.pop(i - 1)
		}
		g.broken = g.broken || g.top() != t.kind.partner()
	}
	if g.top() != t.kind.partner() {
		return
	}
	o := g.open[len(g.open)-1]
	stray := g.byLayout && t.first && o.at < i-1 && o.indent < o.inner && o.inner <= int(t.indent) && t.kind != ')'
	if !stray {
		g.pop(i)
	}
}

// startLine ends the groups that the indentation of token i leaves.
func (g *grouper) startLine(i int) {
	indent := int(g.tokens[i].indent)
	if g.top() == '<' && g.breaks(i) {
		g.dropAngles()
	}
	// A deeper line carries its statement on, unless it is the first in a group.
	if last := len(g.open) - 1; last >= 0 && g.open[last].inner < 0 {
		g.open[last].inner, g.indent = indent, indent
	}
	for len(g.open) > 0 && g.leaves(i, g.open[len(g.open)-1]) {
		g.pop(i - 1)
	}
	if indent < g.indent || g.ending == always || g.kind(i-1).in(";}") {
		g.indent = indent
	}
}

func (g *grouper) leaves(i int, o opener) bool {
	t := &g.tokens[i]
	switch indent := int(t.indent); {
	case indent > o.indent:
		return false
	case g.inIndentedBlock():
		return true
	case !g.byLayout || g.isLabel(i):
		return false
	case indent == o.indent:
		unindented := o.inner == indent && g.top() == '{' // as a namespace's body often is
		return !unindented && t.kind.partner() != g.top()
	}
	return true
}

func (s *scanner) isLabel(i int) bool {
	return s.tokens[i].role&label != 0 || s.kind(i+1) == ':' && s.token(i+2).first && !s.indented
}

func (k kind) partner() kind {
	switch k {
	case ')':
		return '('
	case ']':
		return '['
	case '}':
		return '{'
	case '>':
		return '<'
	case end:
		return keyword
	}
	return none
}

func (k kind) in(set string) bool {
	for i := range len(set) {
		if set[i] == byte(k) {
			return true
		}
	}
	return false
}
