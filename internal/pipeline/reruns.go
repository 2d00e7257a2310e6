package pipeline

import (
	"path"
	"slices"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/coverage"
)

const (
	// fewMissed is how many missed findings stay in a history, and how many of one file come back to it.
	fewMissed = 128
	// missedPerReport is how many come back for each of a run's findings, if that makes more.
	missedPerReport = 2
)

// reruns follows one producer over its runs on one head.
//
// A model's findings stay open while the head is the same, so a history would grow with
// each run, and the work with the square of the runs. Once they are many, missed findings
// are set aside, and a run is matched only with the latest of those in its own files.
type reruns struct {
	history evolution.History
	// aside goes by the file's name alone, since a model may misplace its folder. The latest are last.
	aside map[string][]evolution.Tracked
	// covered counts those aside that are in the places which the latest run covered.
	covered  int
	places   []finding.Location
	coverage coverage.Coverage
}

// recall returns to the history the findings that a run may report again.
func (r *reruns) recall(run finding.Run) {
	r.cover(run)
	reports := map[string]int{}
	for i := range run.Findings {
		reports[path.Base(run.Findings[i].Path)]++
	}
	for name, n := range reports {
		aside := r.aside[name]
		stay := max(0, len(aside)-max(fewMissed, missedPerReport*n))
		r.history.Findings = append(r.history.Findings, aside[stay:]...)
		if stay < len(aside) {
			r.aside[name], r.covered = aside[:stay], r.covered-r.countCovered(aside[stay:])
		}
	}
}

// advance takes the history that follows a run. The findings that were aside count as missed by it.
func (r *reruns) advance(run finding.Run, next evolution.History) {
	// A linter that has no name does not stand for a model.
	if r.covered > 0 && run.Incomplete == "" && (run.Producer != "" || !run.Deterministic) {
		var was evolution.Stability
		if len(r.history.Stability) > 0 {
			was = r.history.Stability[0]
		}
		now := was
		if len(next.Stability) > 0 {
			now = next.Stability[0]
		}
		now.Producer, now.Reruns, now.Chances = run.Producer, was.Reruns+1, now.Chances+r.covered
		next.Stability = []evolution.Stability{now}
	}
	r.history = next

	var kept, missed []evolution.Tracked
	for _, t := range next.Findings {
		if t.Status == evolution.Unresolved && !t.Record.Deterministic {
			missed = append(missed, t)
		} else {
			kept = append(kept, t)
		}
	}
	if len(missed) <= fewMissed && r.aside == nil {
		return
	}
	if r.history.Findings = kept; r.aside == nil {
		r.aside = map[string][]evolution.Tracked{}
	}
	// The keys of the runs sort in their order.
	slices.SortStableFunc(missed, func(a, b evolution.Tracked) int {
		return strings.Compare(a.Origins[len(a.Origins)-1], b.Origins[len(b.Origins)-1])
	})
	for _, t := range missed {
		name := path.Base(t.Record.Path)
		r.aside[name] = append(r.aside[name], t)
	}
	r.covered += r.countCovered(missed)
}

// cover notes what a run covers. That is usually what the last one did, and needs no new count.
func (r *reruns) cover(run finding.Run) {
	if r.aside != nil && (run.Covered == nil) == (r.places == nil) && slices.Equal(run.Covered, r.places) {
		return
	}
	r.places, r.coverage, r.covered = run.Covered, coverage.Of([]finding.Run{{Covered: run.Covered}}), 0
	for _, aside := range r.aside {
		r.covered += r.countCovered(aside)
	}
}

func (r *reruns) countCovered(findings []evolution.Tracked) (n int) {
	for i := range findings {
		if r.coverage.Covers(findings[i].Record.Location) {
			n++
		}
	}
	return n
}
