package baseline

import (
	"cmp"
	"slices"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
)

// History returns the entries as the open findings of a history, so that a
// review can be classified against them.
func (b Baseline) History() evolution.History {
	tracked := make([]evolution.Tracked, len(b.Entries))
	for i := range b.Entries {
		e := &b.Entries[i]
		tracked[i] = evolution.Tracked{ID: e.ID, Status: evolution.Persisting, Title: e.Title, Record: e.Record, Reporters: e.Producers}
	}
	return evolution.History{Findings: tracked}
}

// Prune returns the baseline without the entries whose findings are gone, given
// the runs of a complete review and its classification against [Baseline.History].
//
// A linter's entry goes when it is resolved. A model may merely have skipped a
// finding, so its entry goes only when the finding is fixed. Either takes a run
// that bears the name of the entry's producer. An entry that no longer applies,
// as when its file is deleted, goes whoever ran.
func (b Baseline) Prune(runs []finding.Run, classified []evolution.Entry) Baseline {
	ran := map[string]bool{}
	for i := range runs {
		ran[runs[i].Producer] = true
	}
	gone := map[string]bool{}
	for i := range classified {
		e := &classified[i]
		if e.Open() {
			continue
		}
		linter := e.Record.Deterministic && len(e.Reporters) <= 1
		vouched := len(e.Reporters) == 0 || slices.ContainsFunc(e.Reporters, func(name string) bool { return ran[name] })
		gone[e.ID] = e.Outcome == evolution.NoLongerApplicable || vouched && (linter || e.Outcome == evolution.Fixed)
	}
	b.Entries = slices.DeleteFunc(slices.Clone(b.Entries), func(e Entry) bool { return gone[e.ID] })
	return b
}

// Accept returns the baseline with an entry for each reported finding that has
// none, given the same classification as [Baseline.Prune], and says how many
// findings it accepted.
//
// An entry whose finding has become too severe for it, or whose secret has changed, is
// taken afresh. One that has expired stays so, unless the terms set another expiry. All others are left
// as they are.
func (b Baseline) Accept(classified []evolution.Entry, terms Terms, today Date) (updated Baseline, accepted int) {
	b.Entries = slices.Clone(b.Entries)
	index := make(map[string]int, len(b.Entries))
	for i := range b.Entries {
		index[b.Entries[i].ID] = i
	}
	for i := range classified {
		now := &classified[i]
		if !now.Status.Reported() {
			continue
		}
		entry := Entry{ID: now.ID, Record: now.Record, Title: now.Title, Producers: now.Reporters, Terms: terms}
		if at, ok := index[now.ID]; !ok {
			b.Entries = append(b.Entries, entry)
			accepted++
		} else if was := &b.Entries[at]; was.outgrownBy(&now.Record) || was.isOfAnotherSecret(&now.Record) || was.Expired(today) && !terms.Expires.IsZero() {
			entry.Terms = Terms{Reason: cmp.Or(terms.Reason, was.Reason), Expires: cmp.Or(terms.Expires, was.Expires)}
			*was = entry
			accepted++
		}
	}
	return b, accepted
}
