package match

import (
	"cmp"
	"math"
	"slices"
)

// A Detail shows how a pair came by its score.
type Detail struct {
	// Parts are what each clue added to the log-odds, the greatest first.
	Parts []Part
	// Strengths are those of a model's pair.
	Strengths Strengths
}

// A Part is what one clue added to a pair's log-odds.
type Part struct {
	Clue string
	Adds float64
}

// What stands for the clues that only say what is known, and for a veto's cap on the odds.
const (
	startPhrase = "the odds before any clue"
	vetoPhrase  = "a veto"
)

func (m *Model) detail(s Strengths) *Detail {
	d := &Detail{Strengths: s}
	veto := vetoPhrase
	for f, part := range m.parts(&s) {
		d.add(features[f].phrase, part)
		if Feature(f) >= firstModelVeto && s[f] > 0 {
			veto = features[f].phrase
		}
	}
	return d.finish(m.odds(&s), veto)
}

func (w *weighing) detail() *Detail {
	d := new(Detail)
	for c := range clueCount {
		d.add(weights[c].phrase, w.part(c))
	}
	return d.finish(w.odds(), vetoPhrase)
}

func (d *Detail) add(phrase string, adds float64) {
	phrase = cmp.Or(phrase, startPhrase)
	if at := slices.IndexFunc(d.Parts, func(p Part) bool { return p.Clue == phrase }); at >= 0 {
		d.Parts[at].Adds += adds
	} else {
		d.Parts = append(d.Parts, Part{phrase, adds})
	}
}

// finish rounds and sorts the parts. What they do not explain of the odds is a veto's doing.
func (d *Detail) finish(odds float64, veto string) *Detail {
	for _, p := range d.Parts {
		odds -= p.Adds
	}
	d.add(veto, odds)
	for i := range d.Parts {
		d.Parts[i].Adds = math.Round(100*d.Parts[i].Adds) / 100
	}
	d.Parts = slices.DeleteFunc(d.Parts, func(p Part) bool { return p.Adds == 0 })
	slices.SortStableFunc(d.Parts, func(a, b Part) int { return cmp.Compare(b.Adds, a.Adds) })
	return d
}
