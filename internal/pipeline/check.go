package pipeline

import (
	"cmp"
	"context"
	"sync"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/policy"
)

// Check is samefind.Tracker.Check.
func (p Pipeline) Check(ctx context.Context, history evolution.History, review finding.Review, scope Scope, g Gate) (policy.Result, evolution.History, error) {
	in, err := p.prepareToGate(review)
	if err != nil {
		return policy.Result{}, evolution.History{}, err
	}
	tracked, decision, _, err := p.trackAndGate(ctx, history, in, scope, g)
	if err != nil {
		return policy.Result{}, evolution.History{}, err
	}
	decision.Notices = append(decision.Notices, dispositionNotices(tracked)...)
	return decision, tracked.History, nil
}

// trackAndGate tracks a review and rules on its entries. It also returns what it read of
// the review's code.
func (p Pipeline) trackAndGate(ctx context.Context, history evolution.History, in intake.Input, scope Scope, g Gate) (tracked evolution.Result, decision policy.Result, head *snapshot.Snapshot, err error) {
	s, err := p.follow(ctx, history, in, scope)
	if err != nil {
		return tracked, decision, nil, err
	}
	gate, err := p.gateOf(ctx, s, g)
	if err != nil {
		return tracked, decision, nil, err
	}
	if err := p.consult(ctx, s, gate.Baseline, gate.Against); err != nil {
		return tracked, decision, nil, err
	}
	if tracked, decision, err = p.decide(ctx, s, gate); err != nil {
		return tracked, decision, nil, err
	}

	// Only the decision shows which findings are waived, and so must not be merged.
	waived := sync.OnceValue(func() map[string]bool {
		ids := map[string]bool{}
		for i := range decision.Rulings {
			ids[decision.Rulings[i].ID] = decision.Rulings[i].Open() && decision.Rulings[i].State != policy.Active
		}
		return ids
	})
	if merged, found := s.Merge(func(id string) bool { return waived()[id] || scope.dismisses(id) }); found {
		s.Comparison = merged
		tracked, decision, err = p.decide(ctx, s, gate)
	}
	return tracked, decision, s.to, err
}

// decide classifies a step's review, and rules on its entries.
func (p Pipeline) decide(ctx context.Context, s *step, gate readyGate) (tracked evolution.Result, decision policy.Result, err error) {
	if tracked, err = p.classify(ctx, s); err != nil {
		return tracked, decision, err
	}
	var notices []policy.Notice
	runs := s.in.Review.Runs
	paths, err := snapshot.FindIgnores(ctx, cmp.Or(gate.Policy.Keyword, gating.Keyword), runs, gate.base, s.to, s.scope.Diff)
	if err != nil {
		// The markers that a change adds must be listed. With no base, only notices are at stake.
		if gate.base.Readable() {
			return tracked, decision, err
		}
		notices = append(notices, policy.Notice{Message: "not every file was searched for unused markers: " + err.Error()})
	}
	if err := s.to.Read(ctx, paths); err != nil {
		return tracked, decision, err
	}
	if err := snapshot.ReadAccepted(ctx, gate.base, s.to, s.scope.Diff, gate.Baseline, gate.Against); err != nil {
		return tracked, decision, err
	}
	if tracked.JudgeFailure != "" {
		notices = append(notices, policy.Notice{Message: tracked.JudgeFailure})
	}

	gate.Baseline.Judgements, gate.Against.Judgements = tracked.History.Judgements, tracked.History.Judgements
	decision = gate.Decide(runs, tracked.Entries, snapshot.Change(gate.base, s.to))
	decision.Notices, decision.JudgeFailure = append(decision.Notices, notices...), tracked.JudgeFailure
	maskReasons(&decision, tracked.Mask)
	return tracked, decision, nil
}

// maskReasons masks what the gate quotes of ignore markers and of failed runs.
func maskReasons(result *policy.Result, mask func(string) string) {
	result.Incomplete = secret.Each(result.Incomplete, mask)
	for i := range result.Rulings {
		if r := &result.Rulings[i]; r.State == policy.Ignored {
			r.Why = mask(r.Why)
		}
	}
	for i := range result.AddedIgnores {
		result.AddedIgnores[i].Reason = mask(result.AddedIgnores[i].Reason)
	}
	for i := range result.Notices {
		result.Notices[i].Message = mask(result.Notices[i].Message)
	}
}

// dispositionNotices tells of the dispositions that no ruling shows: those that were
// refused, and those whose finding an earlier check closed, as when a job is retried.
func dispositionNotices(tracked evolution.Result) (notices []policy.Notice) {
	for _, r := range tracked.Rejected {
		notices = append(notices, policy.Notice{Message: "the disposition of " + r.Disposition.FindingID + " is refused: " + r.Reason})
	}
	closedEarlier := map[string]bool{}
	for _, d := range tracked.Accepted {
		closedEarlier[d.FindingID] = true
	}
	for i := range tracked.Entries {
		delete(closedEarlier, tracked.Entries[i].ID)
	}
	for i := range tracked.History.Findings {
		if t := &tracked.History.Findings[i]; closedEarlier[t.ID] && t.ClosedBy == evolution.ByDisposition {
			notices = append(notices, policy.Notice{Location: t.Record.Location, Message: "a disposition closed " + t.ID + ": " + t.Title})
		}
	}
	return notices
}
