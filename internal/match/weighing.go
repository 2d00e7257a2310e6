package match

import "math"

// A weighing holds the strength of each clue about two findings of a linter, from 0 to 1.
type weighing struct {
	strength [clueCount]float32
}

func (w *weighing) set(c clue, present bool) {
	if present {
		w.strength[c] = 1
	}
}

func (w *weighing) grade(c clue, strength float64) { w.strength[c] = float32(clamp(strength)) }

func (w *weighing) of(c clue) float64 { return float64(w.strength[c]) }

func (w *weighing) part(c clue) float64 {
	// The conversion stops a compiler from fusing this with the sum, which would
	// round differently from one processor to another.
	return float64(weights[c].weight * w.of(c))
}

func (w weighing) odds() (sum float64) {
	for c := range clueCount {
		sum += w.part(c)
	}
	for c := firstVeto; c < prior; c++ {
		if w.part(c) < 0 {
			return min(sum, vetoedOdds)
		}
	}
	return sum
}

func (w weighing) clues() (e Clues) {
	for c := range prior {
		if math.Abs(w.part(c)) >= worthSaying {
			e |= 1 << c
		}
	}
	// A clue that another implies goes without saying.
	for _, implies := range [...][2]clue{
		{sameCode, alikeCode}, {sameLine, nearLine}, {sameLine, sameColumn}, {followed, sameLine},
	} {
		if e&(1<<implies[0]) != 0 {
			e &^= 1 << implies[1]
		}
	}
	return e
}
