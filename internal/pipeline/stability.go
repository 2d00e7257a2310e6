package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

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
	producers := map[string]*reruns{}
	all.Head = cmp.Or(all.Head, snapshot.WorkTree)
	for i, run := range all.Review.Runs {
		run.Head, all.Review.Key = all.Head, fmt.Sprintf("%09d", i)
		r := cmp.Or(producers[run.Producer], &reruns{})
		producers[run.Producer] = r
		r.recall(run)
		result, err := p.track(ctx, r.history, all.With([]finding.Run{run}, nil), scope)
		if err != nil {
			return nil, err
		}
		r.advance(run, result.History)
	}
	var measured []evolution.Stability
	for _, producer := range slices.Sorted(maps.Keys(producers)) {
		measured = append(measured, producers[producer].history.Stability...)
	}
	if len(measured) == 0 {
		return nil, errors.New("nothing to measure: give a run that has findings, then a complete rerun by the same producer")
	}
	return measured, nil
}
