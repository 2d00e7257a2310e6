package evolution

import (
	"slices"

	"github.com/samefind/samefind/internal/subject"
)

// reports makes the entries of the findings that the review holds.
type reports struct {
	*Comparison
	facts Facts
	// Lists that entries share: the review's key, and the keys of two runs that are compared.
	origins, bothOrigins []string
	// By current problem:
	ids    []string
	pair   []int32      // 1 + its index in matching.Pairs, or 0
	likely map[int]Pair // its likely predecessor
	// reasons lets the many matches that have the same clues share a sentence.
	reasons map[Clues]string
}

func (c *Comparison) newReports(facts Facts) *reports {
	n := c.current.groups.Len()
	r := &reports{
		Comparison: c, facts: facts, origins: []string{c.key},
		ids: make([]string, n), pair: make([]int32, n), likely: map[int]Pair{}, reasons: map[Clues]string{},
	}
	if c.past == nil && c.earlier.open > 0 {
		r.bothOrigins = slices.Clip(originsAfter(c.earlier.withoutText(0).Origins, c.key))
	}
	for i := range c.matching.Pairs {
		p := &c.matching.Pairs[i]
		r.ids[p.After], r.pair[p.After] = c.earlier.ids[p.Before], int32(i+1)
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

// describe makes the entry of a current problem.
func (r *reports) describe(e *Entry, g int) {
	*e = r.current.entry(g, r.ids[g], r.origins)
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
		return
	}

	p := r.matching.Pairs[r.pair[g]-1]
	was := r.earlier.withoutText(p.Before)
	for _, younger := range r.absorbed[g] {
		was.absorb(new(r.earlier.withoutText(younger).Tracked))
	}
	e.Status = Persisting
	if !was.Open() {
		e.Status = Reopened
	}
	e.Previous, e.Predecessor = was.Previous, &r.earlier.records[p.Before]
	e.Changes, e.Clues, e.Reason = p.Changes, p.Clues, r.reason(p)
	var shown evidence
	if r.past != nil {
		// A linter's finding that keeps its grade needs no look at the code.
		if was.isModels() || e.Changes&Regraded != 0 {
			shown = r.examine([]int{p.Before}, r.facts)[0]
		}
		e.holdSeverity(&was.Tracked, &shown)
	}
	e.Score = p.Score
	e.inherit(&was.Tracked)
	if e.Origins = r.bothOrigins; r.past != nil {
		e.Origins = originsAfter(was.Origins, r.key)
	}
	if was.Record.Secret {
		e.treatAsSecret()
	}
	if r.past != nil {
		e.recall(&r.current, &was.Tracked, r.facts)
		e.describeSubject(&r.current, shown.subject, r.facts)
	}
}

func (r *reports) reason(p Pair) string {
	if p.judged {
		return p.Reason()
	}
	return r.reasons[p.Clues]
}

// inherit keeps what is true of a finding whichever review reports it.
func (t *Tracked) inherit(was *Tracked) {
	t.Serious, t.InDiff = t.Serious || was.Serious, was.InDiff && was.Open()
	t.Merged = was.Merged
	if !slices.Equal(t.Reporters, was.Reporters) {
		t.Reporters = union(t.Reporters, was.Reporters)
	}
}

// originsAfter returns the keys of the reviews that reported a finding, once one more has.
func originsAfter(origins []string, key string) []string {
	switch n := len(origins); {
	case slices.Contains(origins, key):
		return origins
	case n < maxOrigins:
		return slices.Concat(origins, []string{key})
	default: // the first report and the latest ones
		return slices.Concat(origins[:1], origins[n-maxOrigins+2:], []string{key})
	}
}
