package thread

import (
	"cmp"
	"fmt"
	"sort"
	"strings"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/policy"
)

// A span is where a thread opens: an anchor, and the end of its range, if any.
type span struct {
	Anchor
	endLine int
}

// anchor returns the best place for a finding's thread that the forge has not refused:
// its lines, as far as one hunk shows them, or else its file.
func (p *plan) anchor(r *policy.Ruling) (_ span, ok bool) {
	at, can := r.Finding.Location, p.PullRequest.Capabilities
	file := p.Diff.File(at.Path, at.Side)
	if file == nil {
		return span{}, false
	}
	onFile := span{Anchor: Anchor{Path: cmp.Or(file.NewPath, file.OldPath), OldPath: cmp.Or(file.OldPath, file.NewPath)}}
	if line, hunk := firstShown(file, at); hunk != nil {
		onLines := onFile
		onLines.NewLine, onLines.OldLine = line.New, line.Old
		if can.Ranges {
			onLines.endLine = rangeEnd(line, hunk, at)
		}
		if !p.refused[onLines.sum()] {
			return onLines, true
		}
	}
	return onFile, can.FileThreads && !p.refused[onFile.sum()]
}

// firstShown returns the first line of a location that the diff shows, and its hunk.
func firstShown(file *diff.File, at finding.Location) (diff.Line, *diff.Hunk) {
	if line, hunk := file.Line(at.Line, at.Side); hunk != nil {
		return line, hunk
	}
	start := func(i int) int {
		if at.Side == finding.OldSide {
			return file.Hunks[i].OldStart
		}
		return file.Hunks[i].NewStart
	}
	next := sort.Search(len(file.Hunks), func(i int) bool { return start(i) > at.Line })
	if next == len(file.Hunks) || start(next) > at.LastLine() {
		return diff.Line{}, nil
	}
	return file.Line(start(next), at.Side)
}

// rangeEnd returns the [Write.EndLine] of a location that starts at a line of a hunk.
func rangeEnd(first diff.Line, hunk *diff.Hunk, at finding.Location) int {
	start, end := first.New, hunk.NewStart+hunk.NewLines-1
	if at.Side == finding.OldSide {
		if first.Kind != diff.Removed { // forges put an unchanged line on the new side
			return 0
		}
		start, end = first.Old, hunk.OldStart+hunk.OldLines-1
	}
	if end = min(end, at.LastLine()); end > start {
		return end
	}
	return 0
}

func (a Anchor) sum() string {
	return digest.Short(fmt.Sprintf("%q %d %d", a.Path, a.NewLine, a.OldLine))
}

// refusals returns the checksums of the anchors that the forge has refused at this
// head. The summary remembers them, or every rerun would try them again.
func refusals(s State, u Update) map[string]bool {
	refused := map[string]bool{}
	if s.summary != nil && s.History.Head() == u.PullRequest.Head {
		for _, sum := range s.summary.fields["refused"] {
			refused[sum] = true
		}
	}
	for _, anchor := range u.Refused {
		refused[anchor.sum()] = true
	}
	return refused
}

// A spot says what a thread was opened on. It is empty for a thread on a file.
type spot struct {
	// Anchor is a checksum of the ID and path of the finding on whose line it is.
	Anchor string `json:"anchor,omitempty"`
	// Lines is a checksum of the code that it spans, which a suggestion in it replaces.
	Lines string `json:"lines,omitempty"`
}

func (p *plan) spotOf(r *policy.Ruling, a span) spot {
	return spot{Anchor: anchorSum(r), Lines: p.linesSum(finding.Location{Path: r.Finding.Path, Line: a.NewLine, EndLine: a.endLine})}
}

func anchorSum(r *policy.Ruling) string { return digest.Short(r.ID + " " + r.Finding.Path) }

// linesSum returns a checksum of a location's code, or "" if the diff does not show
// all of it on the new side.
func (p *plan) linesSum(at finding.Location) string {
	file := p.Diff.File(at.Path, finding.NewSide)
	if at.Side == finding.OldSide || at.Line == 0 {
		return ""
	}
	lines := []string{at.Path}
	for n := at.Line; n <= at.LastLine(); n++ {
		line, hunk := file.Line(n, finding.NewSide)
		if hunk == nil {
			return ""
		}
		lines = append(lines, line.Text)
	}
	return digest.Short(strings.Join(lines, "\n"))
}
