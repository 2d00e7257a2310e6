package locate

import (
	"slices"

	"github.com/samefind/samefind/finding"
)

// Rebase finds in c.Before the code of a sketch that is older than it, as a baseline's
// entry is older than the base of a change. From there the alignment can follow it.
// The result is false if its file did not change, or no place is surely the same.
func (c Change) Rebase(at finding.Location, s Sketch) (Place, bool) {
	if c.After == nil || c.Before.Content(at.Path).Presence == Unknown || c.unchanged(at.Path) {
		return Place{}, false
	}
	p := Change{After: c.Before}.Locate(at, s)
	if p.State < Annotated {
		return Place{}, false
	}
	p.Sketch, p.Symbol = c.Before.Sketch(p.Location)
	// Under another symbol's name, it could be any copy of the code.
	sure := p.Sketch.symbol == s.symbol || p.Location == at && slices.Equal(p.Sketch.window, s.window) ||
		p.Sketch.copies == 1 && c.Before.Standing(at.Path, "", s).scope == nil
	return p, sure && p.Sketch.span.hash == s.span.hash
}
