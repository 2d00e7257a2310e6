package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/coverage"
	"github.com/samefind/samefind/internal/gating"
)

// applyBaseline marks the findings that the baseline absorbs or that the base has too, and
// counts the baseline's stale entries.
func (g Gate) applyBaseline(open []*Ruling, runs []finding.Run, c code.Change) (notices []Notice, stale int) {
	if len(g.Baseline.Entries)+len(g.Against.Entries) == 0 {
		return nil, 0
	}
	records := make([]fingerprint.Record, len(open))
	for i, r := range open {
		records[i] = r.Record
	}
	matched := make(map[*baseline.Entry]bool, len(g.Baseline.Entries))
	for i, match := range g.Baseline.ApplyChange(records, c, g.Today) {
		r := open[i]
		r.Why, matched[match.Entry] = match.Why, true
		if !match.Absorbed {
			continue
		}
		r.State = Baselined
		if was, now := match.Entry.Record.Severity, r.Record.Severity; gating.Severity(now) > gating.Severity(was) {
			notices = append(notices, Notice{r.Record.Location, fmt.Sprintf("the baseline accepts this finding as %s, and it is now %s", was, now)})
		}
	}
	for i, match := range g.Against.ApplyChange(records, c, g.Today) {
		switch r := open[i]; {
		case r.State == Baselined:
		case match.Absorbed:
			r.State, r.Why = Baselined, "the base has it too"
		case match.Entry != nil:
			r.Why = cmp.Or(r.Why, match.Why)
		}
	}

	entries := g.staleEntries(matched, runs)
	if len(entries) > 0 {
		what := "a stale baseline entry matches no finding"
		if len(entries) > 1 {
			what = fmt.Sprintf("%d stale baseline entries, the first of them here, match no finding", len(entries))
		}
		notices = append(notices, Notice{entries[0].Record.Location, what + `: if the run is a full one, prune with "samefind baseline --prune"`})
	}
	return notices, len(entries)
}

// staleEntries returns the accepted findings that a linter looked for in vain. A model's
// silence says too little.
func (g Gate) staleEntries(matched map[*baseline.Entry]bool, runs []finding.Run) (stale []*baseline.Entry) {
	type job struct{ producer, category string }
	linters := map[job][]finding.Run{}
	for _, run := range runs {
		if j := (job{run.Producer, run.Category}); run.Deterministic {
			linters[j] = append(linters[j], run)
		}
	}
	covered := map[job]coverage.Coverage{}
	for j, runs := range linters {
		covered[j] = coverage.Of(runs)
	}
	for i := range g.Baseline.Entries {
		e := &g.Baseline.Entries[i]
		if matched[e] || len(e.Producers) != 1 {
			continue
		}
		categories := e.Categories
		if len(categories) == 0 {
			categories = []string{""}
		}
		unseenIn := func(category string) bool { return !covered[job{e.Producers[0], category}].Covers(e.Record.Location) }
		if !slices.ContainsFunc(categories, unseenIn) {
			stale = append(stale, e)
		}
	}
	if g.Proposed != nil {
		kept := make(map[string]bool, len(g.Proposed.Entries))
		for i := range g.Proposed.Entries {
			kept[g.Proposed.Entries[i].ID] = true
		}
		stale = slices.DeleteFunc(stale, func(e *baseline.Entry) bool { return !kept[e.ID] })
	}
	return stale
}
