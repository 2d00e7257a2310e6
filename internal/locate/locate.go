package locate

import (
	"slices"

	"github.com/samefind/samefind/finding"
)

// State says what became of flagged code.
type State uint8

// The states, from the least that is left of the code to the most.
const (
	Unseen    State = iota // there is no code to check
	Deleted                // its file is gone, and it is nowhere else
	Rewritten              // its file is there, and it is not
	Ambiguous              // it is not in its place, but might be code that stands elsewhere
	Renamed                // it is there, but for names that changed throughout its symbol
	Annotated              // it is there, and a comment beside it changed
	Intact                 // it is there, perhaps moved or reformatted
)

// A Place is where flagged code is now. If it is not known to be anywhere, that is
// the likeliest copy of it, or else where it would have been.
type Place struct {
	finding.Location
	State State
	// Symbol names the symbol there, if there is code to check.
	Symbol string
	// Undisturbed is true if the symbol is unchanged too. Outside any symbol that is
	// said of the nearby code, and for a finding with no line, of the file.
	Undisturbed bool
	// Wrapped holds what was one flagged line, if it has been broken into several.
	Wrapped Lines
	// Sketch is the one that was sought, as it would stand here.
	Sketch Sketch
}

// Lines is a range of line numbers that includes its end. The zero value is empty.
type Lines struct{ First, Last int32 }

// Has reports whether a line is in the range.
func (l Lines) Has(line int) bool { return int(l.First) <= line && line <= int(l.Last) }

// Locate finds in c.After the code that a sketch was made of, last known to be
// at the given location. It needs no c.Before, but is surer with it.
func (c Change) Locate(at finding.Location, s Sketch) Place {
	place := Place{Location: at, Sketch: s}
	switch {
	case c.After == nil || !s.seen:
		return place
	case !s.HasCode():
		return c.locateFile(place)
	}

	search := search{Change: c, Sketch: &s}
	found := search.run(at)
	if found.file != nil {
		return found.place(place)
	}
	place.State = found.state
	if f := search.file; f != nil && place.State != Unseen {
		place.move(f, search.line)
	}
	return place
}

// locateFile places a finding that flags no code: a whole file, or a blank line.
func (c Change) locateFile(place Place) Place {
	s := place.Sketch
	if successor := c.followFile(place.Path, s); successor != "" {
		place.Path = successor
	}
	f := c.After.file(place.Path)
	switch {
	case c.After.Content(place.Path).Presence == Absent:
		place.State = Deleted
	case f == nil || f.partial():
	case place.Line == 0:
		place.State, place.Undisturbed = Intact, f.hash == s.body
	default:
		place.move(f, f.expect(&s, place.Line))
		now, _ := c.After.Sketch(place.Location)
		place.State, place.Undisturbed = Intact, s.body != 0 && now.body == s.body || slices.Equal(now.window, s.window)
	}
	return place
}

func (p *Place) move(f *file, line int) {
	if p.EndLine > 0 {
		p.EndLine = max(line, p.EndLine+line-p.Line)
	}
	scope := f.scopeAt(line)
	p.Path, p.Line, p.Symbol, p.Sketch = f.path, line, scope.Name, p.Sketch.in(scope, line)
}

// place returns the place of the code that was found.
func (h hit) place(p Place) Place {
	s, f := p.Sketch, h.file
	anchor := min(h.at+int(min(s.anchor, s.to-1)-s.from), len(f.tokens)-1)
	p.move(f, f.numberOf(anchor))
	p.State = h.state
	if first, last := f.numberOf(h.at), f.numberOf(h.at+len(s.flagged())-1); first < last {
		p.Wrapped = Lines{int32(first), int32(last)}
	}
	if scope := f.scopeAt(p.Line); s.body != 0 && !f.partial() {
		p.Undisturbed = scope.body.Sum() == s.body
	} else {
		p.Undisturbed = h.kept == len(s.window)
	}
	return p
}

// Renew returns a sketch of the code at a place that Locate found, if that is the
// same run of tokens but for names. Otherwise it returns the place's own sketch.
func (t *Tree) Renew(p Place) Sketch {
	if now, _ := t.Sketch(p.Location); p.State >= Renamed && now.HasCode() && now.span.shape == p.Sketch.span.shape {
		return now
	}
	return p.Sketch
}
