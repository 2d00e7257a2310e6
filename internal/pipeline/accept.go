package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/accept"
	"github.com/samefind/samefind/internal/snapshot"
)

// AcceptOptions is samefind.AcceptOptions.
type AcceptOptions struct {
	IDs      []string
	Terms    baseline.Terms
	Rev      string
	Baseline *baseline.Baseline
	Today    baseline.Date
}

// Accept is samefind.Tracker.Accept.
func (p Pipeline) Accept(ctx context.Context, history evolution.History, opts AcceptOptions) (BaselineUpdate, error) {
	chosen, err := accept.Choose(history, opts.IDs, opts.Terms.Reason)
	if err != nil {
		return BaselineUpdate{}, err
	}
	rev := cmp.Or(opts.Rev, snapshot.WorkTree)
	old, found, err := p.baselineOf(ctx, opts.Baseline, rev)
	if err != nil {
		return BaselineUpdate{}, err
	}

	open, files := history.Open(), p.Reader.At(rev)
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
		return BaselineUpdate{}, fmt.Errorf("git ignores %q, and a hash in the baseline would confirm a guess at its secret: allow its path in %s", ignored[0], snapshot.PolicyPath)
	}
	var update BaselineUpdate
	update.Baseline, update.Accepted = accept.Into(old, chosen, open, snapshot.Change(files, files).After, opts.Terms.Expires, orToday(opts.Today))
	update.Created = !found && update.Accepted > 0
	return update, nil
}
