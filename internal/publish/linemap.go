package publish

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/linediff"
	"github.com/samefind/samefind/internal/notebook"
	"github.com/samefind/samefind/internal/opaque"
)

// A lineMap takes places in a merge to their places in the head that was merged. It
// compares the files itself, since a shallow clone of the merge does not have the head.
type lineMap struct {
	change code.Change // from the head to the merge
	// origins has, by the paths in the merge and the head, the head's number for each
	// line of the merge, or 0.
	origins map[[2]string][]int
}

func newLineMap(change code.Change) lineMap { return lineMap{change, map[[2]string][]int{}} }

// inHead returns the part of a place that the head has. If only the target has its
// code, ok is false and the place is just the file.
func (m lineMap) inHead(at finding.Location) (_ finding.Location, ok bool) {
	// A linter counts a notebook's lines through its cells, and the merge moves few of those.
	if name, _ := notebook.CutCell(at.Path); at.Side == finding.OldSide || notebook.Is(name) {
		return at, true
	}
	path, onFile := at.Path, finding.Location{Path: at.Path}
	if m.change.Before.Content(path).Presence == code.Absent {
		renamed := opaque.Change(m.change).Origin(at)
		if renamed.Likeness == 0 {
			return onFile, false
		}
		path = renamed.Path
	}
	origins := m.originsOf(at.Path, path)
	if at.Line == 0 || at.Line > len(origins) { // also a file that is too large to read
		return at, true
	}
	lines := origins[at.Line-1 : min(at.LastLine(), len(origins))]
	first := slices.IndexFunc(lines, func(line int) bool { return line > 0 })
	if first < 0 {
		return onFile, false
	}
	if at.Path, at.Line = path, lines[first]; at.EndLine > 0 {
		at.EndLine = slices.Max(lines)
	}
	return at, true
}

func (m lineMap) originsOf(inMerge, inHead string) []int {
	key := [2]string{inMerge, inHead}
	if origins, ok := m.origins[key]; ok {
		return origins
	}
	var origins []int
	if head, merged := m.change.Before.Content(inHead).Data, m.change.After.Content(inMerge).Data; head != nil && merged != nil {
		origins = linediff.Origins(strings.Split(string(head), "\n"), strings.Split(string(merged), "\n"))
	}
	m.origins[key] = origins
	return origins
}

// covered moves what a run covers. It keeps nil, which means everything, apart from empty.
func (m lineMap) covered(covered []finding.Location) []finding.Location {
	moved := slices.Clone(covered)[:0]
	for _, at := range covered {
		if at, ok := m.inHead(at); ok {
			moved = append(moved, at)
		}
	}
	return moved
}

var suggestionFence = lazy.Regexp(`(?i)(` + fence.Ticks + `|~~~) *suggestion`)

// move gives a finding its place in the head. If the target has changed its lines, a
// suggestion was written for other code than the head's, and must not be one click.
func (m lineMap) move(f finding.Finding, to finding.Location) finding.Finding {
	if suggestionFence().MatchString(f.Body+f.Suggestion) && !slices.Equal(linesAt(m.change.After, f.Location), linesAt(m.change.Before, to)) {
		f.Body, f.Suggestion = suggestionFence().ReplaceAllString(f.Body, "$1"), suggestionFence().ReplaceAllString(f.Suggestion, "$1")
	}
	f.Location = to
	return f
}

func linesAt(tree *code.Tree, at finding.Location) []string {
	lines := strings.Split(string(tree.Content(at.Path).Data), "\n")
	return lines[min(max(at.Line-1, 0), len(lines)):min(at.LastLine(), len(lines))]
}
