package match

import "math"

// rivals holds the best candidates of each finding. One whose other finding has a better
// candidate still is no rival: that finding is accounted for.
type rivals struct{ ofLater, ofEarlier []bestTwo }

func (w *weigher) findRivals(scored []scoredPair) rivals {
	all := rivals{make([]bestTwo, len(w.news)), make([]bestTwo, len(w.Before))}
	for _, p := range scored {
		earlier := w.olds[p.old].position
		all.ofLater[p.new].add(earlier, p.alone)
		all.ofEarlier[earlier].add(p.new, p.alone)
	}
	free := rivals{make([]bestTwo, len(w.news)), make([]bestTwo, len(w.Before))}
	for _, p := range scored {
		earlier := w.olds[p.old].position
		if all.ofEarlier[earlier].besides(p.new) <= p.alone+margin {
			free.ofLater[p.new].add(earlier, p.alone)
		}
		if all.ofLater[p.new].besides(earlier) <= p.alone+margin {
			free.ofEarlier[earlier].add(p.new, p.alone)
		}
	}
	return free
}

// margin is by how much more log-odds a better candidate accounts for a finding.
const margin = 1

// bestTwo keeps the two best candidates of one finding. Their log-odds are held above
// the weakest, so that the zero value is empty.
type bestTwo struct {
	first, second float32
	with          int32 // the other finding of the first
}

func (b *bestTwo) add(with int32, odds float32) {
	if above := odds - weakestModelOdds; above > b.first {
		*b = bestTwo{above, b.first, with}
	} else {
		b.second = max(b.second, above)
	}
}

// besides returns the greatest log-odds of a candidate with any other finding than one.
func (b bestTwo) besides(with int32) float32 {
	if with == b.with {
		b.first = b.second
	}
	if b.first == 0 {
		return float32(math.Inf(-1))
	}
	return b.first + weakestModelOdds
}
