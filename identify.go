package samefind

import (
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/pipeline"
)

// Identify gives each finding of a run its ID, symbol and rule, in input order.
// The IDs are those that [Tracker.Compare] gives to its first run, and
// [Tracker.Track] to the first review of a history.
func (t Tracker) Identify(ctx context.Context, run finding.Run, scope Scope) ([]evolution.Identity, error) {
	return t.pipeline().Identify(ctx, run, pipeline.Scope(scope))
}
