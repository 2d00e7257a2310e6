package diff

import (
	"slices"
	"sort"

	"github.com/samefind/samefind/finding"
)

// A File is the change to one file. A nil *File is a file that did not change.
type File struct {
	// OldPath is empty for an added file, and NewPath for a deleted one. Both are
	// spelled as the repository spells them, which is how a forge wants them.
	OldPath, NewPath string
	// Copied is true if NewPath began as a copy of OldPath, which did not move.
	Copied bool
	// Binary is true if the content changed and is not text.
	Binary bool
	// Omitted is true if the content changed and the hunks were left out, as a
	// forge does with a large file.
	Omitted bool
	// Hunks are in order and do not overlap.
	Hunks []Hunk
}

// A Hunk is a run of changed lines, with the context around them.
type Hunk struct {
	// The ranges are as the "@@" line gives them: one of no lines starts at the
	// line before.
	OldStart, OldLines int
	NewStart, NewLines int
	// Section is the text after the second "@@".
	Section string
	Lines   []Line

	index [2][]int32 // see positions
}

// A Line is one line of a hunk.
type Line struct {
	Kind Kind
	// Old is 0 for an added line, and New for a removed one.
	Old, New int
	// Text has neither the leading sign nor the line ending.
	Text string
}

// Kind says what a diff does to a line.
type Kind uint8

// The kinds of line.
const (
	Context Kind = iota
	Added
	Removed
)

// Path returns the file's path on one side, or "" if it has none there.
func (f *File) Path(side finding.Side) string {
	switch {
	case f == nil:
		return ""
	case side == finding.OldSide:
		return f.OldPath
	}
	return f.NewPath
}

// Line returns line n of one side and the hunk that holds it. The hunk is nil if
// the diff does not show that line.
func (f *File) Line(n int, side finding.Side) (Line, *Hunk) {
	h := f.hunkFrom(n, side)
	if h == nil {
		return Line{}, nil
	}
	first, _ := h.span(side)
	positions := h.positions(side)
	if n-first >= len(positions) {
		return Line{}, nil
	}
	return h.Lines[positions[n-first]], h
}

// NewLine says where an old line went. For one that was removed or rewritten,
// kept is false and line is the next one on the new side, which may be just past
// the end of the file. Line is 0 if the file is deleted, binary or omitted.
func (f *File) NewLine(old int) (line int, kept bool) {
	if f != nil && (f.NewPath == "" || f.Binary || f.Omitted) {
		return 0, false
	}
	h := f.hunkFrom(old, finding.OldSide)
	if h == nil {
		return old, true
	}
	oldFirst, oldEnd := h.span(finding.OldSide)
	newFirst, newEnd := h.span(finding.NewSide)
	positions := h.positions(finding.OldSide)
	if old-oldFirst >= len(positions) {
		return old - oldEnd + newEnd, true
	}
	linesAbove, kept := slices.BinarySearch(h.positions(finding.NewSide), positions[old-oldFirst])
	return newFirst + linesAbove, kept
}

// hunkFrom returns the last hunk that starts at or above line n, or nil.
func (f *File) hunkFrom(n int, side finding.Side) *Hunk {
	if f == nil {
		return nil
	}
	next := sort.Search(len(f.Hunks), func(i int) bool {
		first, _ := f.Hunks[i].span(side)
		return first > n
	})
	if next == 0 {
		return nil
	}
	return &f.Hunks[next-1]
}

// span returns the hunk's first line on one side, and the line after its last.
func (h *Hunk) span(side finding.Side) (first, end int) {
	first, count := h.NewStart, h.NewLines
	if side == finding.OldSide {
		first, count = h.OldStart, h.OldLines
	}
	if count == 0 {
		first++
	}
	return first, first + count
}

// positions returns where in Lines the lines of one side are. The parser keeps
// the answer, so that many look-ups in one long hunk stay cheap.
func (h *Hunk) positions(side finding.Side) []int32 {
	positions, foreign := h.index[finding.NewSide], Removed
	if side == finding.OldSide {
		positions, foreign = h.index[finding.OldSide], Added
	}
	if positions != nil {
		return positions
	}
	first, end := h.span(side)
	positions = make([]int32, 0, min(max(end-first, 0), len(h.Lines)))
	for i, line := range h.Lines {
		if line.Kind != foreign {
			positions = append(positions, int32(i))
		}
	}
	return positions
}
