package symbol

// maxOpen bounds the groups that are open at once. Past it, a bracket opens none.
const maxOpen = 1 << 16

// A grouper pairs the tokens that open and close groups: brackets, and keywords
// that take an "end" or an indented block.
type grouper struct {
	*scanner
	// byLayout is for a second pass over source whose brackets do not pair: where
	// the first found no sound group, indentation decides.
	byLayout bool
	open     []opener
	indent   uint8 // of the statement being read
	broken   bool
}

type opener struct {
	at      int32
	indent  uint8 // of the statement that it is in
	entered bool  // a line has started inside it
	// unindented is true of a group laid out as a namespace often is.
	unindented bool
	// doubtful is true once a block inside it is unsound, or is indented as its sibling.
	doubtful bool
}

// group sets each opening token's last, and reports whether all of them were closed.
func (s *scanner) group(byLayout bool) bool {
	g := grouper{scanner: s, byLayout: byLayout}
	for i := 0; i < len(s.tokens); i++ {
		t := &s.tokens[i]
		if t.role&(opens|closes) != 0 {
			t.kind = s.blockWord(i)
		}
		if t.first {
			g.startLine(i)
		}
		if t.sound {
			i = int(t.last)
			continue
		}
		t.last = int32(i)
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
			if !s.kind(i-1).in('<', ',', ':', '|', '&', '=', fatArrow) && s.token(i-1).role&literal == 0 {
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

func (g *grouper) push(i int) {
	if len(g.open) < maxOpen {
		g.open = append(g.open, opener{at: int32(i), indent: g.indent})
	}
}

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

// close pairs a closing token. The end of a block also ends what is unclosed in it.
func (g *grouper) close(i int) {
	t := &g.tokens[i]
	g.dropAngles()
	isBlock := t.kind.in('}', end)
	mismatch := isBlock && g.top() != t.kind.partner()
	g.broken = g.broken || mismatch
	for ; isBlock && g.top().in('(', '['); g.dropAngles() {
		g.pop(i - 1)
	}
	if g.top() != t.kind.partner() {
		return
	}
	o := g.open[len(g.open)-1]
	opening := &g.tokens[o.at]
	aligned := !t.first || t.indent == opening.indent || t.indent == o.indent
	if g.byLayout && !aligned && t.indent > o.indent {
		return // its own opener is missing
	}
	opening.sound = aligned && !mismatch && !o.doubtful
	g.pop(i)
	if len(g.open) > 0 && isBlock {
		outer := &g.open[len(g.open)-1]
		outer.doubtful = outer.doubtful || !opening.sound || t.first && o.indent <= outer.indent && !outer.unindented
	}
}

// startLine ends the groups that the indentation of token i leaves.
func (g *grouper) startLine(i int) {
	indent := g.tokens[i].indent
	if g.top() == '<' && g.breaks(i) {
		g.dropAngles()
	}
	// A deeper line carries its statement on, unless it is the first in a group.
	if last := len(g.open) - 1; last >= 0 && !g.open[last].entered {
		o := &g.open[last]
		o.entered, o.unindented, g.indent = true, o.indent == 0 && indent == 0, indent
	}
	for len(g.open) > 0 && g.leaves(i, g.open[len(g.open)-1]) {
		g.pop(i - 1)
	}
	if indent < g.indent || g.ending == always || g.kind(i-1).in(';', '}', ':') {
		g.indent = indent
	}
}

// leaves reports whether the line that token i starts is outside the innermost group.
func (g *grouper) leaves(i int, o opener) bool {
	t := &g.tokens[i]
	switch {
	case t.indent > o.indent:
		return false
	case g.inIndentedBlock():
		return true
	case !g.byLayout || g.isLabel(i):
		return false
	case t.indent == o.indent:
		return t.kind.partner() != g.top() && (g.top() == '(' || !o.unindented)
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
