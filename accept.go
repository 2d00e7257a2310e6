package samefind

import (
	"context"
	"fmt"
	"slices"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/accept"
	"github.com/samefind/samefind/internal/snapshot"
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
	rev, found := Scope{To: opts.Rev}.to(""), opts.Baseline != nil
	var old baseline.Baseline
	if found {
		old = *opts.Baseline
	} else if old, found, err = t.reader().Baseline(ctx, rev); err != nil {
		return BaselineUpdate{}, err
	}

	open, files := history.Open(), t.reader().At(rev)
	var paths []string
	for _, tracked := range slices.Concat(open, old.History().Findings) {
		paths = append(paths, tracked.Record.Path)
	}
	if err := files.Read(ctx, paths); err != nil {
		return BaselineUpdate{}, err
	}
	ignored, err := files.IgnoredSecrets(ctx, chosen)
	if err != nil {
		return BaselineUpdate{}, err
	}
	if len(ignored) > 0 {
		return BaselineUpdate{}, fmt.Errorf("git ignores %q, and a hash in the baseline would confirm a guess at its secret: allow its path in %s", ignored[0], PolicyPath)
	}
	var update BaselineUpdate
	update.Baseline, update.Accepted = accept.Into(old, chosen, open, snapshot.Change(files, files).After, opts.Terms.Expires, orToday(opts.Today))
	update.Created = !found && update.Accepted > 0
	return update, nil
}
