package match

import (
	"cmp"
	"math"
	"slices"

	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/wording"
)

// The least log-odds at which a pair is a candidate.
const (
	weakestLinterOdds = -3
	weakestModelOdds  = -4
)

// firmOdds are the least log-odds of a match whose words have not changed much.
const firmOdds = 1

// A weigher weighs the subjects that are no twins. They are sorted, so that ties fall
// the same way whatever the order of the input.
type weigher struct {
	Input
	olds, news []subject
}

// A scoredPair is a candidate, by positions among the sorted subjects.
type scoredPair struct {
	old, new int32
	// odds are its log-odds, and alone those without its rivals.
	odds, alone float32
}

// earlierReports returns a subject for each other report of the findings that have no twin.
func (w *weigher) earlierReports(olds []subject) (more []subject) {
	for i := range olds {
		if len(w.Earlier) == 0 || olds[i].paired {
			continue
		}
		for _, s := range subjectsOf(w.Earlier[i]) {
			s.position = olds[i].position
			more = append(more, s)
		}
	}
	parallel.Each(len(more), func(i int) {
		more[i].follow(w.Code)
		more[i].search(w.Code)
	})
	return more
}

// appendRanked appends the candidates, the best first.
func (w *weigher) appendRanked(pairs []Pair, lexicon *wording.Lexicon) []Pair {
	index, reports := newCandidates(w.olds, lexicon), map[int32][]int32{}
	for i := 0; i < len(w.olds) && len(w.Named) > 0; i++ {
		reports[w.olds[i].position] = append(reports[w.olds[i].position], int32(i))
	}
	byLater := make([][]scoredPair, len(w.news))
	parallel.Each(len(w.news), func(j int) {
		olds := index.of(&w.news[j])
		if named, ok := w.Named[int(w.news[j].position)]; ok {
			olds = append(olds, reports[int32(named)]...)
		}
		byLater[j] = w.score(olds, int32(j))
	})
	scored := slices.Concat(byLater...)

	rivals := w.findRivals(scored)
	described, order := make([]Pair, len(scored)), make([]uint64, len(scored))
	parallel.Each(len(scored), func(k int) {
		described[k] = w.describe(&scored[k], rivals)
		order[k] = w.rank(&scored[k]) | uint64(k)
	})
	slices.Sort(order)
	pairs = slices.Grow(pairs, len(order))
	for _, key := range order {
		pairs = append(pairs, described[key&(renamedBit-1)])
	}
	return pairs
}

const renamedBit = 1 << 31

// rank returns a number that is less for a better pair, and leaves the bits below
// renamedBit for its position. Numbers sort far faster than pairs, which may be millions.
//
// Of two like functions, the one that kept its name is the one that stayed.
func (w *weigher) rank(p *scoredPair) uint64 {
	bits := math.Float32bits(p.odds) // these grow with its distance from zero
	if p.odds >= 0 {
		bits = ^bits & math.MaxInt32
	}
	if w.olds[p.old].Symbol != w.news[p.new].Symbol {
		return uint64(bits)<<32 | renamedBit
	}
	return uint64(bits) << 32
}

// score weighs a later subject against earlier ones, and keeps the best report of each finding, in order.
func (w *weigher) score(olds []int32, j int32) []scoredPair {
	now, scored := &w.news[j], make([]scoredPair, 0, 4*reachInFile)
	for _, i := range olds {
		old := &w.olds[i]
		var odds, weakest float64
		switch {
		case !old.Deterministic || !now.Deterministic:
			weighing := w.weighModel(old, now)
			if odds, weakest = w.Model.odds(&weighing.strength), weakestModelOdds; weighing.placeTells() {
				weakest = odds
			}
		case old.Rule == now.Rule: // a linter never relabels
			odds, weakest = weigh(old, now).odds(), weakestLinterOdds
		default:
			continue
		}
		if odds < weakest && !w.Explain {
			continue
		}
		p := scoredPair{i, j, float32(odds), float32(odds)}
		if at := slices.IndexFunc(scored, func(q scoredPair) bool { return w.olds[q.old].position == old.position }); at < 0 {
			scored = append(scored, p)
		} else if p.odds > scored[at].odds {
			scored[at] = p
		}
	}
	slices.SortFunc(scored, func(a, b scoredPair) int { return cmp.Compare(a.old, b.old) })
	return slices.Clone(scored)
}

func (w *weigher) weighModel(old, now *subject) modelWeighing {
	weighing := weighModel(old, now)
	named, ok := w.Named[int(now.position)]
	if ok && named == int(old.position) {
		weighing.strength[namedByReviewer], weighing.strength[vetoLittleShared] = 1, 0
	}
	return weighing
}

// describe sets a candidate's final odds, given those of its rivals, and returns its pair.
// Few pairs are candidates, so they are weighed again rather than all weighings kept.
func (w *weigher) describe(p *scoredPair, rivals rivals) Pair {
	old, now := &w.olds[p.old], &w.news[p.new]
	pair := Pair{Before: int(old.position), After: int(now.position), Alone: probability(float64(p.alone))}
	if old.Deterministic && now.Deterministic {
		weighing := weigh(old, now)
		if pair.Clues = weighing.clues(); w.Explain {
			pair.Detail = weighing.detail()
		}
	} else {
		weighing := w.weighModel(old, now)
		weighing.strength.weighRivals(rivals.ofLater[p.new].besides(old.position), rivals.ofEarlier[old.position].besides(p.new))
		p.odds, pair.placeTells = float32(w.Model.odds(&weighing.strength)), weighing.placeTells()
		pair.Reworked = weighing.reworked || !weighing.sameText && p.odds < firmOdds
		pair.Worse = weighing.worse
		if pair.Clues = w.Model.clues(&weighing.strength); w.Explain {
			pair.Detail = w.Model.detail(weighing.strength)
		}
	}
	pair.Score = probability(float64(p.odds))
	return pair
}
