package samefind

import (
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/pipeline"
)

// Compare says which findings of two runs are the same, and what became of the
// earlier ones that were not reported again. Every finding of both runs stands
// in exactly one entry. [evolution.Comparison.Classify] gives the rules.
func (t Tracker) Compare(ctx context.Context, before, after finding.Run, scope Scope) (evolution.Result, error) {
	return t.pipeline().Compare(ctx, before, after, pipeline.Scope(scope))
}

// List is [Tracker.Compare] for runs so large that memory counts. Write its result with
// report.WriteListing. The runs must not change while the listing is in use.
func (t Tracker) List(ctx context.Context, before, after finding.Run, scope Scope) (evolution.Listing, error) {
	return t.pipeline().List(ctx, before, after, pipeline.Scope(scope))
}

// Explain is [Tracker.Compare], and gives each entry its nearest Candidates, with what
// each clue added to their scores. It shows why two findings match, or why they do not.
func (t Tracker) Explain(ctx context.Context, before, after finding.Run, scope Scope) (evolution.Result, error) {
	return t.pipeline().Explain(ctx, before, after, pipeline.Scope(scope))
}
