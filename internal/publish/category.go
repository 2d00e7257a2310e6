package publish

import (
	"slices"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/coverage"
)

// InCategories gives the findings that have no category those in which their reporters now
// run. A pull request stores none: it keeps a history for each job, so all that is in one
// is that job's.
func InCategories(h evolution.History, runs []finding.Run) evolution.History {
	if coverage.Categories(runs) == nil {
		return h
	}
	h.Findings = slices.Clone(h.Findings)
	for i := range h.Findings {
		if t := &h.Findings[i]; t.Categories == nil {
			t.Categories = coverage.Categories(slices.DeleteFunc(slices.Clone(runs), func(run finding.Run) bool {
				return !slices.Contains(t.Reporters, run.Producer)
			}))
		}
	}
	return h
}
