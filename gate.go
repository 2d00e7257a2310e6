package samefind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/policy"
)

var errNoRuns = errors.New("the review has no runs: give at least one, even if it found nothing")

// Where a repository keeps its policy and its baseline: ".samefind/policy.yml" and
// ".samefind/baseline.json". Both are optional.
const (
	PolicyPath   = snapshot.PolicyPath
	BaselinePath = snapshot.BaselinePath
)

// A Gate says where to find the settings of the [policy.Gate] that findings are held to.
// The zero value reads the repository's own policy and baseline.
type Gate struct {
	// Rev is the revision that the policy and the baseline are read from. Empty
	// means Scope.Base, so that a change cannot alter its own gate; with no base it
	// means the reviewed code. It is an error if the Source cannot tell what they
	// are at that revision.
	Rev string
	// Policy and Baseline, if not nil, stand in for the files.
	Policy   *policy.Policy
	Baseline *baseline.Baseline
	// Against is a review of the base. What it found is not new, with or without a baseline.
	// Its code is read at its head, or else at Scope.Base; with neither, findings are told
	// apart by their files, messages and columns alone.
	Against *finding.Review
	// FailOnStale closes the gate if a linter covered an entry of the baseline in vain.
	FailOnStale bool
	// Today decides which entries of the baseline have expired. Zero means now.
	Today baseline.Date
}

// trackAndGate tracks a review and rules on its entries. It also returns what it read of
// the review's code.
func (t Tracker) trackAndGate(ctx context.Context, history evolution.History, review finding.Review, scope Scope, g Gate) (tracked evolution.Result, decision policy.Result, head *snapshot.Snapshot, err error) {
	if len(review.Runs) == 0 {
		return tracked, decision, nil, errNoRuns
	}
	s, err := t.follow(ctx, history, review, scope)
	if err != nil {
		return tracked, decision, nil, err
	}
	gate, err := t.gateOf(ctx, s, g)
	if err != nil {
		return tracked, decision, nil, err
	}
	if err := t.consult(ctx, s, gate.Baseline, gate.Against); err != nil {
		return tracked, decision, nil, err
	}
	if tracked, decision, err = t.decide(ctx, s, gate); err != nil {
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
		tracked, decision, err = t.decide(ctx, s, gate)
	}
	return tracked, decision, s.to, err
}

// A readyGate is a gate whose settings have been read.
type readyGate struct {
	policy.Gate

	base    *snapshot.Snapshot
	notices []policy.Notice
}

func (t Tracker) gateOf(ctx context.Context, s *step, g Gate) (gate readyGate, err error) {
	head := s.scope.to(s.in.Head)
	if gate.Gate, err = t.openGate(ctx, g, cmp.Or(g.Rev, s.scope.Base, head)); err != nil {
		return readyGate{}, err
	}
	baseRev, againstRev := cmp.Or(s.scope.Base, g.Rev), ""
	if g.FailOnStale && g.Baseline == nil && baseRev != "" {
		proposed, _, err := t.reader().Baseline(ctx, head)
		if err != nil {
			return readyGate{}, err
		}
		gate.Proposed = &proposed
	}
	gate.Baseline.Entries = snapshot.Move(gate.Baseline.Entries, s.in.Moved, func(e *baseline.Entry) *fingerprint.Record { return &e.Record })
	if g.Against != nil {
		if gate.Against, againstRev, err = t.acceptBase(ctx, *g.Against, baseRev, s.to); err != nil {
			return readyGate{}, fmt.Errorf("the base's review: %w", err)
		}
		if againstRev == "" && t.Source != nil {
			gate.notices = []policy.Notice{{Message: "the base's code is not known, so a finding that moved to another file is new: name the base revision"}}
		}
	}
	gate.base = t.reader().At(cmp.Or(baseRev, againstRev))
	return gate, nil
}

// decide classifies a step's review, and rules on its entries.
func (t Tracker) decide(ctx context.Context, s *step, gate readyGate) (tracked evolution.Result, decision policy.Result, err error) {
	if tracked, err = t.classify(ctx, s); err != nil {
		return tracked, decision, err
	}
	runs := s.in.Review.Runs
	paths, err := snapshot.FindIgnores(ctx, cmp.Or(gate.Policy.Keyword, policy.DefaultKeyword), runs, gate.base, s.to, s.scope.Diff)
	if err != nil {
		// The markers that a change adds must be listed. With no base, only notices are at stake.
		if gate.base.Readable() {
			return tracked, decision, err
		}
		gate.notices = append(gate.notices, policy.Notice{Message: "not every file was searched for unused markers: " + err.Error()})
	}
	if err := s.to.Read(ctx, paths); err != nil {
		return tracked, decision, err
	}
	if err := snapshot.ReadAccepted(ctx, gate.base, s.to, s.scope.Diff, gate.Baseline, gate.Against); err != nil {
		return tracked, decision, err
	}
	if tracked.JudgeFailure != "" {
		gate.notices = append(gate.notices, policy.Notice{Message: tracked.JudgeFailure})
	}

	gate.Baseline.Judgements, gate.Against.Judgements = tracked.History.Judgements, tracked.History.Judgements
	decision = gate.Decide(runs, tracked.Entries, snapshot.Change(gate.base, s.to))
	decision.Notices = append(decision.Notices, gate.notices...)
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

// openGate reads at a revision whatever g leaves open.
func (t Tracker) openGate(ctx context.Context, g Gate, rev string) (gate policy.Gate, err error) {
	g.Rev = rev
	if g.Policy, err = t.policyOf(ctx, g); err != nil {
		return policy.Gate{}, err
	}
	gate = policy.Gate{Policy: *g.Policy, Today: orToday(g.Today), Taxonomy: t.Taxonomy, FailOnStale: g.FailOnStale}
	found := g.Baseline != nil
	if found {
		gate.Baseline = *g.Baseline
	} else if gate.Baseline, found, err = t.reader().Baseline(ctx, rev); err != nil {
		return policy.Gate{}, err
	}
	gate.OnlyNew = found || g.Against != nil
	return gate, nil
}

// policyOf returns a gate's policy, or else the one at its revision.
func (t Tracker) policyOf(ctx context.Context, g Gate) (*policy.Policy, error) {
	if g.Policy != nil {
		return g.Policy, nil
	}
	read, err := t.reader().Policy(ctx, g.Rev, t.Taxonomy)
	return &read, err
}

func orToday(day baseline.Date) baseline.Date { return cmp.Or(day, baseline.DateOf(time.Now())) }
