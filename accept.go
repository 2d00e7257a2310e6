package samefind

import (
	"cmp"
	"context"
	"fmt"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/accept"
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
	chosen, err := accept.Choose(history, opts.IDs, opts.Terms.Reason)
	if err != nil {
		return BaselineUpdate{}, err
	}
	open := history.Open()
	found, err := t.pipeline().ReadChosen(ctx, chosen, open, cmp.Or(opts.Rev, WorkTree), opts.Baseline)
	if err != nil {
		return BaselineUpdate{}, err
	}
	if len(found.Refused) > 0 {
		return BaselineUpdate{}, fmt.Errorf("git ignores %q, and a hash in the baseline would confirm a guess at its secret: allow its path in %s", found.Refused[0], PolicyPath)
	}
	updated, n := accept.Into(found.Baseline, found.Entries, open, found.Code, opts.Terms.Expires, pipeline.OrToday(opts.Today))
	return BaselineUpdate{Baseline: updated, Accepted: n, Created: !found.Exists && n > 0}, nil
}
