package samefind

import (
	"context"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/pipeline"
)

// AcceptOptions are the inputs of [Tracker.Accept].
type AcceptOptions struct {
	// IDs name the findings to accept. Empty means all that are dismissed.
	IDs []string
	// Terms are given to each. Only a dismissed finding can do without a Reason: it
	// keeps that of its dismissal.
	Terms baseline.Terms
	// Rev is the revision that the baseline is for. Empty means [WorkTree].
	Rev string
	// Baseline is the one to update. Nil means the one at Rev, at [BaselinePath].
	Baseline *baseline.Baseline
	// Today decides which entries have expired. Zero means now.
	Today baseline.Date
}

// Accept puts single findings into the baseline, so that later pull requests do not
// raise them again. They come from a history: that of [Tracker.Track] for a run, or
// that of [Tracker.SinceLastReview] for a pull request. An ID that names no open
// finding is an error. Nothing is pruned.
func (t Tracker) Accept(ctx context.Context, history evolution.History, opts AcceptOptions) (BaselineUpdate, error) {
	update, err := t.pipeline().Accept(ctx, history, pipeline.AcceptOptions(opts))
	return BaselineUpdate(update), err
}
