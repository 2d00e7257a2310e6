package samefind

import (
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/pipeline"
)

// Stability measures how well producers repeat themselves, from two or more
// runs of each on one head. Runs that have no head are taken to share one.
func (t Tracker) Stability(ctx context.Context, runs []finding.Run, scope Scope) ([]evolution.Stability, error) {
	return t.pipeline().Stability(ctx, runs, pipeline.Scope(scope))
}
