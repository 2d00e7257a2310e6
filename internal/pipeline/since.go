package pipeline

import (
	"cmp"
	"context"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/publish"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// Pending is samefind.Pending.
type Pending struct {
	PullRequest thread.PullRequest
	Range       thread.Range
	Diff        *diff.Diff
	History     evolution.History
	Feedback    map[string]thread.Feedback
}

// SinceLastReview is samefind.Tracker.SinceLastReview.
func (p Pipeline) SinceLastReview(ctx context.Context, forge provider.Forge, publisher string) (Pending, error) {
	pr, err := forge.PullRequest(ctx)
	if err != nil {
		return Pending{}, err
	}
	discussion, err := forge.Discussion(ctx)
	if err != nil {
		return Pending{}, err
	}
	state, err := thread.Read(discussion, publisher)
	if err != nil {
		return Pending{}, err
	}
	commits, err := forge.Commits(ctx)
	if err != nil {
		return Pending{}, err
	}
	d, err := p.Reader.WholeDiff(ctx, forge, pr)
	if err != nil {
		return Pending{}, err
	}
	pending := Pending{PullRequest: pr, Range: state.Since(pr, commits, d), Diff: d}
	if state.History, err = p.withDismissals(ctx, forge, state, pr); err != nil {
		return Pending{}, err
	}
	pending.History = state.History
	if pending.Feedback, err = publish.Feedback(ctx, forge, state, state.History.Open()); err != nil {
		return Pending{}, err
	}
	switch {
	case d == nil:
	case pending.Range.Extent == thread.Nothing:
		pending.Diff, err = diff.New()
	case pending.Range.Extent == thread.Incremental:
		pending.Diff, err = snapshot.Narrow(ctx, forge, d, pending.Range)
	}
	return pending, err
}

// withDismissals returns a state's history with what people have decided since it was saved.
func (p Pipeline) withDismissals(ctx context.Context, forge provider.Forge, state thread.State, pr thread.PullRequest) (evolution.History, error) {
	p.Reader.Source = snapshot.WithForge(p.Reader.Source, forge)
	dismissals := state.Dismissals()
	if len(dismissals) > 0 {
		rules, err := p.policyOf(ctx, Gate{Rev: cmp.Or(pr.Target, pr.Base)})
		if err != nil {
			return evolution.History{}, err
		}
		dismissals = publish.Dismissals(state, *rules)
	}
	return publish.WithDismissals(ctx, p.Reader, state.History, dismissals, pr.Head)
}
