package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/coverage"
	"github.com/samefind/samefind/taxonomy"
)

// A Gate rules on findings. The zero value has the default policy and an empty
// baseline.
type Gate struct {
	Policy   Policy
	Baseline baseline.Baseline
	// Today decides which entries have expired. If it is zero, all that can have.
	Today baseline.Date
	// Taxonomy is what the scopes of markers are checked against. Nil means the
	// default one.
	Taxonomy *taxonomy.Taxonomy
}

// Decide rules on the entries that a review was classified into. Entries that
// are carried forward count like those that were reported, and a review with an
// incomplete run never passes. The runs must be clean.
//
// Markers are read from every file of c.After, the reviewed code, which should
// also hold the files of the baseline's entries. For a pull request, c.Before
// holds the base's version of the files that it changes; otherwise it is nil.
func (g Gate) Decide(runs []finding.Run, entries []evolution.Entry, c code.Change) Result {
	result := Result{Rulings: make([]Ruling, len(entries))}
	var open []*Ruling
	for i := range entries {
		r := &result.Rulings[i]
		if r.Entry = entries[i]; r.Open() {
			r.State, open = Active, append(open, r)
		}
	}
	var finished []finding.Run
	for _, run := range runs {
		switch {
		case run.Incomplete == "":
			finished = append(finished, run)
		case strings.HasPrefix(run.Incomplete, run.Producer):
			result.Incomplete = append(result.Incomplete, run.Incomplete)
		default:
			result.Incomplete = append(result.Incomplete, run.Producer+": "+run.Incomplete)
		}
	}

	result.Notices = slices.Concat(misplaced(open, c.After), g.applyBaseline(open, finished, c.After))
	markers := newMarkers(scanner{cmp.Or(g.Policy.Keyword, DefaultKeyword), g.Taxonomy}, c.After)
	markers.apply(open)
	result.Notices = append(result.Notices, markers.notices(coverage.Of(finished))...)
	result.AddedIgnores = markers.addedSince(c.Before)
	g.applyDismissals(open)
	result.Violations = g.applyPolicy(open, runs)
	result.Passed = len(result.Violations) == 0 && len(result.Incomplete) == 0
	return result
}

// misplaced returns a notice if a linter reports on files that are not there, as
// when it ran in a subdirectory. No marker can cover those findings.
func misplaced(open []*Ruling, tree *code.Tree) []Notice {
	for _, r := range open {
		if at := r.Record.Location; r.Record.Deterministic && r.Status.Reported() && at.Side == finding.NewSide && tree.Content(at.Path).Presence == code.Absent {
			return []Notice{{at, "the reviewed code has no such file: have the linter write paths from the repository's top"}}
		}
	}
	return nil
}

// applyBaseline marks the findings that the baseline absorbs.
func (g Gate) applyBaseline(open []*Ruling, runs []finding.Run, tree *code.Tree) (notices []Notice) {
	if len(g.Baseline.Entries) == 0 {
		return nil
	}
	records := make([]fingerprint.Record, len(open))
	for i, r := range open {
		records[i] = r.Record
	}
	matched := make(map[*baseline.Entry]bool, len(open))
	for i, match := range g.Baseline.Apply(records, tree, g.Today) {
		r := open[i]
		r.Why, matched[match.Entry] = match.Why, true
		if !match.Absorbed {
			continue
		}
		r.State = Baselined
		if was, now := match.Entry.Record.Severity, r.Record.Severity; now.Gated() > was.Gated() {
			notices = append(notices, Notice{r.Record.Location, fmt.Sprintf("the baseline accepts this finding as %s, and it is now %s", was, now)})
		}
	}
	return append(notices, g.stale(matched, runs)...)
}

// stale returns a notice if a linter looked for any of its accepted findings in
// vain. A model's silence says too little.
func (g Gate) stale(matched map[*baseline.Entry]bool, runs []finding.Run) []Notice {
	linters := map[string][]finding.Run{}
	for _, run := range runs {
		if run.Deterministic {
			linters[run.Producer] = append(linters[run.Producer], run)
		}
	}
	covered := map[string]coverage.Coverage{}
	for producer, runs := range linters {
		covered[producer] = coverage.Of(runs)
	}
	var stale []*baseline.Entry
	for i := range g.Baseline.Entries {
		if e := &g.Baseline.Entries[i]; !matched[e] && len(e.Producers) == 1 && covered[e.Producers[0]].Covers(e.Record.Location) {
			stale = append(stale, e)
		}
	}
	if stale == nil {
		return nil
	}
	what := "a stale baseline entry matches no finding"
	if len(stale) > 1 {
		what = fmt.Sprintf("%d stale baseline entries, the first of them here, match no finding", len(stale))
	}
	return []Notice{{stale[0].Record.Location, what + `: prune with "samefind baseline"`}}
}
