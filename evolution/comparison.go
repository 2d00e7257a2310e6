package evolution

import (
	"slices"
	"sync"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

// A Comparison is a review whose findings have been matched with earlier ones.
// It is the point at which a caller can consult a judge, or read more code,
// before [Comparison.Classify] draws conclusions.
type Comparison struct {
	earlier earlier
	current Observation
	key     string
	// past is nil where two runs are compared and no history is kept.
	past *History
	// Pairs index earlier.records and current.survivors.
	matching Matching
	// judged counts the pairs at the end of matching.Pairs that a judge decided.
	judged int
}

// earlier is the first side of a comparison. Its entries are large and each is
// needed once, so they are made on demand.
type earlier struct {
	ids     []string
	records []fingerprint.Record // the open ones, then the resolved
	open    int
	entry   func(i int) Entry
}

// Compare matches the findings of two reviews. Their code is in c.Before and
// c.After, either of which may be nil.
func Compare(before, after Observation, c code.Change) Comparison {
	ids, origins := make([]string, len(before.groups)), []string{before.key("")}
	var minting sync.WaitGroup
	minting.Go(func() { before.mint(ids, nil) })
	defer minting.Wait()
	entry := func(i int) Entry {
		e := before.entry(i, ids[i], origins)
		e.Previous, e.Current = e.Current, nil
		return e
	}
	side := earlier{ids: ids, records: before.survivors, open: len(ids), entry: entry}
	return Comparison{earlier: side, current: after, key: after.key(origins[0]), matching: side.match(after.survivors, c)}.masked(before.secrets, c)
}

// Follow matches the findings of a review with those of a history. The code at
// the history's head is c.Before, and the review's is c.After; either may be nil.
func Follow(h History, review Observation, c code.Change) Comparison {
	tracked := h.Open()
	side := earlier{open: len(tracked)}
	tracked = append(tracked, h.resolved()...)
	side.ids, side.records = make([]string, len(tracked)), recordsOf(tracked)
	for i := range tracked {
		side.ids[i] = tracked[i].ID
	}
	side.entry = func(i int) Entry { return Entry{Tracked: tracked[i], Finding: tracked[i].Finding()} }
	return Comparison{earlier: side, current: review, key: review.key(h.latest().Key), past: &h, matching: side.match(review.survivors, c)}.masked(nil, c)
}

// match gives the open findings the first choice. A resolved one that took an
// open one's match would leave that one to be called fixed.
func (e earlier) match(current []fingerprint.Record, c code.Change) Matching {
	m := Match(e.records[:e.open], current, c)
	if e.open == len(e.records) {
		return m
	}
	left := unpaired(len(current), m.Pairs, laterOf)
	rest := make([]fingerprint.Record, len(left))
	for i, g := range left {
		rest[i] = current[g]
	}
	// Resolved records stay where they were last seen, which is not in c.Before.
	returned := make(map[int]bool)
	for _, p := range Match(e.records[e.open:], rest, code.Change{After: c.After}).Pairs {
		p.Before, p.After = e.open+p.Before, left[p.After]
		m.Pairs, returned[p.After] = append(m.Pairs, p), true
	}
	m.Unsure = slices.DeleteFunc(m.Unsure, func(p Pair) bool { return returned[p.After] })
	return m
}

func earlierOf(p *Pair) int { return p.Before }
func laterOf(p *Pair) int   { return p.After }

// unpaired returns the positions below n that are on the given side of no pair.
func unpaired(n int, pairs []Pair, side func(*Pair) int) []int {
	paired := make([]bool, n)
	for i := range pairs {
		if at := side(&pairs[i]); at < n {
			paired[at] = true
		}
	}
	var left []int
	for at := range n {
		if !paired[at] {
			left = append(left, at)
		}
	}
	return left
}

// Unsure returns the pairs that a judge could decide. No finding is in two.
func (c Comparison) Unsure() []Doubt {
	var doubts []Doubt
	for _, p := range c.matching.Unsure {
		doubts = append(doubts, Doubt{
			Earlier: c.earlier.entry(p.Before).Finding,
			Current: c.current.findings[c.current.groups[p.After][0]],
			Score:   p.Score,
		})
	}
	return doubts
}

// Judged returns the comparison with a judge's answers taken in: same[i] says
// whether pair i of [Comparison.Unsure] is one finding. A list of any other
// length cannot be lined up with the pairs, and decides nothing.
func (c Comparison) Judged(same []bool) Comparison {
	if len(same) != len(c.matching.Unsure) {
		return c
	}
	asked := c.matching.Unsure
	c.matching = Matching{Pairs: slices.Clip(c.matching.Pairs)}
	for i, p := range asked {
		if same[i] {
			c.matching.Pairs = append(c.matching.Pairs, p)
		} else {
			c.matching.Unsure = append(c.matching.Unsure, p)
		}
	}
	c.judged += len(asked) - len(c.matching.Unsure)
	return c
}

// Unreported returns the records of the open findings that the review did not
// report again. Where their code has left its file, [Facts.Code] should hold the
// files that it may have moved into.
func (c Comparison) Unreported() []fingerprint.Record {
	return c.traceable(c.unreported())
}

func (c Comparison) unreported() []int {
	return unpaired(c.earlier.open, c.matching.Pairs, earlierOf)
}

// traceable returns earlier records as [fate.Trace] must see them: a finding that was
// ever serious is held to the rules for serious findings.
func (c Comparison) traceable(positions []int) []fingerprint.Record {
	records := make([]fingerprint.Record, len(positions))
	for i, at := range positions {
		records[i] = c.earlier.records[at]
		if !records[i].Serious() && c.earlier.entry(at).Serious {
			records[i].Severity = finding.High
		}
	}
	return records
}
