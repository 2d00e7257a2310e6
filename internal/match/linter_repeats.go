package match

import (
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/opaque"
)

// mergeRepeats merges what several runs of one linter report alike, as the jobs of a matrix
// do.
func (g *grouping) mergeRepeats(runs []finding.Run, records []fingerprint.Record) {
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
			if g.joined.has(at) {
				continue
			}
			r := &records[at]
			d := diagnostic{r.Location, run.Producer, r.Rule, r.Severity, opaque.Open(&r.Evidence).Text.Text}
			if n := seen[d]; n < len(first[d]) {
				g.join(first[d][n], at)
			} else {
				first[d] = append(first[d], at)
			}
			seen[d]++
		}
	}
}
