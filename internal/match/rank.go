package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/samefind/samefind/internal/parallel"
)

// The least log-odds at which a pair is a candidate.
const (
	weakestLikelyOdds = -3 // just below likelyScore
	weakestModelOdds  = -4 // which may yet be another's rival
)

// firmOdds are the least log-odds of a match whose words have not changed much.
const firmOdds = 1

// A weigher weighs the subjects that are no twins. They are sorted, so that ties fall
// the same way whatever the order of the input.
type weigher struct {
	Input
	olds, news []*subject
}

// A scoredPair is a candidate, by positions among the sorted subjects.
type scoredPair struct {
	old, new int32
	// alone are its log-odds without its rivals, and unvetoed those if no veto capped them.
	alone, unvetoed float32
}

// earlierReports returns a subject for each other report of the earlier findings.
func (w *weigher) earlierReports() (more []*subject) {
	for _, old := range w.olds {
		reports := w.Earlier[int(old.position)]
		for i := range reports {
			more = append(more, new(newSubject(&reports[i], int(old.position))))
		}
	}
	parallel.Each(len(more), func(i int) { more[i].follow(w.Code) })
	inquire(more)
	parallel.Each(len(more), func(i int) { more[i].search(w.Code) })
	return more
}

// appendRanked appends the candidates, the best first.
func (w *weigher) appendRanked(pairs []Pair, index *candidates) []Pair {
	reports := map[int32][]int32{}
	for i := 0; i < len(w.olds) && len(w.Named) > 0; i++ {
		reports[w.olds[i].position] = append(reports[w.olds[i].position], int32(i))
	}
	batches := parallel.Batches(len(w.news), func(scored []scoredPair, j int) []scoredPair {
		var buffer [usualCandidates]int32
		olds := index.appendFor(buffer[:0], w.news[j])
		if named, ok := w.Named[int(w.news[j].position)]; ok {
			olds = append(olds, reports[int32(named)]...)
		}
		return w.appendScored(scored, olds, int32(j))
	})

	rivals := w.findRivals(batches)
	if w.Depth == ToAssign {
		parallel.Each(len(batches), func(b int) {
			batches[b] = slices.DeleteFunc(batches[b], func(p scoredPair) bool { return w.isOutdone(p, rivals) })
		})
	}
	scored := slices.Concat(batches...)
	described, order := make([]Pair, len(scored)), make([]uint64, len(scored))
	parallel.Each(len(scored), func(k int) {
		var odds float32
		described[k], odds = w.describe(scored[k], rivals)
		order[k] = w.rank(scored[k], odds) | uint64(k)
	})
	slices.Sort(order)
	pairs = slices.Grow(pairs, len(order))
	for _, key := range order {
		pairs = append(pairs, described[key&(renamedBit-1)])
	}
	return pairs
}

// isOutdone reports whether a model's pair is no match by itself, and its rivals leave it
// too weak even to be a likely one.
func (w *weigher) isOutdone(p scoredPair, rivals rivals) bool {
	old := w.olds[p.old]
	if p.alone >= 0 || old.Deterministic && w.news[p.new].Deterministic {
		return false
	}
	either, earlier := rivals.of(old.position, p.new)
	return float64(p.unvetoed)+float64(w.Model.Weights[hasRival]*float64(either))+float64(w.Model.Weights[earlierHasRival]*float64(earlier)) < weakestLikelyOdds
}

const renamedBit = 1 << 31

// rank returns a number that is less for a better pair, and leaves the bits below
// renamedBit for its position. Numbers sort far faster than pairs, which may be millions.
//
// Of two like functions, the one that kept its name is the one that stayed.
func (w *weigher) rank(p scoredPair, odds float32) uint64 {
	bits := math.Float32bits(odds) // these grow with its distance from zero
	if odds >= 0 {
		bits = ^bits & math.MaxInt32
	}
	if w.olds[p.old].Symbol != w.news[p.new].Symbol {
		return uint64(bits)<<32 | renamedBit
	}
	return uint64(bits) << 32
}

// appendScored weighs a later subject against earlier ones, and appends the best report of
// each finding that is a candidate, in order.
func (w *weigher) appendScored(scored []scoredPair, olds []int32, j int32) []scoredPair {
	first := len(scored)
	for _, i := range olds {
		p, ok := w.score(i, j)
		if !ok {
			continue
		}
		at := -1
		if len(w.Earlier)+len(w.Named) > 0 { // or else each finding comes up once
			at = slices.IndexFunc(scored[first:], func(q scoredPair) bool { return w.olds[q.old].position == w.olds[i].position })
		}
		if at < 0 {
			scored = append(scored, p)
		} else if p.alone > scored[first+at].alone {
			scored[first+at] = p
		}
	}
	slices.SortFunc(scored[first:], func(a, b scoredPair) int { return cmp.Compare(a.old, b.old) })
	return scored
}

// score weighs a pair, and reports whether it is a candidate.
func (w *weigher) score(i, j int32) (p scoredPair, ok bool) {
	var odds, unvetoed float64
	switch old, now := w.olds[i], w.news[j]; {
	case !old.Deterministic || !now.Deterministic:
		var weighing modelWeighing
		w.weighModel(&weighing, old, now)
		unvetoed = w.Model.sum(&weighing.strength)
		odds = weighing.strength.capped(unvetoed)
		ok = odds >= weakestModelOdds || w.Depth == ToJudge && weighing.placeTells()
	case old.Rule == now.Rule: // a linter never relabels
		odds = weigh(old, now).odds()
		ok = odds >= weakestLikelyOdds
	default:
		return p, false
	}
	return scoredPair{i, j, float32(odds), float32(unvetoed)}, ok || w.Depth == ToExplain
}

func (w *weigher) weighModel(weighing *modelWeighing, old, now *subject) {
	weighing.weigh(old, now)
	if named, ok := w.Named[int(now.position)]; ok && named == int(old.position) {
		weighing.strength[namedByReviewer], weighing.strength[vetoLittleShared] = 1, 0
	}
}

// describe returns a candidate's pair and its final log-odds, given its rivals. Few pairs
// are candidates, so they are weighed again rather than all weighings kept.
func (w *weigher) describe(p scoredPair, rivals rivals) (pair Pair, odds float32) {
	old, now := w.olds[p.old], w.news[p.new]
	pair, odds = Pair{Before: int(old.position), After: int(now.position), Alone: probability(float64(p.alone))}, p.alone
	if old.Deterministic && now.Deterministic {
		weighing := weigh(old, now)
		if pair.Clues = weighing.clues(); w.Depth == ToExplain {
			pair.Detail = weighing.detail()
		}
	} else {
		var weighing modelWeighing
		w.weighModel(&weighing, old, now)
		s := &weighing.strength
		s[hasRival], s[earlierHasRival] = rivals.of(old.position, p.new)
		odds, pair.placeTells = float32(w.Model.odds(s)), weighing.placeTells()
		pair.Reworked = weighing.reworked || !weighing.sameText && odds < firmOdds
		pair.Worse = weighing.worse
		if pair.Clues = w.Model.clues(s); w.Depth == ToExplain {
			pair.Detail = w.Model.detail(*s)
		}
	}
	pair.Score = probability(float64(odds))
	return pair, odds
}
