package pipeline

import (
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/snapshot"
)

// Identify is samefind.Tracker.Identify.
func (p Pipeline) Identify(ctx context.Context, run finding.Run, scope Scope) ([]evolution.Identity, error) {
	observed, err := p.observeAlone(ctx, reviewOf(run), scope)
	if err != nil {
		return nil, err
	}
	return observed.Identify(), nil
}

// Dedupe is samefind.Tracker.Dedupe.
func (p Pipeline) Dedupe(ctx context.Context, review finding.Review, scope Scope) ([][]int, error) {
	observed, err := p.observeAlone(ctx, review, scope)
	if err != nil {
		return nil, err
	}
	return observed.Groups(), nil
}

// observeAlone gathers the evidence for a review that is compared with no other.
func (p Pipeline) observeAlone(ctx context.Context, review finding.Review, scope Scope) (evolution.Observation, error) {
	in, err := intake.Prepare(review, p.Root)
	if err != nil {
		return evolution.Observation{}, err
	}
	head := p.Reader.At(scope.to(in.Head))
	if in, err = head.Place(ctx, in, scope.Diff); err != nil {
		return evolution.Observation{}, err
	}
	return p.observe(ctx, in, head, scope)
}

// observe gathers the evidence for a review whose code is in head.
func (p Pipeline) observe(ctx context.Context, in intake.Input, head *snapshot.Snapshot, scope Scope) (evolution.Observation, error) {
	base := p.Reader.At(scope.Base)
	if err := base.Read(ctx, in.OldPaths); err != nil {
		return evolution.Observation{}, err
	}
	if err := head.Read(ctx, in.Paths); err != nil {
		return evolution.Observation{}, err
	}
	files := snapshot.Change(base, head)
	files.Before = snapshot.WithOldSide(files.Before, scope.Diff, in.Paths) // A finding may quote a secret that the change removed.
	return evolution.Observe(in.Review, p.Recorder, files), nil
}
