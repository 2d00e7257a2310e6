package baseline

import (
	"cmp"
	"iter"
	"slices"

	"github.com/samefind/samefind/evolution"
)

// History returns the entries as the open findings of a history, so that a
// review can be classified against them.
func (b Baseline) History() evolution.History {
	tracked := make([]evolution.Tracked, len(b.Entries))
	for i := range b.Entries {
		e := &b.Entries[i]
		tracked[i] = evolution.Tracked{ID: e.ID, Status: evolution.Persisting, Title: e.Title, Record: e.record(), Reporters: e.Producers, Categories: e.Categories}
	}
	return evolution.History{Findings: tracked}
}

// Accept returns the baseline with an entry for each reported finding that has
// none, given a review's classification against [Baseline.History], and says how many
// findings it accepted.
//
// An entry that its finding has outgrown, as [Baseline.Apply] describes, is taken afresh.
// One that has expired stays so, unless the terms set another expiry. All others are left
// as they are.
func (b Baseline) Accept(classified []evolution.Entry, terms Terms, today Date) (updated Baseline, accepted int) {
	b.Entries = slices.Clone(b.Entries)
	added := make([]Entry, 0, max(0, len(classified)-len(b.Entries)))
	for was, now := range b.reported(classified) {
		entry := Entry{ID: now.ID, Record: now.Record, Title: now.Title, Producers: now.Reporters, Categories: now.Categories, Terms: terms}
		if was == nil {
			added = append(added, entry)
		} else if was.outgrown(&now.Record, now.Changes, now.Score) != "" || was.expired(today) && !terms.Expires.IsZero() {
			entry.Terms = Terms{Reason: cmp.Or(terms.Reason, was.Reason), Expires: cmp.Or(terms.Expires, was.Expires)}
			entry.addCategories(was.Categories)
			*was = entry
			accepted++
		}
	}
	b.Entries = append(b.Entries, added...)
	return b, accepted + len(added)
}

// reported yields each finding that the review holds, after its entry, which is nil if it has none.
func (b Baseline) reported(classified []evolution.Entry) iter.Seq2[*Entry, *evolution.Entry] {
	return func(yield func(*Entry, *evolution.Entry) bool) {
		byID := make(map[string]*Entry, len(b.Entries))
		for i := range b.Entries {
			byID[b.Entries[i].ID] = &b.Entries[i]
		}
		for i := range classified {
			if now := &classified[i]; now.Status.Reported() && !yield(byID[now.ID], now) {
				return
			}
		}
	}
}
