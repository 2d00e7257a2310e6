package match

import (
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/opaque"
)

// mergeRepeats merges what several runs of one linter report alike, as the jobs of a matrix
// do. It takes a group, or nil, for each position, and returns those that are left.
func mergeRepeats(groups [][]int, runs []finding.Run, records []fingerprint.Record) [][]int {
	type diagnostic struct {
		finding.Location
		producer, rule string
		severity       finding.Severity
		text           uint32
	}
	runsOf := map[string]int{}
	for i := range runs {
		runsOf[runs[i].Producer]++
	}
	first, end := map[diagnostic][]int{}, 0
	for i := range runs {
		run, start := &runs[i], end
		end += len(run.Findings)
		seen := map[diagnostic]int{} // One run's reports are never merged with one another.
		for at := start; at < end && run.Deterministic && runsOf[run.Producer] > 1; at++ {
			if groups[at] == nil {
				continue
			}
			r := &records[at]
			d := diagnostic{r.Location, run.Producer, r.Rule, r.Severity, opaque.Open(&r.Evidence).Text.Text}
			if n := seen[d]; n < len(first[d]) {
				groups[first[d][n]], groups[at] = append(groups[first[d][n]], groups[at]...), nil
			} else {
				first[d] = append(first[d], at)
			}
			seen[d]++
		}
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return group == nil })
}
