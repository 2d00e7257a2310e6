package report

import (
	"github.com/cespare/xxhash/v2"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
)

// dropCopies keeps one of each diagnostic that a linter printed twice, as a compiler
// does for a header that two files include.
func dropCopies(runs []finding.Run) {
	type job struct{ producer, category string }
	seen := map[job]map[uint64]*finding.Finding{}
	for i, run := range runs {
		if !run.Deterministic || len(run.Findings) == 0 {
			continue
		}
		key := job{run.Producer, run.Category}
		if seen[key] == nil {
			seen[key] = make(map[uint64]*finding.Finding, len(run.Findings))
		}
		runs[i].Findings = dropSeen(run.Findings, seen[key])
	}
}

// dropSeen drops, in place, the findings that it has seen, and notes the others by their hash.
func dropSeen(findings []finding.Finding, seen map[uint64]*finding.Finding) []finding.Finding {
	var written, clean string // Findings come file by file.
	kept := 0
	for i := range findings {
		f := &findings[i]
		if f.Path != written {
			written, clean = f.Path, intake.CleanPath(f.Path)
		}
		hash := uint64(f.Line)<<32 ^ uint64(f.Column)<<16 ^ uint64(f.EndLine)<<8 ^ uint64(f.EndColumn)
		for _, text := range [...]string{clean, f.RuleID, f.Title, f.Body, f.ProducerID, f.Snippet} {
			if text != "" {
				hash = hash*31 + xxhash.Sum64String(text)
			}
		}
		if first := seen[hash]; first == nil || !isCopy(*first, *f) {
			if kept < i {
				findings[kept] = *f
			}
			seen[hash] = &findings[kept]
			kept++
		}
	}
	return findings[:kept:kept]
}

func isCopy(a, b finding.Finding) bool {
	return a.Clean("") == b.Clean("") && a.RuleID == b.RuleID && a.Severity == b.Severity &&
		a.Title == b.Title && a.Body == b.Body && a.ProducerID == b.ProducerID && a.Snippet == b.Snippet
}
