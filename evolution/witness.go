package evolution

import (
	"slices"

	"github.com/samefind/samefind/finding"
)

// A witness is the runs of one producer in a review. Only a witness that once
// reported a finding can miss it.
type witness struct {
	producer      string
	deterministic bool
	incomplete    bool
	runs          []finding.Run
	Coverage
}

type witnesses []*witness

func newWitnesses(runs []finding.Run) witnesses {
	var all witnesses
	for _, run := range runs {
		i := slices.IndexFunc(all, func(w *witness) bool {
			return w.producer == run.Producer && w.deterministic == run.Deterministic
		})
		if i < 0 {
			i, all = len(all), append(all, &witness{producer: run.Producer, deterministic: run.Deterministic})
		}
		all[i].runs = append(all[i].runs, run)
		all[i].incomplete = all[i].incomplete || run.Incomplete != ""
	}
	for _, w := range all {
		w.Coverage = NewCoverage(w.runs)
	}
	return all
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
	return slices.ContainsFunc(all, func(w *witness) bool { return w.Covers(at) })
}

// conclusive reports whether the witnesses' silence shows that a finding is
// gone: all of its reporters are there, and each reports all that it sees.
func (all witnesses) conclusive(t *Tracked) bool {
	return t.Record.Deterministic && len(all) >= len(t.Reporters) &&
		!slices.ContainsFunc(all, func(w *witness) bool { return !w.deterministic })
}
