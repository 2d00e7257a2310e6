package samefind

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
)

// Stability measures how well producers repeat themselves, from two or more
// runs of each on one head. Runs that have no head are taken to share one.
func (t Tracker) Stability(ctx context.Context, runs []finding.Run, scope Scope) ([]evolution.Stability, error) {
	all, err := intake.Prepare(finding.Review{Runs: runs}, t.Root)
	if err != nil {
		return nil, err
	}
	scope.To = scope.to(all.Head)
	scope.From = scope.To

	// Each producer has a history of its own, so that it drifts only from itself.
	histories := map[string]evolution.History{}
	for i, run := range runs {
		run.Head = cmp.Or(all.Head, WorkTree)
		result, err := t.Track(ctx, histories[run.Producer], finding.Review{Key: strconv.Itoa(i), Runs: []finding.Run{run}}, scope)
		if err != nil {
			return nil, err
		}
		histories[run.Producer] = result.History
	}
	var measured []evolution.Stability
	for _, producer := range slices.Sorted(maps.Keys(histories)) {
		measured = append(measured, histories[producer].Stability...)
	}
	if len(measured) == 0 {
		return nil, errors.New("nothing to measure: give a run that has findings, then a complete rerun by the same producer")
	}
	return measured, nil
}
