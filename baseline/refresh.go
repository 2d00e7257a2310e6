package baseline

import (
	"slices"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/opaque"
)

// Refresh returns the baseline with new evidence for each entry whose code or message has
// drifted, so that small changes never add up to a lost entry, and says how many those are.
// An entry also learns the category of each run that reports it. Refresh takes a review's
// classification against [Baseline.History].
//
// It accepts nothing: an entry keeps its ID, severity and terms, and one that its finding
// has outgrown is left as it is. So is one whose code only shifted.
func (b Baseline) Refresh(classified []evolution.Entry) (updated Baseline, refreshed int) {
	b.Entries = slices.Clone(b.Entries)
	for was, now := range b.reported(classified) {
		if was == nil || was.outgrown(&now.Record, now.Changes, now.Score) != "" {
			continue
		}
		old, changed := was.record(), was.addCategories(now.Categories)
		if fresh, ok := refresh(old, now.Record); ok && drifted(&old, &fresh) {
			if was.Record = fresh; old.Deterministic && now.Record.Deterministic {
				was.Title = now.Title
			}
			changed = true
		}
		if changed {
			refreshed++
		}
	}
	return b, refreshed
}

// addCategories reports whether any of them is new to the entry.
func (e *Entry) addCategories(names []string) bool {
	all := slices.Concat(e.Categories, names)
	slices.Sort(all)
	had := e.Categories
	e.Categories = slices.Compact(all)
	return len(e.Categories) > len(had)
}

// refresh returns what to store of a finding that has an entry, unless the old record is better.
func refresh(old, now fingerprint.Record) (fresh fingerprint.Record, ok bool) {
	was, is := opaque.Open(&old.Evidence), opaque.Open(&now.Evidence)
	if old.Deterministic && now.Deterministic {
		now.Severity = old.Severity
		return now, !is.Code().Unread() || was.Code().Unread()
	}
	// A model's entry keeps the words that were accepted, and does not follow it to another line.
	const alike = 0.7
	ok = was.Code().Compare(is.Code()).Line >= alike
	old.Location, old.Symbol = now.Location, now.Symbol
	was.SetCode(is.Code())
	return old, ok
}

// drifted reports whether two records differ in more than their line and some of their surroundings.
func drifted(old, now *fingerprint.Record) bool {
	was, is := opaque.Open(&old.Evidence), opaque.Open(&now.Evidence)
	like := was.Code().Compare(is.Code())
	return old.Path != now.Path || old.Rule != now.Rule || was.Message != is.Message ||
		was.Code().SymbolHash() != is.Code().SymbolHash() || was.Code().Flagged() != is.Code().Flagged() ||
		like.Known && like.Above+like.Below < 1
}
