package samefind

import (
	"context"
	"fmt"
	"slices"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/policy"
)

// BaselineOptions are the optional inputs of [Tracker.Baseline].
type BaselineOptions struct {
	// Scope says where the code is. Its Diff and Dismissed play no part: a baseline
	// outlives any pull request.
	Scope Scope
	// Baseline is the one to update. Nil means the one in the reviewed code, at
	// [BaselinePath].
	Baseline *baseline.Baseline
	// Accept adds new findings to a baseline that exists.
	Accept bool
	// Terms are given to each finding that is accepted.
	Terms baseline.Terms
	// Today decides which entries have expired. Zero means now.
	Today baseline.Date
}

// A BaselineUpdate is a baseline, and how it came about.
type BaselineUpdate struct {
	// Baseline is what to keep, with [baseline.Baseline.Encode], at [BaselinePath].
	// Put [baseline.GitAttributes] beside a new one.
	Baseline baseline.Baseline
	// Created is true if there was no baseline before.
	Created bool
	// Accepted counts the findings that were accepted, and Pending those that
	// would have been with Accept. Pruned counts the entries that were removed.
	Accepted, Pending, Pruned int
	// Refused lists the files whose findings were not accepted, because they hold a secret
	// and git ignores them: a hash in the baseline would let any reader confirm a guess at
	// it. Allow these paths in the policy instead.
	Refused []string
}

// Changed reports whether there is anything to save.
func (u BaselineUpdate) Changed() bool { return u.Created || u.Accepted > 0 || u.Pruned > 0 }

// Baseline accepts all of a review's findings if there is no baseline yet.
// Otherwise it prunes the entries whose findings are gone, and accepts new
// findings only if asked to. A review that is incomplete is an error that wraps
// [policy.ErrIncomplete].
func (t Tracker) Baseline(ctx context.Context, review finding.Review, opts BaselineOptions) (BaselineUpdate, error) {
	if len(review.Runs) == 0 {
		return BaselineUpdate{}, errNoRuns
	}
	for _, run := range review.Runs {
		if run.Incomplete != "" {
			return BaselineUpdate{}, fmt.Errorf("%w (%s), so the baseline stays as it is: run it again", policy.ErrIncomplete, run.Incomplete)
		}
	}
	in, err := intake.Prepare(review, t.Root)
	if err != nil {
		return BaselineUpdate{}, err
	}
	scope := Scope{To: opts.Scope.to(in.Head), Base: opts.Scope.Base}
	var old baseline.Baseline
	found := opts.Baseline != nil
	if found {
		old = *opts.Baseline
	} else if old, found, err = t.reader().Baseline(ctx, scope.To); err != nil {
		return BaselineUpdate{}, err
	}

	classified, head, err := t.track(ctx, old.History(), review, scope)
	if err != nil {
		return BaselineUpdate{}, err
	}
	pruned := old.Prune(review.Runs, classified.Entries)
	update := BaselineUpdate{Baseline: pruned, Created: !found, Pruned: len(old.Entries) - len(pruned.Entries)}
	if update.Refused, err = head.IgnoredSecrets(ctx, classified.Entries); err != nil {
		return BaselineUpdate{}, err
	}
	acceptable := slices.DeleteFunc(classified.Entries, func(e evolution.Entry) bool {
		_, refused := slices.BinarySearch(update.Refused, e.Record.Path)
		return refused
	})
	if extended, n := pruned.Accept(acceptable, opts.Terms, orToday(opts.Today)); opts.Accept || update.Created {
		update.Baseline, update.Accepted = extended, n
	} else {
		update.Pending = n
	}
	return update, nil
}
