package samefind

import (
	"context"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/accept"
	"github.com/samefind/samefind/internal/pipeline"
	"github.com/samefind/samefind/internal/prune"
	"github.com/samefind/samefind/taxonomy"
)

// BaselineOptions are the optional inputs of [Tracker.Baseline].
type BaselineOptions struct {
	// Scope says where the code is. Its Diff and Dismissed play no part: a baseline
	// outlives any pull request. With a Base, entries are followed through the change since.
	Scope Scope
	// Baseline is the one to update. Nil means the one in the reviewed code, at
	// [BaselinePath].
	Baseline *baseline.Baseline
	// Accept adds new findings to a baseline that exists.
	Accept bool
	// Rules, if there are any, are the only ones whose findings are accepted.
	Rules []taxonomy.Pattern
	// Prune says that the runs are full ones, so that a linter's entry goes whenever the
	// linter covered it and does not report it. Otherwise its code must have changed too.
	Prune bool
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
	// Accepted counts the findings that were accepted, and Pending those that are left.
	Accepted, Pending int
	// Pruned counts the entries that were removed, Stale those that Prune would have removed
	// too, and Refreshed those whose evidence was renewed.
	Pruned, Stale, Refreshed int
	// Refused lists the files whose findings were not accepted, because they hold a secret
	// and git ignores them: a hash in the baseline would let any reader confirm a guess at
	// it. Allow these paths in the policy instead.
	Refused []string
	// JudgeFailure says why the judge left questions unanswered, if it did.
	JudgeFailure string
}

// Changed reports whether there is anything to save.
func (u BaselineUpdate) Changed() bool { return u.Created || u.Accepted+u.Pruned+u.Refreshed > 0 }

// Baseline accepts all of a review's findings if there is no baseline yet.
// Otherwise it prunes the entries whose findings are fixed, refreshes those whose code
// has drifted, and accepts new findings only if asked to.
// A review that is incomplete is an error that wraps [policy.ErrIncomplete].
func (t Tracker) Baseline(ctx context.Context, review finding.Review, opts BaselineOptions) (BaselineUpdate, error) {
	found, err := t.pipeline().ReadReview(ctx, review, pipeline.Scope(opts.Scope), opts.Baseline)
	if err != nil {
		return BaselineUpdate{}, err
	}
	update := BaselineUpdate{Created: !found.Exists, Refused: found.Refused, JudgeFailure: found.JudgeFailure}

	needed := prune.Stale(found.Baseline, review.Runs, found.Entries)
	kept := needed
	if !opts.Prune {
		kept = prune.Gone(found.Baseline, review.Runs, found.Entries, found.Code)
	}
	update.Pruned, update.Stale = len(found.Baseline.Entries)-len(kept.Entries), len(kept.Entries)-len(needed.Entries)

	acceptable := accept.Outside(found.Refused, found.Entries)
	update.Baseline, update.Refreshed = kept.Refresh(acceptable)

	today, left := pipeline.OrToday(opts.Today), acceptable
	if opts.Accept || update.Created {
		var chosen []evolution.Entry
		chosen, left = accept.OfRules(opts.Rules, acceptable)
		update.Baseline, update.Accepted = update.Baseline.Accept(chosen, opts.Terms, today)
	}
	if len(left) > 0 {
		_, update.Pending = update.Baseline.Accept(left, opts.Terms, today)
	}
	return update, nil
}
