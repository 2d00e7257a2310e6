package pipeline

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

// Compare is samefind.Tracker.Compare.
func (p Pipeline) Compare(ctx context.Context, before, after finding.Run, scope Scope) (evolution.Result, error) {
	s, err := p.compare(ctx, before, after, scope)
	if err != nil {
		return evolution.Result{}, err
	}
	return p.classify(ctx, s)
}

// List is samefind.Tracker.List.
func (p Pipeline) List(ctx context.Context, before, after finding.Run, scope Scope) (evolution.Listing, error) {
	s, err := p.compare(ctx, before, after, scope)
	if err != nil {
		return evolution.Listing{}, err
	}
	facts, err := p.facts(ctx, s)
	if err != nil {
		return evolution.Listing{}, err
	}
	listing := s.List(facts)
	listing.Rest.JudgeFailure = listing.Rest.Mask(s.judgeFailure)
	return listing, nil
}

// Explain is samefind.Tracker.Explain.
func (p Pipeline) Explain(ctx context.Context, before, after finding.Run, scope Scope) (evolution.Result, error) {
	s, err := p.compare(ctx, before, after, scope)
	if err != nil {
		return evolution.Result{}, err
	}
	result, err := p.classify(ctx, s)
	if err != nil {
		return evolution.Result{}, err
	}
	return s.Explain(result), nil
}

func (p Pipeline) compare(ctx context.Context, before, after finding.Run, scope Scope) (*step, error) {
	earlier, err := intake.Prepare(reviewOf(before), p.Root)
	if err != nil {
		return nil, fmt.Errorf("earlier run: %w", err)
	}
	later, err := intake.Prepare(reviewOf(after), p.Root)
	if err != nil {
		return nil, fmt.Errorf("later run: %w", err)
	}
	from, to := p.Reader.Pair(cmp.Or(scope.From, earlier.Head), scope.to(later.Head))
	if earlier, err = from.Place(ctx, earlier, scope.Diff); err != nil {
		return nil, fmt.Errorf("earlier run: %w", err)
	}
	if !from.Readable() {
		// The later files are only a guess at the earlier ones, so a path that does not fit them is no error.
		if guess, err := to.Place(ctx, earlier, scope.Diff); err == nil {
			earlier = guess
		}
	}
	if later, err = to.Place(ctx, later, scope.Diff); err != nil {
		return nil, fmt.Errorf("later run: %w", err)
	}
	if err := snapshot.ReadBoth(ctx, from, to, slices.Concat(earlier.Paths, later.Paths)); err != nil {
		return nil, err
	}

	// With the files read, the two sides share nothing that changes.
	var first, second evolution.Observation
	var group errgroup.Group
	group.Go(func() (err error) { first, err = p.observe(ctx, earlier, from, scope); return err })
	group.Go(func() (err error) { second, err = p.observe(ctx, later, to, scope); return err })
	if err := group.Wait(); err != nil {
		return nil, err
	}
	s := &step{Comparison: evolution.Compare(first, second, snapshot.Change(from, to)), in: later, from: from, to: to, scope: scope}
	return s, p.consult(ctx, s)
}
