package samefind

import (
	"context"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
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
	pending, err := t.pipeline().SinceLastReview(ctx, forge, publisher)
	return Pending(pending), err
}
