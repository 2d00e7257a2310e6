package samefind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/intake"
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

// gate rules on the entries that a review, whose code is in head, was
// classified into.
func (t Tracker) gate(ctx context.Context, review finding.Review, tracked evolution.Result, head *snapshot.Snapshot, scope Scope, g Gate) (policy.Result, error) {
	if len(review.Runs) == 0 {
		return policy.Result{}, errNoRuns
	}
	in, err := intake.Prepare(review, t.Root)
	if err != nil {
		return policy.Result{}, err
	}
	gate, err := t.openGate(ctx, g, cmp.Or(g.Rev, scope.Base, scope.to(in.Head)))
	if err != nil {
		return policy.Result{}, err
	}
	if g.FailOnStale && g.Baseline == nil && cmp.Or(g.Rev, scope.Base) != "" {
		proposed, _, err := t.reader().Baseline(ctx, scope.to(in.Head))
		if err != nil {
			return policy.Result{}, err
		}
		gate.Proposed = &proposed
	}
	if in, err = head.Place(ctx, in, scope.Diff); err != nil {
		return policy.Result{}, err
	}
	gate.Baseline.Entries = snapshot.Move(gate.Baseline.Entries, in.Moved, func(e *baseline.Entry) *fingerprint.Record { return &e.Record })

	baseRev, againstRev := cmp.Or(scope.Base, g.Rev), ""
	if g.Against != nil {
		if gate.Against, againstRev, err = t.acceptBase(ctx, *g.Against, baseRev, head); err != nil {
			return policy.Result{}, fmt.Errorf("the base's review: %w", err)
		}
	}
	base := t.reader().At(cmp.Or(baseRev, againstRev))
	paths, searchErr := snapshot.FindIgnores(ctx, cmp.Or(gate.Policy.Keyword, policy.DefaultKeyword), in.Review.Runs, base, head, scope.Diff)
	// The markers that a change adds must be listed. With no base, only notices are at stake.
	if searchErr != nil && base.Readable() {
		return policy.Result{}, searchErr
	}
	if err := head.Read(ctx, paths); err != nil {
		return policy.Result{}, err
	}
	if err := snapshot.ReadAccepted(ctx, base, head, scope.Diff, gate.Baseline, gate.Against); err != nil {
		return policy.Result{}, err
	}
	result := gate.Decide(in.Review.Runs, tracked.Entries, snapshot.Change(base, head))
	if searchErr != nil {
		result.Notices = append(result.Notices, policy.Notice{Message: "not every file was searched for unused markers: " + searchErr.Error()})
	}
	if g.Against != nil && againstRev == "" && t.Source != nil {
		result.Notices = append(result.Notices, policy.Notice{Message: "the base's code is not known, so a finding that moved to another file is new: name the base revision"})
	}
	maskReasons(&result, tracked.Mask)
	return result, nil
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
