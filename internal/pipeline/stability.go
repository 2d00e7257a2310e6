package pipeline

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
	"github.com/samefind/samefind/internal/snapshot"
)

// Stability is samefind.Tracker.Stability.
func (p Pipeline) Stability(ctx context.Context, runs []finding.Run, scope Scope) ([]evolution.Stability, error) {
	all, err := intake.Prepare(finding.Review{Runs: runs}, p.Root)
	if err != nil {
		return nil, err
	}
	scope.To = scope.to(all.Head)
	scope.From = scope.To

	// Each producer has a history of its own, so that it drifts only from itself.
	histories := map[string]evolution.History{}
	for i, run := range runs {
		run.Head = cmp.Or(all.Head, snapshot.WorkTree)
		result, err := p.Track(ctx, histories[run.Producer], finding.Review{Key: strconv.Itoa(i), Runs: []finding.Run{run}}, scope)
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
