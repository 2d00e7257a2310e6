package match

import (
	"slices"

	"github.com/samefind/samefind/internal/parallel"
)

// rivals holds the best candidates of each finding. One whose other finding has a better
// candidate still is no rival: that finding is accounted for.
type rivals struct{ ofLater, ofEarlier []bestTwo }

// of returns how likely the best other pair is that either finding of a pair is in, and
// the best that the earlier one is in.
func (r rivals) of(earlier, later int32) (either, ofEarlier float32) {
	ofEarlier = r.ofEarlier[earlier].besides(later)
	return max(ofEarlier, r.ofLater[later].besides(earlier)), ofEarlier
}

func (w *weigher) findRivals(batches [][]scoredPair) rivals {
	if !slices.ContainsFunc(w.olds, isModels) && !slices.ContainsFunc(w.news, isModels) {
		return rivals{} // Only a model's pairs lose to theirs.
	}
	each := func(visit func(earlier, later int32, lead float32)) {
		for _, batch := range batches {
			for _, p := range batch {
				visit(w.olds[p.old].position, p.new, p.alone-weakestModelOdds)
			}
		}
	}
	all := rivals{make([]bestTwo, len(w.news)), make([]bestTwo, len(w.Before))}
	each(func(earlier, later int32, lead float32) {
		all.ofLater[later].add(earlier, lead)
		all.ofEarlier[earlier].add(later, lead)
	})
	free := rivals{make([]bestTwo, len(w.news)), make([]bestTwo, len(w.Before))}
	each(func(earlier, later int32, lead float32) {
		if all.ofEarlier[earlier].besides(later) <= lead+margin {
			free.ofLater[later].add(earlier, lead)
		}
		if all.ofLater[later].besides(earlier) <= lead+margin {
			free.ofEarlier[earlier].add(later, lead)
		}
	})
	for _, side := range [...][]bestTwo{free.ofLater, free.ofEarlier} {
		parallel.Each(len(side), func(i int) { side[i].first, side[i].second = chanceOf(side[i].first), chanceOf(side[i].second) })
	}
	return free
}

// margin is by how much more log-odds a better candidate accounts for a finding.
const margin = 1

// bestTwo keeps the two best candidates of one finding. While they are sought, each is its
// lead in log-odds over the weakest; then it is its probability. Either way, 0 is none.
type bestTwo struct {
	first, second float32
	with          int32 // the other finding of the first
}

func chanceOf(lead float32) float32 {
	if lead == 0 {
		return 0
	}
	return float32(probability(float64(lead + weakestModelOdds)))
}

func (b *bestTwo) add(with int32, lead float32) {
	if lead > b.first {
		*b = bestTwo{lead, b.first, with}
	} else {
		b.second = max(b.second, lead)
	}
}

// besides returns the best candidate with any other finding than one.
func (b *bestTwo) besides(with int32) float32 {
	if with == b.with {
		return b.second
	}
	return b.first
}
