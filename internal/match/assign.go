package match

import (
	"cmp"
	"slices"
)

// Scores that decide something.
const (
	// matchScore is the least at which a pair is one finding.
	matchScore = 0.5
	// likelyScore is the least at which a new finding names a likely predecessor.
	likelyScore = 0.05
)

// A Matching pairs earlier findings with later ones. Both lists are in order of After.
type Matching struct {
	// Pairs are one finding each. No finding is in two.
	Pairs []*Pair
	// Unsure joins a later finding that counts as new to its likely predecessor.
	Unsure []*Pair
}

// Assign takes pairs one to one, the best first.
func (all Candidates) Assign() Matching {
	later := 0
	for i := range all {
		later = max(later, all[i].After+1)
	}
	var taken takenSet
	// choose returns the pairs that pass a test, which is put to the best first.
	choose := func(test func(p *Pair) bool) []*Pair {
		var byLater []*Pair
		for i := range all {
			if p := &all[i]; test(p) {
				if byLater == nil {
					byLater = make([]*Pair, later)
				}
				byLater[p.After] = p
			}
		}
		return slices.DeleteFunc(byLater, func(p *Pair) bool { return p == nil })
	}
	m := Matching{Pairs: choose(func(p *Pair) bool { return (p.Judged || p.Score >= matchScore) && taken.take(p) })}
	m.Unsure = choose(func(p *Pair) bool { return p.Score >= likelyScore && taken.take(p) })
	// A model may say twice what it had said once.
	for _, p := range choose(func(p *Pair) bool {
		return p.Clues&ofModel != 0 && (p.Judged || p.Alone >= matchScore) && taken.later.take(p.After)
	}) {
		unsure := *p
		unsure.Score = min(p.Score, matchScore-0.01)
		m.Unsure = append(m.Unsure, &unsure)
	}
	slices.SortFunc(m.Unsure, func(a, b *Pair) int { return cmp.Compare(a.After, b.After) })
	return m
}

// A takenSet notes the findings that are in a pair.
type takenSet struct{ earlier, later positions }

// take notes both findings of a pair, unless either is taken.
func (t *takenSet) take(p *Pair) bool {
	return !t.earlier.has(p.Before) && t.later.take(p.After) && t.earlier.take(p.Before)
}

// positions is a set. The zero value is empty.
type positions []bool

func (set positions) has(at int) bool { return at < len(set) && set[at] }

// take adds a position, and reports whether it was missing.
func (set *positions) take(at int) bool {
	if set.has(at) {
		return false
	}
	*set = append(*set, make([]bool, max(0, at+1-len(*set)))...)
	(*set)[at] = true
	return true
}

// Uncertain returns the positions below n of the later findings that have no twin.
func (all Candidates) Uncertain(n int) (left []int) {
	var twins positions
	for i := range all {
		if all[i].Score == 1 {
			twins.take(all[i].After)
		}
	}
	for at := range n {
		if !twins.has(at) {
			left = append(left, at)
		}
	}
	return left
}
