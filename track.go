package samefind

import (
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/pipeline"
)

// Track classifies a review against a history, which is empty for the first
// review. Keep the result's History for the next one.
func (t Tracker) Track(ctx context.Context, history evolution.History, review finding.Review, scope Scope) (evolution.Result, error) {
	return t.pipeline().Track(ctx, history, review, pipeline.Scope(scope))
}
