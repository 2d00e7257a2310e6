package evolution

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/wording"
)

// CheckProvenance returns the run without the context IDs that were not
// supplied to its producer, and lists those, sorted. A finding that cites one
// is kept: an invented source does not show that the problem is invented.
func CheckProvenance(run finding.Run, supplied []string) (checked finding.Run, rejected []string) {
	supplied = union(supplied)
	invented := func(id string) bool {
		_, found := slices.BinarySearch(supplied, id)
		if !found {
			rejected = append(rejected, id)
		}
		return !found
	}
	run.Findings = slices.Clone(run.Findings)
	for i := range run.Findings {
		f := &run.Findings[i]
		f.ContextIDs = slices.DeleteFunc(slices.Clone(f.ContextIDs), invented)
	}
	return run, union(rejected)
}

// A ThumbsDown is a person's objection to an earlier finding, which it names by
// its ID, by a context ID that the finding cited, or by its title. Secret values are
// masked in titles, so give an ID where there is one.
type ThumbsDown struct {
	ContextID string
	Title     string
	FindingID string
}

// A Guarded is a review after [Guard].
type Guarded struct {
	// Review has a missing validation for each held finding. Its runs are as they
	// were: a held finding is not put back.
	Review finding.Review
	Held   []Tracked
	// ContextIncomplete is true if any finding is held.
	ContextIncomplete bool
}

// Guard keeps feedback from silencing a serious finding. A model that is shown
// a thumbs-down tends to drop the finding, right or wrong, so one that has a
// thumbs-down and was omitted with no known outcome is held.
func Guard(review finding.Review, result Result, feedback []ThumbsDown) Guarded {
	ids, contexts, titles := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, down := range feedback {
		ids[down.FindingID] = down.FindingID != ""
		contexts[down.ContextID] = down.ContextID != ""
		title := titleKey(finding.Finding{Title: down.Title})
		titles[title] = title != ""
	}
	var held []Tracked
	for _, e := range result.Entries {
		disliked := ids[e.ID] || titles[titleKey(e.Finding)] || slices.ContainsFunc(e.Finding.ContextIDs, func(id string) bool { return contexts[id] })
		if disliked && e.Serious && e.Outcome == Unknown {
			held = append(held, e.Tracked)
		}
	}
	return Guarded{Review: withMissing(review, "Omitted after negative feedback", held), Held: held, ContextIncomplete: len(held) > 0}
}

// titleKey is as much of a title as a history keeps, without case or spacing.
func titleKey(f finding.Finding) string {
	return strings.Join(strings.Fields(strings.ToLower(wording.Headline(f))), " ")
}
