package coverage

import (
	"slices"

	"github.com/samefind/samefind/finding"
)

// Categories returns those that the runs name, sorted and once each.
func Categories(runs []finding.Run) (names []string) {
	for i := range runs {
		if runs[i].Category != "" {
			names = append(names, runs[i].Category)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// InCategory reports whether a run of a category looks for a finding that has the given
// ones. A run with no category looks only for findings with none.
func InCategory(category string, ofFinding []string) bool {
	return slices.Contains(ofFinding, category) || category == "" && len(ofFinding) == 0
}
