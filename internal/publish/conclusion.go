package publish

import (
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/summary"
	"github.com/samefind/samefind/policy"
)

// Reconciled keeps a reviewer from approving over another's failed run, or over
// carried findings that count. A review that gives no verdict is left without one.
func Reconciled(review finding.Review, result evolution.Result, decision policy.Result) finding.Review {
	if len(decision.Incomplete) > 0 {
		review.Verdict, review.Confidence, review.MergeStatus = "", 0, ""
	}
	if review.Verdict == "" && review.Confidence == 0 && review.MergeStatus == "" {
		return review
	}
	result.Entries = nil
	for _, r := range decision.Rulings {
		if summary.Stands(r.State) {
			result.Entries = append(result.Entries, r.Entry)
		}
	}
	review, _ = evolution.Reconcile(review, result)
	return review
}
