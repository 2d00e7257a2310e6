package locate

import "github.com/samefind/samefind/finding"

// A Trail says where the alignment of two trees puts a line. The zero value
// means that it cannot tell.
type Trail struct {
	// Path and Line are the line's counterpart. If it has none, they are where it
	// would have stood.
	Path string
	Line int
	// Likeness is 1 for a line that is unchanged, less for one that was edited, and
	// 0 for one with no counterpart.
	Likeness float64
	// Neighbours counts the sides, of two, on which the nearest paired line agrees
	// with the trail.
	Neighbours int
}

// Follow says where a line of c.Before went. The sketch is the line's own: if
// c.Before shows other code there, it is not the revision that the line is from.
func (c Change) Follow(at finding.Location, s Sketch) Trail {
	if !s.HasCode() {
		return Trail{}
	}
	if now, _ := c.Before.Sketch(at); now.span.hash != s.span.hash {
		return Trail{}
	}
	return c.trail(c.Before, at, func(a *alignment) (from, to *side) { return &a.old, &a.new })
}

// Origin says where a line of c.After came from.
func (c Change) Origin(at finding.Location) Trail {
	return c.trail(c.After, at, func(a *alignment) (from, to *side) { return &a.new, &a.old })
}

func (c Change) trail(tree *Tree, at finding.Location, sides func(*alignment) (from, to *side)) Trail {
	if c.Before == nil || c.After == nil || at.Line == 0 {
		return Trail{}
	}
	if c.unchanged(at.Path) {
		return Trail{Path: at.Path, Line: at.Line, Likeness: 1, Neighbours: 2}
	}
	f := tree.file(at.Path)
	from, to := sides(c.alignment())
	start, aligned := from.starts[f]
	if !aligned || f.lineFrom(at.Line) == len(f.lines) {
		return Trail{}
	}
	i := start + int32(f.lineFrom(at.Line))
	n := from.nodes[i]
	if n.link == unpaired {
		return estimate(i, from, to)
	}
	twin, shift := to.nodes[n.link], to.line(n.link).number-from.line(i).number
	trail := Trail{Path: to.file(n.link).path, Line: max(1, at.Line+int(shift)), Likeness: float64(n.likeness)}
	for _, nearest := range []struct{ from, to int32 }{{n.above, twin.above}, {n.below, twin.below}} {
		if nearest.from == unpaired && nearest.to == unpaired && f.path == trail.Path ||
			nearest.from != unpaired && from.nodes[nearest.from].link == nearest.to {
			trail.Neighbours++
		}
	}
	return trail
}

// estimate places a line that has no counterpart by its neighbours that do.
func estimate(i int32, from, to *side) Trail {
	above, number := from.nodes[i].above, from.line(i).number
	neighbour := above
	if neighbour == unpaired {
		neighbour = from.nodes[i].below
	}
	if neighbour == unpaired {
		return Trail{Path: from.file(i).path, Line: int(number)}
	}
	twin := from.nodes[neighbour].link
	line := to.line(twin).number + number - from.line(neighbour).number
	if next := to.nodes[twin].below; neighbour == above && next != unpaired {
		line = min(line, to.line(next).number)
	}
	return Trail{Path: to.file(twin).path, Line: max(1, int(line))}
}

// followFile says which file of c.After has taken the place of one that is gone,
// given a sketch of the file as a whole. It returns "" if none is known to have.
func (c Change) followFile(path string, s Sketch) string {
	if c.After.Content(path).Presence != Absent {
		return ""
	}
	if f := c.Before.file(path); f != nil {
		return c.alignment().successors[f]
	}
	return c.After.index().byHash[s.body]
}

// findSuccessors notes, for each file that is gone, the new one that took most of its lines,
// if that is a fair part of them.
func (a *alignment) findSuccessors(c Change) {
	a.successors = map[*file]string{}
	for f, start := range a.old.starts {
		if c.After.file(f.path) != nil {
			continue
		}
		taken, most := map[*file]int{}, len(f.lines)/3
		for _, n := range a.old.nodes[start:][:len(f.lines)] {
			if n.link == unpaired {
				continue
			}
			successor := a.new.file(n.link)
			if taken[successor]++; taken[successor] > most {
				most, a.successors[f] = taken[successor], successor.path
			}
		}
	}
}
