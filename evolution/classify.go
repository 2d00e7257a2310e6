package evolution

import (
	"slices"
	"strings"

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
	result := Result{Key: c.key, Head: c.current.head, secrets: c.current.secrets}
	for _, p := range c.matching.Unsure {
		result.Unsure = append(result.Unsure, c.doubt(p.Before, p.After, p.Score))
	}
	facts.statements = subject.NewChange(opaque.Change(facts.Code))
	facts.taken, facts.takenEarlier = linesOf(c.current.survivors), linesOf(c.earlier.records[:c.earlier.open])
	unreported := c.unreported()
	returned, shown := c.returned(facts)
	unreported, places := append(unreported, returned...), append(c.examine(unreported, facts), shown...)
	result.Accepted, result.Rejected = c.checkDispositions(facts)
	c.maskDispositions(&result)
	absences, reports := c.newAbsences(facts, result.Accepted), c.newReports(facts)
	absences.judgedFixed = c.judgedFixed(unreported, facts.Code.After)

	// Entries are large, so it is their places that are sorted.
	type slot struct {
		at      *finding.Location
		id      string
		missing bool
		index   int
	}
	slots := make([]slot, 0, len(reports.ids)+len(unreported))
	for g, id := range reports.ids {
		slots = append(slots, slot{&c.current.survivors[g].Location, id, false, g})
	}
	for i, at := range unreported {
		slots = append(slots, slot{&places[i].Record.Location, c.earlier.ids[at], true, i})
	}
	slices.SortFunc(slots, func(a, b slot) int {
		if order := match.CompareLocations(a.at, b.at); order != 0 {
			return order
		}
		return strings.Compare(a.id, b.id)
	})

	result.Entries = make([]Entry, len(slots))
	parallel.Each(len(slots), func(i int) {
		s, e := slots[i], &result.Entries[i]
		if s.missing {
			*e = c.earlier.entry(unreported[s.index])
			e.Predecessor = &c.earlier.records[unreported[s.index]]
			absences.settle(e, &places[s.index])
			e.moveEarlier(facts)
			e.maskSymbol(facts.Code)
		} else {
			*e = reports.entry(s.index)
		}
		e.InDiff = e.InDiff || facts.inDiff(e.Record.Location)
	})
	if c.past != nil {
		c.dismiss(result, facts)
		result.History = c.remember(result, absences.producers)
	}
	return result
}

// reports makes the entries of the findings that the review holds.
type reports struct {
	*Comparison
	facts   Facts
	origins []string // the review's key, as a list that entries share
	// By current problem:
	ids    []string
	pair   []int        // 1 + its index in matching.Pairs, or 0
	likely map[int]Pair // its likely predecessor
	// reasons lets the many matches that have the same clues share a sentence.
	reasons map[Clues]string
}

func (c *Comparison) newReports(facts Facts) reports {
	n := len(c.current.groups)
	r := reports{
		Comparison: c, facts: facts, origins: []string{c.key},
		ids: make([]string, n), pair: make([]int, n), likely: map[int]Pair{}, reasons: map[Clues]string{},
	}
	for i := range c.matching.Pairs {
		p := &c.matching.Pairs[i]
		r.ids[p.After], r.pair[p.After] = c.earlier.ids[p.Before], i+1
		if r.reasons[p.Clues] == "" && !p.judged {
			r.reasons[p.Clues] = p.Reason()
		}
	}
	for _, p := range c.matching.Unsure {
		r.likely[p.After] = p
	}
	r.ids = c.current.mint(r.ids, c.takenIDs())
	return r
}

// takenIDs returns the IDs that a new finding must not get. One that was merged away
// still names its thread.
func (c *Comparison) takenIDs() []string {
	taken := slices.Clip(c.earlier.ids)
	if c.past != nil {
		for i := range c.past.Findings {
			taken = append(taken, c.past.Findings[i].Merged...)
		}
	}
	return taken
}

func (r *reports) entry(g int) Entry {
	e := r.current.entry(g, r.ids[g], r.origins)
	if r.pair[g] == 0 {
		e.Reason = "no earlier finding matches it"
		if p, ok := r.likely[g]; ok {
			e.Likely, e.Score = r.earlier.ids[p.Before], p.Score
			e.Reason = "it resembles " + e.Likely + ", but not enough to be sure"
		}
		if r.past != nil {
			e.recall(&r.current, nil, r.facts)
			e.describeSubject(&r.current, subject.Subject{}, r.facts)
		}
		return e
	}

	p := r.matching.Pairs[r.pair[g]-1]
	was := r.earlier.entry(p.Before)
	for _, younger := range r.absorbed[g] {
		was.absorb(new(r.earlier.entry(younger).Tracked))
	}
	e.Status = Persisting
	if !was.Open() {
		e.Status = Reopened
	}
	e.Previous, e.Predecessor = was.Previous, &r.earlier.records[p.Before]
	e.Changes, e.Clues, e.Reason = p.Changes, p.Clues, r.reason(r.pair[g]-1)
	var shown evidence
	if r.past != nil {
		// A linter's finding that keeps its grade needs no look at the code.
		if was.isModels() || e.Changes&Regraded != 0 {
			shown = r.examine([]int{p.Before}, r.facts)[0]
		}
		e.holdSeverity(&was.Tracked, &shown)
	}
	e.Score = p.Score
	e.inherit(&was.Tracked, r.key)
	if was.Record.Secret {
		e.treatAsSecret()
	}
	if r.past != nil {
		e.recall(&r.current, &was.Tracked, r.facts)
		e.describeSubject(&r.current, shown.subject, r.facts)
	}
	return e
}

func (r *reports) reason(pair int) string {
	p := r.matching.Pairs[pair]
	if p.judged {
		return p.Reason()
	}
	return r.reasons[p.Clues]
}

// inherit keeps what is true of a finding whichever review reports it.
func (t *Tracked) inherit(was *Tracked, key string) {
	t.Serious, t.InDiff = t.Serious || was.Serious, was.InDiff && was.Open()
	t.Merged = was.Merged
	if !slices.Equal(t.Reporters, was.Reporters) {
		t.Reporters = union(t.Reporters, was.Reporters)
	}
	switch n := len(was.Origins); {
	case slices.Contains(was.Origins, key):
		t.Origins = was.Origins
	case n < maxOrigins:
		t.Origins = slices.Concat(was.Origins, t.Origins)
	default: // the first report and the latest ones
		t.Origins = slices.Concat(was.Origins[:1], was.Origins[n-maxOrigins+2:], t.Origins)
	}
}
