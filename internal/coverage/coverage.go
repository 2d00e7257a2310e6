// Package coverage says which places some runs looked at.
package coverage

import (
	"cmp"
	"path"
	"slices"
	"sort"

	"github.com/samefind/samefind/finding"
)

// A Coverage is what some runs looked at. The zero value is nothing.
type Coverage struct {
	everything bool
	whole      map[string]bool
	// ranges holds each file's ranges by side and first line. EndLine is the
	// furthest that the range, or any before it on that side, reaches.
	ranges map[string][]finding.Location
	// unparsed holds the files that a linter could not parse, and gaveUp whether that stopped it.
	unparsed map[string]bool
	gaveUp   bool
}

// Of returns what any of the runs, which must be clean, covered.
func Of(runs []finding.Run) Coverage {
	c := Coverage{whole: map[string]bool{}, ranges: map[string][]finding.Location{}, unparsed: map[string]bool{}}
	for _, run := range runs {
		c.everything = c.everything || run.Covered == nil
		c.noteUnparsed(run)
		for _, at := range run.Covered {
			if at.Line == 0 {
				c.whole[at.Path] = true
			} else {
				c.ranges[at.Path] = append(c.ranges[at.Path], at)
			}
		}
	}
	for _, ranges := range c.ranges {
		slices.SortFunc(ranges, func(a, b finding.Location) int {
			return cmp.Or(cmp.Compare(a.Side, b.Side), cmp.Compare(a.Line, b.Line))
		})
		for i := range ranges {
			ranges[i].EndLine = ranges[i].LastLine()
			if i > 0 && ranges[i-1].Side == ranges[i].Side {
				ranges[i].EndLine = max(ranges[i].EndLine, ranges[i-1].EndLine)
			}
		}
	}
	return c
}

// Covers reports whether any part of a location was looked at.
func (c Coverage) Covers(at finding.Location) bool {
	if c.gaveUp || c.unparsed[at.Path] {
		return false
	}
	ranges := c.ranges[at.Path]
	if c.everything || c.coversWhole(at.Path) || at.Line == 0 && len(ranges) > 0 {
		return true
	}
	past := sort.Search(len(ranges), func(i int) bool {
		return cmp.Or(cmp.Compare(ranges[i].Side, at.Side), cmp.Compare(ranges[i].Line, at.LastLine())) > 0
	})
	return past > 0 && ranges[past-1].Side == at.Side && ranges[past-1].EndLine >= at.Line
}

// coversWhole reports whether all of a file was looked at, or a directory that holds it.
func (c Coverage) coversWhole(name string) bool {
	for !c.whole[name] {
		parent := path.Dir(name)
		if parent == name {
			return false
		}
		name = parent
	}
	return true
}
