package pipeline

import (
	"context"
	"slices"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/prune"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/taxonomy"
)

// BaselineOptions is samefind.BaselineOptions.
type BaselineOptions struct {
	Scope    Scope
	Baseline *baseline.Baseline
	Accept   bool
	Rules    []taxonomy.Pattern
	Prune    bool
	Terms    baseline.Terms
	Today    baseline.Date
}

// BaselineUpdate is samefind.BaselineUpdate.
type BaselineUpdate struct {
	Baseline                 baseline.Baseline
	Created                  bool
	Accepted, Pending        int
	Pruned, Stale, Refreshed int
	Refused                  []string
	JudgeFailure             string
}

// Baseline is samefind.Tracker.Baseline.
func (p Pipeline) Baseline(ctx context.Context, review finding.Review, opts BaselineOptions) (BaselineUpdate, error) {
	if err := requireComplete(review); err != nil {
		return BaselineUpdate{}, err
	}
	in, err := intake.Prepare(review, p.Root)
	if err != nil {
		return BaselineUpdate{}, err
	}
	scope := Scope{From: opts.Scope.Base, To: opts.Scope.to(in.Head), Base: opts.Scope.Base}
	old, found, err := p.baselineOf(ctx, opts.Baseline, scope.To)
	if err != nil {
		return BaselineUpdate{}, err
	}

	s, err := p.follow(ctx, old.History(), review, scope)
	if err != nil {
		return BaselineUpdate{}, err
	}
	if err := p.consult(ctx, s); err != nil {
		return BaselineUpdate{}, err
	}
	head := s.to
	classified, err := p.classify(ctx, s)
	if err != nil {
		return BaselineUpdate{}, err
	}
	kept, needed := prune.Gone(old, review.Runs, classified.Entries, snapshot.Change(head, head).After), prune.Stale(old, review.Runs, classified.Entries)
	if opts.Prune {
		kept = needed
	}
	update := BaselineUpdate{Created: !found, JudgeFailure: classified.JudgeFailure, Pruned: len(old.Entries) - len(kept.Entries), Stale: len(kept.Entries) - len(needed.Entries)}
	if update.Refused, err = head.IgnoredSecrets(ctx, classified.Entries); err != nil {
		return BaselineUpdate{}, err
	}
	acceptable := slices.DeleteFunc(classified.Entries, func(e evolution.Entry) bool {
		_, refused := slices.BinarySearch(update.Refused, e.Record.Path)
		return refused
	})
	update.Baseline, update.Refreshed = kept.Refresh(acceptable)
	today := orToday(opts.Today)
	_, update.Pending = update.Baseline.Accept(acceptable, opts.Terms, today)
	if opts.Accept || update.Created {
		chosen := slices.DeleteFunc(acceptable, func(e evolution.Entry) bool {
			return len(opts.Rules) > 0 && !slices.ContainsFunc(opts.Rules, func(rule taxonomy.Pattern) bool { return rule.Match(e.Record.Rule) })
		})
		update.Baseline, update.Accepted = update.Baseline.Accept(chosen, opts.Terms, today)
		update.Pending -= update.Accepted
	}
	return update, nil
}
