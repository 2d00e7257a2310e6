package match

import "math"

// A weighing holds the strength of each clue about one pair, from 0 to 1.
type weighing struct {
	strength [clueCount]float32
	linter   bool
}

func (w *weighing) set(c clue, present bool) {
	if present {
		w.strength[c] = 1
	}
}

func (w *weighing) grade(c clue, strength float64) { w.strength[c] = float32(min(max(strength, 0), 1)) }

func (w *weighing) of(c clue) float64 { return float64(w.strength[c]) }

func (w *weighing) part(c clue) float64 {
	weight := weights[c].model
	if w.linter {
		weight = weights[c].linter
	}
	// The conversion stops a compiler from fusing this with the sum, which would
	// round differently from one processor to another.
	return float64(weight * w.of(c))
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

func (w weighing) score() float64 { return math.Floor(100/(1+math.Exp(-w.odds()))) / 100 }

func (w weighing) clues() (e Clues) {
	const worthSaying = 0.5
	for c := range prior {
		if math.Abs(w.part(c)) >= worthSaying {
			e |= 1 << c
		}
	}
	// A clue that another implies goes without saying.
	for _, implies := range [...][2]clue{
		{alikeWords, alikeOpening}, {sameText, alikeWords}, {sameRuleNearby, alikeLabels}, {sameCode, alikeCode},
		{sameLine, nearLine}, {sameLine, sameColumn}, {followed, sameLine},
	} {
		if e&(1<<implies[0]) != 0 {
			e &^= 1 << implies[1]
		}
	}
	return e
}
