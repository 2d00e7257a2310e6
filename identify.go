package samefind

import (
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/snapshot"
)

// Identify gives each finding of a run its ID, symbol and rule, in input order.
// The IDs are those that [Tracker.Compare] gives to its first run, and
// [Tracker.Track] to the first review of a history.
func (t Tracker) Identify(ctx context.Context, run finding.Run, scope Scope) ([]evolution.Identity, error) {
	observed, err := t.observeAlone(ctx, reviewOf(run), scope)
	if err != nil {
		return nil, err
	}
	return observed.Identify(), nil
}

// observeAlone gathers the evidence for a review that is compared with no other.
func (t Tracker) observeAlone(ctx context.Context, review finding.Review, scope Scope) (evolution.Observation, error) {
	in, err := intake.Prepare(review, t.Root)
	if err != nil {
		return evolution.Observation{}, err
	}
	head := t.reader().At(scope.to(in.Head))
	if in, err = head.Place(ctx, in, scope.Diff); err != nil {
		return evolution.Observation{}, err
	}
	return t.observe(ctx, in, head, scope)
}

// observe gathers the evidence for a review whose code is in head.
func (t Tracker) observe(ctx context.Context, in intake.Input, head *snapshot.Snapshot, scope Scope) (evolution.Observation, error) {
	base := t.reader().At(scope.Base)
	if err := base.Read(ctx, in.OldPaths); err != nil {
		return evolution.Observation{}, err
	}
	if err := head.Read(ctx, in.Paths); err != nil {
		return evolution.Observation{}, err
	}
	files := snapshot.Change(base, head)
	files.Before = snapshot.WithOldSide(files.Before, scope.Diff, in.Paths) // A finding may quote a secret that the change removed.
	return evolution.Observe(in.Review, t.recorder(), files), nil
}
