package samefind

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/snapshot"
)

// Compare says which findings of two runs are the same, and what became of the
// earlier ones that were not reported again. Every finding of both runs stands
// in exactly one entry. [evolution.Comparison.Classify] gives the rules.
func (t Tracker) Compare(ctx context.Context, before, after finding.Run, scope Scope) (evolution.Result, error) {
	earlier, err := intake.Prepare(reviewOf(before), t.Root)
	if err != nil {
		return evolution.Result{}, fmt.Errorf("earlier run: %w", err)
	}
	later, err := intake.Prepare(reviewOf(after), t.Root)
	if err != nil {
		return evolution.Result{}, fmt.Errorf("later run: %w", err)
	}
	from, to := t.reader().Pair(cmp.Or(scope.From, earlier.Head), scope.to(later.Head))
	if earlier, err = from.Place(ctx, earlier, scope.Diff); err != nil {
		return evolution.Result{}, fmt.Errorf("earlier run: %w", err)
	}
	if !from.Readable() {
		// The later files are only a guess at the earlier ones, so a path that does not fit them is no error.
		if guess, err := to.Place(ctx, earlier, scope.Diff); err == nil {
			earlier = guess
		}
	}
	if later, err = to.Place(ctx, later, scope.Diff); err != nil {
		return evolution.Result{}, fmt.Errorf("later run: %w", err)
	}
	if err := snapshot.ReadBoth(ctx, from, to, slices.Concat(earlier.Paths, later.Paths)); err != nil {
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
	return t.classify(ctx, evolution.Compare(first, second, snapshot.Change(from, to)), later, from, to, scope)
}

// classify consults the judge, reads the code that conclusions rest on, and
// draws them.
func (t Tracker) classify(ctx context.Context, c evolution.Comparison, in intake.Input, from, to *snapshot.Snapshot, scope Scope) (evolution.Result, error) {
	if t.Judge != nil {
		if pairs := c.Unsure(); len(pairs) > 0 {
			// A judge that fails leaves the matcher's answer, which is the safe one.
			if same, err := t.Judge(ctx, pairs); err == nil {
				c = c.Judged(same)
			}
		}
	}
	partial, err := snapshot.Widen(ctx, c.Unreported(), from, to)
	if err != nil {
		return evolution.Result{}, err
	}
	if err := snapshot.ReadBoth(ctx, from, to, in.Quoted); err != nil {
		return evolution.Result{}, err
	}
	return c.Classify(evolution.Facts{
		Code:          snapshot.Change(from, to),
		Partial:       partial,
		Diff:          scope.Diff,
		Dismissed:     scope.Dismissed,
		Dismissals:    scope.Dismissals,
		TrustOmission: t.TrustOmission,
	}), nil
}
