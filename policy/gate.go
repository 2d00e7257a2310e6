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
	"github.com/samefind/samefind/internal/coverage"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/taxonomy"
)

// A Gate rules on findings. The zero value has the default policy and an empty
// baseline.
type Gate struct {
	Policy   Policy
	Baseline baseline.Baseline
	// Against holds the findings that the base of a change has, which are not new either.
	Against baseline.Baseline
	// OnlyNew says that there is a baseline or a base's review, even if it is empty. With one,
	// a policy that sets no limits allows no active finding of a linter.
	OnlyNew bool
	// FailOnStale closes the gate if a linter looked where an entry of the baseline is, and
	// no longer reports it.
	FailOnStale bool
	// Proposed is the baseline as the change leaves it, if that is another. An entry that it
	// lacks is not stale.
	Proposed *baseline.Baseline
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
// holds the base's version of those files; otherwise it is nil.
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

	notices, stale := g.applyBaseline(open, finished, c)
	result.Notices = slices.Concat(misplaced(open, c.After), notices)
	markers := newMarkers(scanner{cmp.Or(g.Policy.Keyword, gating.Keyword), g.Taxonomy}, c.After)
	markers.apply(open)
	result.Notices = append(result.Notices, markers.notices(coverage.Of(finished))...)
	result.AddedIgnores = markers.addedSince(c.Before)
	g.applyDismissals(open)
	result.Violations = g.applyPolicy(open, runs)
	if g.FailOnStale && stale > 0 {
		message := fmt.Sprintf("stale baseline entries: %d, and the limit is 0", stale)
		result.Violations = append(result.Violations, Violation{Key: "stale", Count: stale, Message: message})
	}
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
