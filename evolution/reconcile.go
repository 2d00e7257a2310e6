package evolution

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

// limitedConfidence is the most confidence that a review with a limitation has.
const limitedConfidence = 3

// Reconcile keeps a rerun from taking back what was said about the same code.
// The concerns are the findings that the result carries, and the open findings
// of any earlier history of the same head, apart from those that the review
// reports or an accepted disposition names. Give the histories oldest first.
// None is needed if the result followed from the only one.
//
// Each concern is a limitation of the review that is returned: its verdict is
// needs-attention, its confidence at most 3, its merge status caution unless it
// was block, and the concern is among its missing validations. Reconciling that
// review again changes nothing.
func Reconcile(review finding.Review, result Result, earlier ...History) (reconciled finding.Review, concerns []Tracked) {
	open, disposed := gather(result.Head, earlier)

	// Histories that did not follow from each other give one finding different
	// IDs, so what the result does not know by ID goes through the matcher.
	var known []fingerprint.Record
	accepted := kindsByID(result.Accepted)
	for _, e := range result.Entries {
		if e.Open() || accepted[e.ID] != "" {
			known = append(known, e.Record)
		} else if sameHead(open[e.ID].Head, result.Head) && e.Head != result.Head {
			continue // resolved here, but another review reported it in this very code
		}
		delete(open, e.ID)
		if e.Status == Unresolved && !disposed[e.ID] {
			concerns = append(concerns, e.Tracked)
		}
	}
	others := slices.SortedFunc(maps.Values(open), func(a, b Tracked) int { return strings.Compare(a.ID, b.ID) })
	for _, i := range unpaired(len(others), Match(recordsOf(others), known, code.Change{}).Pairs) {
		concerns = append(concerns, others[i])
	}
	if len(concerns) == 0 {
		return review, nil
	}

	review = withMissing(review, "Reported earlier and not addressed", concerns)
	review.Verdict = finding.NeedsAttention
	review.Confidence = min(review.Confidence, limitedConfidence)
	if review.MergeStatus != finding.MergeBlock {
		review.MergeStatus = finding.MergeCaution
	}
	return review, concerns
}

// gather returns, by ID, the findings that the histories of a head leave open
// and those that their dispositions closed.
func gather(head string, histories []History) (open map[string]Tracked, disposed map[string]bool) {
	open, disposed = map[string]Tracked{}, map[string]bool{}
	for _, h := range histories {
		if !sameHead(h.Head(), head) {
			continue
		}
		for _, stamp := range h.Reviews {
			for id := range stamp.Disposed {
				disposed[id] = true
			}
		}
		for _, t := range h.Open() {
			open[t.ID] = t
			// A history that holds both the disposition and the open finding has
			// seen it reported again since.
			if t.Status.Reported() || h.disposed(t.ID) {
				delete(disposed, t.ID)
			}
		}
	}
	maps.DeleteFunc(open, func(id string, _ Tracked) bool { return disposed[id] })
	return open, disposed
}

// withMissing returns the review with a missing validation for each finding,
// unless it has that one already.
func withMissing(review finding.Review, problem string, findings []Tracked) finding.Review {
	listed := map[string]bool{}
	for _, line := range review.MissingValidations {
		listed[line] = true
	}
	review.MissingValidations = slices.Clip(review.MissingValidations)
	for _, t := range findings {
		if line := fmt.Sprintf("%s: %s (%s)", problem, t.Title, t.ID); !listed[line] {
			review.MissingValidations = append(review.MissingValidations, line)
		}
	}
	return review
}

// Outcomes says what became of each finding that was open after the latest of
// the earlier histories, given oldest first, that is of another head than the
// result's. It returns them as they are now: the outcome is empty for those that
// are reported again.
func Outcomes(result Result, earlier ...History) []Tracked {
	for _, h := range slices.Backward(earlier) {
		if sameHead(h.Head(), result.Head) {
			continue
		}
		// An earlier review of this head may have resolved some: they are in the
		// result's history, and not among its entries.
		now := map[string]Tracked{}
		for _, t := range result.History.Findings {
			now[t.ID] = t
		}
		for _, e := range result.Entries {
			now[e.ID] = e.Tracked
		}
		outcomes := h.Open()
		for i := range outcomes {
			t := &outcomes[i]
			t.Status, t.Outcome = Unresolved, Unknown
			if current, ok := now[t.ID]; ok {
				*t = current
			}
		}
		return outcomes
	}
	return nil
}
