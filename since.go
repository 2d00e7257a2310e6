package samefind

import (
	"context"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/publish"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// Pending is what a bot needs to know before it reviews a pull request.
type Pending struct {
	PullRequest thread.PullRequest
	// Range holds the commits that have not been reviewed.
	Range thread.Range
	// Diff is the pull request's diff of the files that those commits changed. A run
	// that covers only [diff.Diff.Coverage] of it leaves other findings open. It
	// has no files if there is nothing to review, and is nil if it cannot be had whole.
	Diff *diff.Diff
	// History holds the open findings, to show to a model, with the dismissals that hold
	// at the head.
	History evolution.History
	// Feedback holds people's replies, reactions and dismissals, by finding ID.
	Feedback map[string]thread.Feedback
}

// SinceLastReview returns what a publisher has yet to review on a pull request. It
// writes nothing.
func (t Tracker) SinceLastReview(ctx context.Context, forge provider.Forge, publisher string) (Pending, error) {
	p := t.pipeline()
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
	if state.History, err = p.WithDismissals(ctx, forge, state, pr); err != nil {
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
