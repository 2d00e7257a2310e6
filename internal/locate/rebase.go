package locate

import (
	"maps"
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/symbol"
)

// Shows reports whether a sketch is of the code at a location of the tree.
func (t *Tree) Shows(at finding.Location, s Sketch) bool {
	there, _ := t.Sketch(at)
	return there.Hash() == s.Hash()
}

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

// Sharing returns a tree that holds, besides its own files, those of another that it has not
// read. They are taken to be the same in both, and are analysed once.
func (t *Tree) Sharing(other *Tree) *Tree {
	files := maps.Clone(other.files)
	if t != nil {
		maps.Copy(files, t.files)
	}
	return treeOf(files, other.finder)
}

// Flagged is equal for two sketches of the same flagged lines, whatever is around them.
func (s Sketch) Flagged() uint32 { return s.span.hash }

// Unread reports whether the sketch was made without its file.
func (s Sketch) Unread() bool { return !s.seen }

// SymbolHash is equal for two sketches in symbols of one name. It is 0 outside any.
func (s Sketch) SymbolHash() uint32 { return s.symbol }

// Multiplied reports whether the file has more copies of the flagged line than it had.
func (s Sketch) Multiplied(earlier Sketch) bool {
	return s.copies > earlier.copies && slices.Equal(s.flagged(), earlier.flagged())
}

// Heading is the [Sketch.SymbolHash] of a location in Terraform, YAML or JSON as the first
// release stored it, which knew only their first column. It is 0 for other files.
func (t *Tree) Heading(at finding.Location) uint32 {
	f := t.file(at.Path)
	if f == nil || f.partial() || !NestsData(at.Path) {
		return 0
	}
	f.headingsOnce.Do(func() { f.headings = symbol.NewIndex(symbol.Find("", f.text)) })
	if name := f.headings.At(at.Line).Name; name != "" {
		return fnv.Sum(name)
	}
	return 0
}
