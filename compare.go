package samefind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
)

// Identify gives each finding of a run its ID, symbol and rule, in input order.
// The IDs are those that [Tracker.Compare] gives to its first run, and
// [Tracker.Track] to the first review of a history.
func (t Tracker) Identify(ctx context.Context, run finding.Run, scope Scope) ([]evolution.Identity, error) {
	in, err := t.prepare(reviewOf(run))
	if err != nil {
		return nil, err
	}
	observed, err := t.observe(ctx, in, t.snapshot(scope.to(in.head)), scope)
	if err != nil {
		return nil, err
	}
	return observed.Identify(), nil
}

// Compare says which findings of two runs are the same, and what became of the
// earlier ones that were not reported again. Every finding of both runs stands
// in exactly one entry. [evolution.Comparison.Classify] gives the rules.
func (t Tracker) Compare(ctx context.Context, before, after finding.Run, scope Scope) (evolution.Result, error) {
	earlier, err := t.prepare(reviewOf(before))
	if err != nil {
		return evolution.Result{}, fmt.Errorf("earlier run: %w", err)
	}
	later, err := t.prepare(reviewOf(after))
	if err != nil {
		return evolution.Result{}, fmt.Errorf("later run: %w", err)
	}
	from, to := t.snapshots(cmp.Or(scope.From, earlier.head), scope.to(later.head))
	if err := readBoth(ctx, from, to, slices.Concat(earlier.paths, later.paths)); err != nil {
		return evolution.Result{}, err
	}

	// With the files read, the two sides share nothing that changes.
	var first, second evolution.Observation
	var group errgroup.Group
	group.Go(func() (err error) { first, err = t.observe(ctx, earlier, from, scope); return err })
	group.Go(func() (err error) { second, err = t.observe(ctx, later, to, scope); return err })
	if err := group.Wait(); err != nil {
		return evolution.Result{}, err
	}
	return t.classify(ctx, evolution.Compare(first, second, change(from, to)), later, from, to, scope)
}

// Track classifies a review against a history, which is empty for the first
// review. Keep the result's History for the next one.
func (t Tracker) Track(ctx context.Context, history evolution.History, review finding.Review, scope Scope) (evolution.Result, error) {
	result, _, err := t.track(ctx, history, review, scope)
	return result, err
}

// track is Track, and also returns what it read at the review's head.
func (t Tracker) track(ctx context.Context, history evolution.History, review finding.Review, scope Scope) (evolution.Result, *snapshot, error) {
	in, err := t.prepare(review)
	if err != nil {
		return evolution.Result{}, nil, err
	}
	from, to := t.snapshots(cmp.Or(scope.From, history.Head()), scope.to(in.head))
	if scope.From == "" && scope.To == WorkTree && from != to {
		from.source = nil // the earlier work tree may not have been its head's
	}
	paths := slices.Clone(in.paths)
	for i := range history.Findings {
		if earlier := &history.Findings[i]; earlier.Open() {
			paths = append(paths, earlier.Record.Path)
		}
	}
	if err := readBoth(ctx, from, to, paths); err != nil {
		return evolution.Result{}, nil, err
	}
	observed, err := t.observe(ctx, in, to, scope)
	if err != nil {
		return evolution.Result{}, nil, err
	}
	result, err := t.classify(ctx, evolution.Follow(history, observed, change(from, to)), in, from, to, scope)
	if err != nil {
		return evolution.Result{}, nil, err
	}
	if n := len(result.History.Findings); n > evolution.MaxFindings {
		return evolution.Result{}, nil, fmt.Errorf("%w: %d findings, and a history holds at most %d: keep one for each producer",
			finding.ErrTooLarge, n, evolution.MaxFindings)
	}
	return result, to, nil
}

// Stability measures how well producers repeat themselves, from two or more
// runs of each on one head. Runs that have no head are taken to share one.
func (t Tracker) Stability(ctx context.Context, runs []finding.Run, scope Scope) ([]evolution.Stability, error) {
	all, err := t.prepare(finding.Review{Runs: runs})
	if err != nil {
		return nil, err
	}
	scope.To = scope.to(all.head)
	scope.From = scope.To

	// Each producer has a history of its own, so that it drifts only from itself.
	histories := map[string]evolution.History{}
	for i, run := range runs {
		run.Head = cmp.Or(all.head, WorkTree)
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

// classify consults the judge, reads the code that conclusions rest on, and
// draws them.
func (t Tracker) classify(ctx context.Context, c evolution.Comparison, in input, from, to *snapshot, scope Scope) (evolution.Result, error) {
	if t.Judge != nil {
		if pairs := c.Unsure(); len(pairs) > 0 {
			// A judge that fails leaves the matcher's answer, which is the safe one.
			if same, err := t.Judge(ctx, pairs); err == nil {
				c = c.Judged(same)
			}
		}
	}
	partial, err := widen(ctx, c.Unreported(), from, to)
	if err != nil {
		return evolution.Result{}, err
	}
	if err := to.read(ctx, in.quoted); err != nil {
		return evolution.Result{}, err
	}
	return c.Classify(evolution.Facts{
		Code:          change(from, to),
		Partial:       partial,
		Diff:          scope.Diff,
		Dismissed:     scope.Dismissed,
		TrustOmission: t.TrustOmission,
	}), nil
}
