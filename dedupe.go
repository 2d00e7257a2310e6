package samefind

import (
	"context"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/pipeline"
)

// Dedupe groups the reports of one problem. It answers in positions, which count
// through the review's runs in order, so a host can keep its own type of finding.
//
// Every position is in one group. The first of a group is the report to keep: the
// most severe, then the one with the longest body. Groups are in the order of those.
func (t Tracker) Dedupe(ctx context.Context, review finding.Review, scope Scope) ([][]int, error) {
	return t.pipeline().Dedupe(ctx, review, pipeline.Scope(scope))
}
