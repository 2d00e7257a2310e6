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
	in, err := intake.Prepare(review, p.Root)
	if err != nil {
		return evolution.Result{}, err
	}
	return p.track(ctx, history, in, scope)
}

func (p Pipeline) track(ctx context.Context, history evolution.History, in intake.Input, scope Scope) (evolution.Result, error) {
	s, err := p.follow(ctx, history, in, scope)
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

	// sought holds the unreported findings whose code was searched for, and partial
	// whether there was too much to search.
	sought  []fingerprint.Record
	partial bool
}

// follow matches a review with a history.
func (p Pipeline) follow(ctx context.Context, history evolution.History, in intake.Input, scope Scope) (*step, error) {
	from, to := p.Reader.Pair(cmp.Or(scope.From, history.Head()), scope.to(in.Head))
	if scope.From == "" && scope.To == snapshot.WorkTree && from != to {
		from = p.Reader.Near(history.Head()) // the earlier work tree may not have been its head's
	}
	in, err := to.Place(ctx, in, scope.Diff)
	if err != nil {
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

// facts reads the code that a step's conclusions rest on. After a judge or a merge, it
// searches only for the findings that these left unreported.
func (p Pipeline) facts(ctx context.Context, s *step) (evolution.Facts, error) {
	unsought := without(s.Unreported(), s.sought)
	partial, err := snapshot.Widen(ctx, unsought, s.from, s.to)
	if err != nil {
		return evolution.Facts{}, err
	}
	s.sought, s.partial = append(unsought, s.sought...), s.partial || partial
	if err := snapshot.ReadBoth(ctx, s.from, s.to, s.in.Quoted); err != nil {
		return evolution.Facts{}, err
	}
	return evolution.Facts{
		Code:          snapshot.Change(s.from, s.to),
		Partial:       s.partial,
		Diff:          s.scope.Diff,
		Dismissed:     s.scope.Dismissed,
		Dismissals:    s.scope.Dismissals,
		TrustOmission: p.TrustOmission,
	}, nil
}

// without removes from records those that are among the others.
func without(records, others []fingerprint.Record) []fingerprint.Record {
	if len(others) == 0 {
		return records
	}
	type identity struct {
		finding.Location
		digest [32]byte
	}
	known := make(map[identity]bool, len(others))
	for _, r := range others {
		known[identity{r.Location, r.Digest()}] = true
	}
	return slices.DeleteFunc(records, func(r fingerprint.Record) bool { return known[identity{r.Location, r.Digest()}] })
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
