package evolution

import (
	"cmp"
	"slices"
	"sort"

	"github.com/samefind/samefind/finding"
)

// A witness is the runs of one producer in a review. Only a witness that once
// reported a finding can miss it.
type witness struct {
	producer      string
	deterministic bool
	incomplete    bool
	everything    bool // a run set no bounds to its coverage
	// covered holds each file's ranges, by side and first line. EndLine is the
	// furthest that the range or any before it on that side reaches.
	covered map[string][]finding.Location
	whole   map[string]bool
}

type witnesses []*witness

func newWitnesses(runs []finding.Run) witnesses {
	var all witnesses
	for _, run := range runs {
		i := slices.IndexFunc(all, func(w *witness) bool {
			return w.producer == run.Producer && w.deterministic == run.Deterministic
		})
		if i < 0 {
			i, all = len(all), append(all, &witness{
				producer: run.Producer, deterministic: run.Deterministic,
				covered: map[string][]finding.Location{}, whole: map[string]bool{},
			})
		}
		all[i].add(run)
	}
	for _, w := range all {
		w.index()
	}
	return all
}

func (w *witness) add(run finding.Run) {
	w.incomplete = w.incomplete || run.Incomplete != ""
	w.everything = w.everything || run.Covered == nil
	for _, at := range run.Covered {
		if at.Line == 0 {
			w.whole[at.Path] = true
		} else {
			w.covered[at.Path] = append(w.covered[at.Path], at)
		}
	}
}

func (w *witness) index() {
	for _, ranges := range w.covered {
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
}

// covers reports whether the witness looked at any part of a location.
func (w *witness) covers(at finding.Location) bool {
	ranges := w.covered[at.Path]
	if w.everything || w.whole[at.Path] || at.Line == 0 && len(ranges) > 0 {
		return true
	}
	past := sort.Search(len(ranges), func(i int) bool {
		return cmp.Or(cmp.Compare(ranges[i].Side, at.Side), cmp.Compare(ranges[i].Line, at.LastLine())) > 0
	})
	return past > 0 && ranges[past-1].Side == at.Side && ranges[past-1].EndLine >= at.Line
}

// reported reports whether the witness is one of a finding's reporters. Where
// either has no name, a model stands for a model and a linter for a linter.
func (w *witness) reported(t *Tracked) bool {
	if w.producer == "" || len(t.Reporters) == 0 || slices.Contains(t.Reporters, "") {
		if w.deterministic == t.Record.Deterministic {
			return true
		}
	}
	return w.producer != "" && slices.Contains(t.Reporters, w.producer)
}

// of returns the witnesses that can miss a finding.
func (all witnesses) of(t *Tracked) witnesses {
	return slices.DeleteFunc(slices.Clone(all), func(w *witness) bool { return !w.reported(t) })
}

func (all witnesses) incomplete() bool {
	return slices.ContainsFunc(all, func(w *witness) bool { return w.incomplete })
}

func (all witnesses) cover(at finding.Location) bool {
	return slices.ContainsFunc(all, func(w *witness) bool { return w.covers(at) })
}

// conclusive reports whether the witnesses' silence shows that a finding is
// gone: all of its reporters are there, and each reports all that it sees.
func (all witnesses) conclusive(t *Tracked) bool {
	return t.Record.Deterministic && len(all) >= len(t.Reporters) &&
		!slices.ContainsFunc(all, func(w *witness) bool { return !w.deterministic })
}
