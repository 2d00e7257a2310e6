package report

import (
	"hash/maphash"
	"slices"

	"github.com/samefind/samefind/finding"
)

// dropCopies keeps one of each diagnostic that a linter printed twice, as a compiler
// does for a header that two files include.
func dropCopies(runs []finding.Run) {
	type diagnostic struct {
		at                                       finding.Location
		producer, rule, title, body, id, snippet string
		severity                                 finding.Severity
	}
	total := 0
	for _, run := range runs {
		if run.Deterministic {
			total += len(run.Findings)
		}
	}
	// 128 bits of hash tell them apart, in far less memory than they take themselves.
	seen, seeds := make(map[[2]uint64]struct{}, total), [2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}
	var written, clean string
	for i, run := range runs {
		if !run.Deterministic {
			continue
		}
		runs[i].Findings = slices.DeleteFunc(run.Findings, func(f finding.Finding) bool {
			if f.Path != written {
				written, clean = f.Path, finding.CleanPath(f.Path)
			}
			f.Path = clean
			d := diagnostic{f.Location, run.Producer, f.RuleID, f.Title, f.Body, f.ProducerID, f.Snippet, f.Severity}
			before := len(seen)
			seen[[2]uint64{maphash.Comparable(seeds[0], d), maphash.Comparable(seeds[1], d)}] = struct{}{}
			return len(seen) == before
		})
	}
}
