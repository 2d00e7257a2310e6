package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/snapshot"
)

// Track is samefind.Tracker.Track.
func (p Pipeline) Track(ctx context.Context, history evolution.History, review finding.Review, scope Scope) (evolution.Result, error) {
	s, err := p.follow(ctx, history, review, scope)
	if err != nil {
		return evolution.Result{}, err
	}
	if err := p.consult(ctx, s); err != nil {
		return evolution.Result{}, err
	}
	s.Comparison, _ = s.Merge(scope.dismisses)
	return p.classify(ctx, s)
}

// A step is a review that has been matched with what came before it.
type step struct {
	evolution.Comparison

	history      evolution.History
	in           intake.Input
	from, to     *snapshot.Snapshot
	scope        Scope
	judgeFailure string
}

// follow matches a review with a history.
func (p Pipeline) follow(ctx context.Context, history evolution.History, review finding.Review, scope Scope) (*step, error) {
	in, err := intake.Prepare(review, p.Root)
	if err != nil {
		return nil, err
	}
	from, to := p.Reader.Pair(cmp.Or(scope.From, history.Head()), scope.to(in.Head))
	if scope.From == "" && scope.To == snapshot.WorkTree && from != to {
		from = p.Reader.At("") // the earlier work tree may not have been its head's
	}
	if in, err = to.Place(ctx, in, scope.Diff); err != nil {
		return nil, err
	}
	history.Findings = snapshot.Move(history.Findings, in.Moved, func(t *evolution.Tracked) *fingerprint.Record { return &t.Record })
	paths := slices.Clone(in.Paths)
	for i := range history.Findings {
		if earlier := &history.Findings[i]; earlier.Open() || earlier.MayReturn() {
			paths = append(paths, earlier.Record.Path)
		}
	}
	if err := snapshot.ReadBoth(ctx, from, to, paths); err != nil {
		return nil, err
	}
	observed, err := p.observe(ctx, in, to, scope)
	if err != nil {
		return nil, err
	}
	comparison := evolution.Follow(history, observed, snapshot.Change(from, to))
	return &step{Comparison: comparison, history: history, in: in, from: from, to: to, scope: scope}, nil
}

// facts reads the code that a step's conclusions rest on.
func (p Pipeline) facts(ctx context.Context, s *step) (evolution.Facts, error) {
	partial, err := snapshot.Widen(ctx, s.Unreported(), s.from, s.to)
	if err != nil {
		return evolution.Facts{}, err
	}
	if err := snapshot.ReadBoth(ctx, s.from, s.to, s.in.Quoted); err != nil {
		return evolution.Facts{}, err
	}
	return evolution.Facts{
		Code:          snapshot.Change(s.from, s.to),
		Partial:       partial,
		Diff:          s.scope.Diff,
		Dismissed:     s.scope.Dismissed,
		Dismissals:    s.scope.Dismissals,
		TrustOmission: p.TrustOmission,
	}, nil
}

func (p Pipeline) classify(ctx context.Context, s *step) (evolution.Result, error) {
	facts, err := p.facts(ctx, s)
	if err != nil {
		return evolution.Result{}, err
	}
	result := s.Classify(facts)
	result.JudgeFailure = result.Mask(s.judgeFailure)
	if n := len(result.History.Findings); n > limit.HistoryFindings {
		return evolution.Result{}, fmt.Errorf("%w: %d findings, and a history holds at most %d: keep one for each producer",
			finding.ErrTooLarge, n, limit.HistoryFindings)
	}
	return result, nil
}
