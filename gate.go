package samefind

import (
	"cmp"
	"context"
	"errors"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

var errNoRuns = errors.New("the review has no runs: give at least one, even if it found nothing")

// A Gate says what findings are held to. The zero value reads the repository's
// own policy and baseline.
type Gate struct {
	// Rev is the revision that the policy and the baseline are read from. Empty
	// means Scope.Base, so that a change cannot alter its own gate; with no base it
	// means the reviewed code. It is an error if the Source cannot tell what they
	// are at that revision.
	Rev string
	// Policy and Baseline, if not nil, stand in for the files.
	Policy   *policy.Policy
	Baseline *baseline.Baseline
	// Today decides which entries of the baseline have expired. Zero means now.
	Today baseline.Date
}

// gate rules on the entries that a review, whose code is in head, was
// classified into.
func (t Tracker) gate(ctx context.Context, review finding.Review, entries []evolution.Entry, head *snapshot, scope Scope, g Gate) (policy.Result, error) {
	if len(review.Runs) == 0 {
		return policy.Result{}, errNoRuns
	}
	in, err := t.prepare(review)
	if err != nil {
		return policy.Result{}, err
	}
	gate, err := t.openGate(ctx, g, cmp.Or(g.Rev, scope.Base, scope.to(in.head)))
	if err != nil {
		return policy.Result{}, err
	}

	search := markerSearch{head: head, keyword: []byte(cmp.Or(gate.Policy.Keyword, policy.DefaultKeyword))}
	base := t.snapshot(cmp.Or(scope.Base, g.Rev))
	paths, searchErr := search.find(ctx, in.review.Runs, base, scope.Diff)
	// The markers that a change adds must be listed. With no base, only notices are at stake.
	if searchErr != nil && base.source != nil {
		return policy.Result{}, searchErr
	}
	for i := range gate.Baseline.Entries {
		paths = append(paths, gate.Baseline.Entries[i].Record.Path)
	}
	if err := head.read(ctx, paths); err != nil {
		return policy.Result{}, err
	}
	result := gate.Decide(in.review.Runs, entries, change(base, head))
	if searchErr != nil {
		result.Notices = append(result.Notices, policy.Notice{Message: "not every file was searched for unused markers: " + searchErr.Error()})
	}
	return result, nil
}
