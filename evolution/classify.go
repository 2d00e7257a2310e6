package evolution

import (
	"strings"
	"sync"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/subject"
)

// Classify gives each finding its status.
//
// A current finding is persisting if it matches an open one, reopened if it
// matches a resolved one, and otherwise new. For an open finding that was not
// reported again, the first of these that applies decides:
//
//  1. An accepted disposition names it: resolved, with that outcome.
//  2. Its file was deleted, or has left the diff: resolved, no longer applicable.
//  3. No reporter of it ran, one did not finish, or none covered it: unresolved.
//  4. Its reporters are deterministic: resolved; fixed if its code changed.
//  5. A person resolved its thread: resolved.
//  6. A judge quotes its fix, or the code shows one, as docs/fixes.md defines it,
//     and no judge denies that: resolved, fixed.
//  7. The head is the one at which it was last reported: unresolved.
//  8. Omission is trusted: resolved.
//  9. It is serious: unresolved.
//  10. Its symbol is unchanged, or a judge says that it is not fixed: unresolved,
//     until it lapses at the third miss.
//  11. Otherwise code near it changed, or there is none to check: resolved.
//
// The outcome is unknown where none is named, and the likely predecessor of a
// new finding is never called fixed. A finding that a change closed is unresolved
// again once that change is undone. While its statement does what it did, a finding
// of a history keeps the highest severity at which it was reported.
func (c Comparison) Classify(facts Facts) Result {
	facts = c.completed(facts)
	listing := c.list(facts)
	result := listing.Rest
	result.Entries = make([]Entry, listing.Len)
	parallel.Each(listing.Len, func(i int) { result.Entries[i] = listing.Entry(i) })
	if c.past != nil {
		c.dismiss(result, facts)
		result.History = c.remember(result)
	}
	return result
}

// completed returns the facts with what follows from them.
func (c Comparison) completed(facts Facts) Facts {
	facts.statements = subject.NewChange(opaque.Change(facts.Code))
	facts.taken, facts.takenEarlier = linesOf(c.current.survivors), linesOf(c.earlier.records[:c.earlier.open])
	return facts
}

// list decides all but the history, and what a history's dismissals do.
func (c Comparison) list(facts Facts) Listing {
	rest := Result{Key: c.key, Head: c.current.head, secrets: c.current.secrets}
	rest.Unsure = parallel.Collect(len(c.matching.Unsure), func(doubts []Doubt, i int) []Doubt {
		p := &c.matching.Unsure[i]
		return append(doubts, c.doubt(p.Before, p.After, p.Score))
	})
	var reports *reports
	var minting sync.WaitGroup
	minting.Go(func() { reports = c.newReports(facts) })
	unreported := c.unreported()
	returned, shown := c.returned(facts)
	unreported, places := append(unreported, returned...), append(c.examine(unreported, facts), shown...)
	rest.Accepted, rest.Rejected = c.checkDispositions(facts)
	c.maskDispositions(&rest)
	absences := c.newAbsences(facts, rest.Accepted)
	absences.judgedFixed = c.judgedFixed(unreported, facts.Code.After)
	minting.Wait()

	// The current problems are numbered first, and the unreported findings after them.
	reported := len(reports.ids)
	placeOf := func(n int) (*finding.Location, *string) {
		if n < reported {
			return &c.current.survivors[n].Location, &reports.ids[n]
		}
		return &places[n-reported].Record.Location, &c.earlier.ids[unreported[n-reported]]
	}
	order := match.SortByFile(reported+len(unreported), func(n int) string { at, _ := placeOf(n); return at.Path }, func(m, n int) int {
		a, idA := placeOf(m)
		b, idB := placeOf(n)
		if order := match.CompareLocations(a, b); order != 0 {
			return order
		}
		return strings.Compare(*idA, *idB)
	})
	return Listing{Rest: rest, Len: len(order), Entry: func(i int) (e Entry) {
		if n := order[i] - reported; n < 0 {
			reports.describe(&e, order[i])
		} else {
			e = c.earlier.entry(unreported[n])
			e.Predecessor = &c.earlier.records[unreported[n]]
			absences.settle(&e, places[n])
			e.moveEarlier(facts)
			e.maskSymbol(facts.Code)
		}
		e.InDiff = e.InDiff || facts.inDiff(e.Record.Location)
		return e
	}}
}
