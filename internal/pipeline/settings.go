package pipeline

import (
	"cmp"
	"context"
	"fmt"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/policy"
)

// Gate is samefind.Gate.
type Gate struct {
	Rev         string
	Policy      *policy.Policy
	Baseline    *baseline.Baseline
	Against     *finding.Review
	FailOnStale bool
	Today       baseline.Date
}

// A readyGate is a gate whose settings have been read.
type readyGate struct {
	policy.Gate

	base *snapshot.Snapshot
}

// gateOf reads the settings that a step is held to.
func (p Pipeline) gateOf(ctx context.Context, s *step, g Gate) (gate readyGate, err error) {
	head := s.scope.to(s.in.Head)
	if gate.Gate, err = p.openGate(ctx, g, cmp.Or(g.Rev, s.scope.Base, head)); err != nil {
		return readyGate{}, err
	}
	baseRev, againstRev := cmp.Or(s.scope.Base, g.Rev), ""
	if g.FailOnStale && g.Baseline == nil && baseRev != "" {
		proposed, _, err := p.Reader.Baseline(ctx, head)
		if err != nil {
			return readyGate{}, err
		}
		gate.Proposed = &proposed
	}
	gate.Baseline.Entries = snapshot.Move(gate.Baseline.Entries, s.in.Moved, func(e *baseline.Entry) *fingerprint.Record { return &e.Record })
	if g.Against != nil {
		if gate.Against, againstRev, err = p.acceptBase(ctx, *g.Against, baseRev, s); err != nil {
			return readyGate{}, fmt.Errorf("the base's review: %w", err)
		}
	}
	gate.base = p.Reader.At(cmp.Or(baseRev, againstRev))
	return gate, nil
}

// openGate reads at a revision whatever g leaves open.
func (p Pipeline) openGate(ctx context.Context, g Gate, rev string) (gate policy.Gate, err error) {
	g.Rev = rev
	if g.Policy, err = p.policyOf(ctx, g); err != nil {
		return policy.Gate{}, err
	}
	accepted, found, err := p.baselineOf(ctx, g.Baseline, rev)
	if err != nil {
		return policy.Gate{}, err
	}
	return policy.Gate{
		Policy: *g.Policy, Baseline: accepted, OnlyNew: found || g.Against != nil,
		Today: OrToday(g.Today), Taxonomy: p.Recorder.Taxonomy, FailOnStale: g.FailOnStale,
	}, nil
}

// policyOf returns a gate's policy, or else the one at its revision.
func (p Pipeline) policyOf(ctx context.Context, g Gate) (*policy.Policy, error) {
	if g.Policy != nil {
		return g.Policy, nil
	}
	read, err := p.Reader.Policy(ctx, g.Rev, p.Recorder.Taxonomy)
	return &read, err
}

// baselineOf returns the given baseline, or else the one at a revision, if there is one.
func (p Pipeline) baselineOf(ctx context.Context, given *baseline.Baseline, rev string) (b baseline.Baseline, found bool, err error) {
	if given != nil {
		return *given, true, nil
	}
	return p.Reader.Baseline(ctx, rev)
}
