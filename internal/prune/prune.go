// Package prune removes the entries of a baseline whose findings are gone.
package prune

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/coverage"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/opaque"
)

// Gone returns the baseline without the entries whose findings are gone, given the runs of
// a complete review, its classification against its History, and the reviewed code.
//
// A linter's entry goes when it is resolved and its code has changed: otherwise the run may
// only have been partial, or had other settings. Its code is the flagged lines and, if the
// linter shows that it looked at the file, the rest of their symbol. A model may merely have
// skipped a finding, so its entry goes only when the finding is fixed. Either takes a run
// that bears the name of the entry's producer. An entry that no longer applies, as when its
// file is deleted, goes whoever ran. One that several categories report, and not all of them
// ran, goes only when it is fixed.
func Gone(b baseline.Baseline, runs []finding.Run, classified []evolution.Entry, tree *code.Tree) baseline.Baseline {
	type spot struct {
		producer, path, rule string
		line                 int
	}
	reported := map[spot]bool{}
	for i := range classified {
		if e := &classified[i]; e.Status.Reported() && len(e.Reporters) == 1 {
			reported[spot{e.Reporters[0], e.Record.Path, e.Record.Rule, e.Record.Line}] = true
			reported[spot{producer: e.Reporters[0], path: e.Record.Path}] = true
		}
	}
	return without(b, runs, classified, func(e *baseline.Entry) bool {
		sketch, producer := opaque.Open(&e.Record.Evidence).Code(), strings.Join(e.Producers, "")
		at := locate.Change{After: opaque.Tree(tree)}.Locate(e.Record.Location, sketch)
		switch {
		case at.State != locate.Intact && at.State != locate.Renamed:
			return at.State != locate.Unseen
		case at.Sketch.SymbolHash() != sketch.SymbolHash(): // its symbol moved, or this is only a like line
			return !at.Undisturbed || reported[spot{producer, at.Path, e.Record.Rule, at.Line}]
		}
		return !at.Undisturbed && (!sketch.HasCode() || reported[spot{producer: producer, path: at.Path}])
	})
}

// Stale is [Gone] for runs that are known to be full ones. A linter's entry
// goes when it is resolved, even if its code is untouched.
func Stale(b baseline.Baseline, runs []finding.Run, classified []evolution.Entry) baseline.Baseline {
	return without(b, runs, classified, func(*baseline.Entry) bool { return true })
}

// without asks, of each entry that its linter no longer reports, whether that shows it to be gone.
func without(b baseline.Baseline, runs []finding.Run, classified []evolution.Entry, conclusive func(*baseline.Entry) bool) baseline.Baseline {
	ran := map[string]bool{}
	for i := range runs {
		ran[runs[i].Producer] = true
	}
	categories := coverage.Categories(runs)
	didNotRun := func(category string) bool { return !slices.Contains(categories, category) }
	resolved := map[string]evolution.Outcome{}
	for i := range classified {
		if e := &classified[i]; !e.Open() {
			resolved[e.ID] = e.Outcome
		}
	}
	b.Entries = slices.DeleteFunc(slices.Clone(b.Entries), func(e baseline.Entry) bool {
		outcome, ok := resolved[e.ID]
		vouched := len(e.Producers) == 0 || slices.ContainsFunc(e.Producers, func(name string) bool { return ran[name] })
		switch {
		case outcome == evolution.NoLongerApplicable:
			return true
		case !ok || !vouched:
			return false
		case e.Record.Deterministic && len(e.Producers) <= 1 && !slices.ContainsFunc(e.Categories, didNotRun):
			return conclusive(&e)
		}
		return outcome == evolution.Fixed
	})
	return b
}
