package evolution

import (
	"slices"
	"strings"
	"sync"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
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
	code code.Change

	// Pairs index earlier.records and current.survivors. The candidates are as the
	// judge left them, assigned is what is made of those, and matching describes that.
	candidates match.Candidates
	assigned   match.Matching
	matching   Matching
	// forJudge returns the candidates that a judge may be asked about, which are many more.
	forJudge func() match.Candidates

	judgements   Judgements
	fixedByJudge map[string]bool // by ID
	// absorbed holds, by current problem, the younger findings that merge into its match.
	absorbed map[int][]int
}

// Compare matches the findings of two reviews. Their code is in c.Before and
// c.After, either of which may be nil.
func Compare(before, after Observation, c code.Change) Comparison {
	ids, origins := make([]string, before.groups.Len()), []string{before.key("")}
	var minting sync.WaitGroup
	minting.Go(func() { before.mint(ids, nil) })
	defer minting.Wait()
	if slices.ContainsFunc(after.findings, func(f finding.Finding) bool { return f.Repeats != "" }) {
		minting.Wait() // matching needs the IDs
	}
	entry := func(i int) Entry {
		e := before.entry(i, ids[i], origins)
		e.Previous, e.Current = e.Current, nil
		return e
	}
	side := earlier{ids: ids, records: before.survivors, open: len(ids), unmasked: entry}
	return Comparison{earlier: side, current: after, key: after.key(origins[0]), code: c}.matched().masked(before.secrets, c)
}

// Follow matches the findings of a review with those of a history. The code at
// the history's head is c.Before, and the review's is c.After; either may be nil.
func Follow(h History, review Observation, c code.Change) Comparison {
	tracked := h.Open()
	side := earlier{open: len(tracked), reports: map[int][]fingerprint.Record{}}
	tracked = append(tracked, h.resolved()...)
	side.ids, side.records = make([]string, len(tracked)), recordsOf(tracked)
	for i := range tracked {
		if side.ids[i] = tracked[i].ID; tracked[i].Earlier != nil {
			side.reports[i] = tracked[i].Earlier
		}
	}
	side.unmasked = func(i int) Entry { return Entry{Tracked: tracked[i], Finding: tracked[i].Finding()} }
	return Comparison{earlier: side, current: review, key: review.key(h.latest().Key), past: &h, code: c, judgements: h.Judgements}.matched().masked(nil, c)
}

func (c Comparison) matched() Comparison {
	unmatched := c
	c.forJudge = sync.OnceValue(func() match.Candidates { return unmatched.weigh(match.ToJudge) })
	if c.judgements.depth() == match.ToAssign {
		c.candidates = c.weigh(match.ToAssign)
	}
	c.assign()
	return c
}

// weigh returns the candidates. Those of open findings come first: a resolved one that
// took an open one's match would leave that one to be called fixed.
func (c *Comparison) weigh(depth match.Depth) match.Candidates {
	e, current := &c.earlier, c.current.survivors
	in := match.Input{Before: e.records[:e.open], After: current, Earlier: e.reports, Named: c.named(), Code: opaque.Change(c.code), Depth: depth}
	all := match.Weigh(in)
	if e.open == len(e.records) {
		return all
	}

	// Resolved records stay where they were last seen, which is not in the earlier code.
	resolved := match.Input{
		Before: e.records[e.open:], Earlier: map[int][]fingerprint.Record{}, Named: map[int]int{},
		Code: opaque.Change(code.Change{After: c.code.After}), Depth: depth,
	}
	for at, reports := range e.reports {
		resolved.Earlier[at-e.open] = reports
	}
	left := all.Uncertain(len(current))
	for i, g := range left {
		if named, ok := in.Named[g]; ok {
			resolved.Named[i] = named - e.open
		}
		resolved.After = append(resolved.After, current[g])
	}
	for _, p := range match.Weigh(resolved) {
		p.Before, p.After = e.open+p.Before, left[p.After]
		all = append(all, p)
	}
	return all
}

// named returns, by current problem, the earlier finding that a reviewer says it is.
func (c *Comparison) named() map[int]int {
	var named map[int]int
	var positions map[string]int
	for g := range c.current.survivors {
		for _, at := range c.current.groups.Of(g) {
			id := strings.ToLower(strings.TrimSpace(c.current.findings[at].Repeats))
			if id != "" && named == nil {
				named, positions = map[int]int{}, c.earlier.positions()
			}
			if before, ok := positions[id]; ok {
				named[g] = before
				break
			}
		}
	}
	return named
}

// assign pairs the findings, with all that a judge has said of them.
func (c *Comparison) assign() {
	if c.judgements.depth() == match.ToJudge {
		c.candidates = c.judgedCandidates()
	}
	c.assigned = c.candidates.Assign()
	c.assigned.Unsure = slices.DeleteFunc(c.assigned.Unsure, func(p *match.Pair) bool { return p.Before >= c.earlier.open })
	c.matching = describe(c.assigned, c.earlier.records, c.current.survivors, c.code)
}

// judgedCandidates returns those that a judge may be asked about, as its answers so far leave them.
func (c *Comparison) judgedCandidates() match.Candidates {
	return c.judgements.apply(c.forJudge(), c.earlier.records, c.current.survivors, c.earlier.reports)
}

// unpaired returns the positions below n that are the earlier side of no pair.
func unpaired(n int, pairs []Pair) []int {
	paired := make([]bool, n)
	for i := range pairs {
		if at := pairs[i].Before; at < n {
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

// Unreported returns the records of the open findings that the review did not
// report again. Where their code has left its file, [Facts.Code] should hold the
// files that it may have moved into.
func (c Comparison) Unreported() []fingerprint.Record {
	return c.traceable(c.unreported())
}

func (c Comparison) unreported() []int {
	return unpaired(c.earlier.open, c.reportedPairs())
}

// reportedPairs returns the matches, and one more for each finding that merges into another.
func (c Comparison) reportedPairs() []Pair {
	pairs := slices.Clip(c.matching.Pairs)
	for after, younger := range c.absorbed {
		for _, before := range younger {
			pairs = append(pairs, Pair{Before: before, After: after})
		}
	}
	return pairs
}

// traceable returns earlier records as [fate.Trace] must see them: a finding that was
// ever serious is held to the rules for serious findings.
func (c Comparison) traceable(positions []int) []fingerprint.Record {
	records := make([]fingerprint.Record, len(positions))
	for i, at := range positions {
		records[i] = c.earlier.records[at]
		if !records[i].Serious() && c.earlier.withoutText(at).Serious {
			records[i].Severity = finding.High
		}
	}
	return records
}
