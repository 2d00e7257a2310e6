package samefind

import (
	"cmp"
	"context"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/snapshot"
)

// acceptBase returns the findings of a base's review as a baseline, and the revision that they
// are of. If that is not known, the reviewed code serves only to resolve their paths.
func (t Tracker) acceptBase(ctx context.Context, review finding.Review, rev string, head *snapshot.Snapshot) (baseline.Baseline, string, error) {
	if err := requireComplete(review); err != nil {
		return baseline.Baseline{}, "", err
	}
	in, err := intake.Prepare(review, t.Root)
	if rev = cmp.Or(in.Head, rev); rev == "" && err == nil {
		t.Source = nil
		in, err = head.Place(ctx, in, nil)
	}
	if err != nil {
		return baseline.Baseline{}, "", err
	}
	found, err := t.Track(ctx, evolution.History{}, in.Review, Scope{To: rev})
	accepted, _ := baseline.Baseline{}.Accept(found.Entries, baseline.Terms{}, baseline.Date{})
	return accepted, rev, err
}
