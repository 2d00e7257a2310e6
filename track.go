package samefind

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/snapshot"
)

// Track classifies a review against a history, which is empty for the first
// review. Keep the result's History for the next one.
func (t Tracker) Track(ctx context.Context, history evolution.History, review finding.Review, scope Scope) (evolution.Result, error) {
	result, _, err := t.track(ctx, history, review, scope)
	return result, err
}

// track is Track, and also returns what it read at the review's head.
func (t Tracker) track(ctx context.Context, history evolution.History, review finding.Review, scope Scope) (evolution.Result, *snapshot.Snapshot, error) {
	in, err := intake.Prepare(review, t.Root)
	if err != nil {
		return evolution.Result{}, nil, err
	}
	from, to := t.reader().Pair(cmp.Or(scope.From, history.Head()), scope.to(in.Head))
	if scope.From == "" && scope.To == WorkTree && from != to {
		from = t.reader().At("") // the earlier work tree may not have been its head's
	}
	if in, err = to.Place(ctx, in, scope.Diff); err != nil {
		return evolution.Result{}, nil, err
	}
	history.Findings = snapshot.Move(history.Findings, in.Moved, func(t *evolution.Tracked) *fingerprint.Record { return &t.Record })
	paths := slices.Clone(in.Paths)
	for i := range history.Findings {
		if earlier := &history.Findings[i]; earlier.Open() || earlier.MayReturn() {
			paths = append(paths, earlier.Record.Path)
		}
	}
	if err := snapshot.ReadBoth(ctx, from, to, paths); err != nil {
		return evolution.Result{}, nil, err
	}
	observed, err := t.observe(ctx, in, to, scope)
	if err != nil {
		return evolution.Result{}, nil, err
	}
	result, err := t.classify(ctx, evolution.Follow(history, observed, snapshot.Change(from, to)), in, from, to, scope)
	if err != nil {
		return evolution.Result{}, nil, err
	}
	if n := len(result.History.Findings); n > evolution.MaxFindings {
		return evolution.Result{}, nil, fmt.Errorf("%w: %d findings, and a history holds at most %d: keep one for each producer",
			finding.ErrTooLarge, n, evolution.MaxFindings)
	}
	return result, to, nil
}
