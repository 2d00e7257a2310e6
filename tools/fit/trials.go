package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/tools/internal/labelled"
)

// folds is the number of parts that each set's projects are dealt into. Those from
// firstReserved on play no part in choosing features.
const (
	folds         = 5
	firstReserved = 3
)

// views are those that the model is fitted to. The first counts for half, and the rest
// keep it from leaning on what some reviewers do not give.
var views = []labelled.View{
	labelled.Whole, labelled.Stored, labelled.Codeless, labelled.Terse, labelled.Drifting, labelled.Wordless,
}

// A trial is a pair of runs in one view.
type trial struct {
	labelled.Trial
	part
	// source is the first set that has any of its set's projects.
	source string
	fold   int
	// caution multiplies the cost of a hidden finding.
	caution float64
}

// A part is one view of one set.
type part struct {
	set  string
	view labelled.View
}

// sampleEvery thins out the trials of all views but the first.
const sampleEvery = 6

func reserved(t trial) bool { return t.fold >= firstReserved }

func (o options) load(ctx context.Context) (trials []trial, err error) {
	foldOf, setOf := map[string]int{}, map[string]string{}
	for _, path := range o.Sets {
		set, err := labelled.Load(ctx, path, o.Clone)
		if err != nil {
			return nil, err
		}
		slices.SortStableFunc(set.Cases, func(a, b *labelled.Case) int { return strings.Compare(a.Project(), b.Project()) })
		source, dealt := set.Name, 0
		for _, c := range set.Cases {
			if first, known := setOf[c.Project()]; known {
				source = cmp.Or(first, source)
			} else {
				setOf[c.Project()], foldOf[c.Project()], dealt = set.Name, dealt%folds, dealt+1
			}
		}
		for _, view := range views {
			for _, c := range set.Cases {
				found, err := c.Trials(view)
				if err != nil {
					return nil, fmt.Errorf("%s: case %s: %w", path, c.ID, err)
				}
				for i, t := range found {
					// The pairs of one case share their findings, so a few show what a view takes away.
					if view == labelled.Whole || i%sampleEvery == 0 {
						trials = append(trials, trial{t, part{set.Name, view}, source, foldOf[c.Project()], cmp.Or(o.Caution[set.Name], 1)})
					}
				}
			}
		}
	}
	return trials, nil
}

func where(trials []trial, keep func(trial) bool) []trial {
	return slices.DeleteFunc(slices.Clone(trials), func(t trial) bool { return !keep(t) })
}
