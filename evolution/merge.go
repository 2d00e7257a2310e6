package evolution

import (
	"slices"

	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
)

// Merge returns the comparison with each two findings of the history that the review
// shows to be one made one, and reports whether there are any. The older keeps its ID.
//
// That takes a report that is a sure match for both, and a judge's word if they stand
// apart or some review reported both: one that says two things usually means two. A finding that is
// dismissed, or for which waived is true, is never merged, so that a waiver covers only
// what it was given for.
func (c Comparison) Merge(waived func(id string) bool) (Comparison, bool) {
	if c.past == nil || c.outdated() {
		return c, false
	}
	duplicates := c.candidates.Duplicates(c.assigned)
	if len(duplicates) == 0 {
		return c, false
	}
	c.matching.Pairs, c.absorbed = slices.Clone(c.matching.Pairs), map[int][]int{}
	mayMerge := func(t *Tracked) bool {
		return t.Open() && len(t.Dismissals) == 0 && !t.Record.Deterministic && (waived == nil || !waived(t.ID))
	}
	for _, d := range duplicates {
		at, _ := slices.BinarySearchFunc(c.matching.Pairs, d.After, func(p Pair, after int) int { return p.After - after })
		p, matched := &c.matching.Pairs[at], c.assigned.Pairs[at]
		a, b := c.earlier.withoutText(p.Before), c.earlier.withoutText(d.Before)
		proven := d.Judged && matched.Judged || c.mayBeOne(p.Before, d.Before) && onePlace(&a.Record, &b.Record) && matched.Alone >= match.DuplicateScore && !matched.Reworked
		if !proven || !mayMerge(&a.Tracked) || !mayMerge(&b.Tracked) {
			continue
		}
		younger := d.Before
		if c.past.age(&b.Tracked) > c.past.age(&a.Tracked) {
			younger, p.Before = p.Before, d.Before
			p.Changes = changesOf(&b.Record, &c.current.survivors[p.After])
		}
		c.absorbed[p.After] = append(c.absorbed[p.After], younger)
	}
	return c, len(c.absorbed) > 0
}

// mayBeOne reports whether two open findings of a history were never told apart, by a
// review that reported both or by a judge.
func (c Comparison) mayBeOne(i, j int) bool {
	if c.past == nil || max(i, j) >= c.earlier.open {
		return false
	}
	a, b := c.earlier.withoutText(i), c.earlier.withoutText(j)
	if len(a.Origins) == 0 || slices.ContainsFunc(a.Origins, func(key string) bool { return slices.Contains(b.Origins, key) }) {
		return false
	}
	for _, x := range append([]fingerprint.Record{a.Record}, a.Earlier...) {
		for _, y := range append([]fingerprint.Record{b.Record}, b.Earlier...) {
			if c.judgements.byKey[pairKey(&x, &y)] == otherFinding {
				return false
			}
		}
	}
	return true
}

// onePlace reports whether two records of one revision can hardly be two instances of a
// problem: they are on one line, or on lines of unlike code that a model might confuse.
func onePlace(a, b *fingerprint.Record) bool {
	const reach, copied = 3, 0.5
	apart := max(a.Line-b.LastLine(), b.Line-a.LastLine())
	like := opaque.Open(&a.Evidence).Code().Compare(opaque.Open(&b.Evidence).Code())
	return a.Path == b.Path && (apart <= 0 || apart <= reach && a.Symbol == b.Symbol && like.Line < copied)
}

// age counts the reviews since a finding was first reported.
func (h History) age(t *Tracked) int {
	return len(h.Reviews) - slices.IndexFunc(h.Reviews, func(s Stamp) bool { return len(t.Origins) > 0 && s.Key == t.Origins[0] })
}

// absorb takes in a younger finding that proved to be this one.
func (t *Tracked) absorb(younger *Tracked) {
	t.Merged = union(t.Merged, younger.Merged, []string{younger.ID})
	t.Reporters, t.Serious, t.InDiff = union(t.Reporters, younger.Reporters), t.Serious || younger.Serious, t.InDiff || younger.InDiff
	t.Earlier = slices.Concat([]fingerprint.Record{younger.Record}, t.Earlier, younger.Earlier)
	if gating.Severity(younger.Record.Severity) > gating.Severity(t.Record.Severity) {
		t.Record.Severity = younger.Record.Severity
	}
	t.Record.Secret = t.Record.Secret || younger.Record.Secret
}
