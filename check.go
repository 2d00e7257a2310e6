package samefind

import (
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/pipeline"
	"github.com/samefind/samefind/policy"
)

// CheckOptions are the optional inputs of [Tracker.Check].
type CheckOptions struct {
	// Scope says where the code is. Set Scope.Base for a pull request.
	Scope Scope
	Gate  Gate
	// History holds the earlier reviews. Its open findings count in the gate until
	// something shows that they are gone.
	History evolution.History
}

// Checked is the gate's decision on a review.
type Checked struct {
	policy.Result

	// History is what to keep for the next check.
	History evolution.History
}

// Check takes a review through the baseline, the ignore markers and the policy.
// A closed gate is no error: see Passed. A review that is incomplete never passes.
func (t Tracker) Check(ctx context.Context, review finding.Review, opts CheckOptions) (Checked, error) {
	result, history, err := t.pipeline().Check(ctx, opts.History, review, pipeline.Scope(opts.Scope), pipeline.Gate(opts.Gate))
	return Checked{Result: result, History: history}, err
}
