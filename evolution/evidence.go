package evolution

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"
)

// A clue is one kind of evidence for or against two findings being the same.
type clue uint8

const (
	sameText clue = iota
	sameClaim
	alikeWords
	alikeNames
	alikeLabels
	sameRule
	sameCode
	alikeCode
	followed
	sameLine
	nearLine
	sameColumn
	alikeContext
	sameSymbol
	sameBody
	sameFile

	otherText
	otherNames
	otherRule
	otherCode
	otherSymbol
	otherFile
	farLine
	elsewhere
	stranger
	contradiction

	prior
	unplaced
	noLine
	unread
	clueCount
)

// weights holds what each clue adds to the log-odds of a match, at full strength.
// A linter is precise about place and rule, and a model about neither.
var weights = [clueCount]struct {
	linter, model float64
	phrase        string
}{
	sameText:     {0, 3, "the same text"},
	sameClaim:    {2, 5, "the same fingerprint from the producer"},
	alikeWords:   {0, 12, "similar words"},
	alikeNames:   {0, 1, "the same identifiers"},
	alikeLabels:  {0, 1, "a similar label"},
	sameRule:     {0, 1, "the same rule"},
	sameCode:     {2, 0.5, "the same code"},
	alikeCode:    {5, 0, "similar code"},
	followed:     {3, 0, "the line that its code became"},
	sameLine:     {2, 1.5, "the same line"},
	nearLine:     {0.5, 1.5, "a line nearby"},
	sameColumn:   {3, 0, "the same spot in the code"},
	alikeContext: {3, 0, "similar code around it"},
	sameSymbol:   {1, 0.5, "the same symbol"},
	sameBody:     {1, 0, "a symbol with the same body"},
	sameFile:     {0.5, 0, "the same file"},

	otherText:     {-6, 0, "another message"},
	otherNames:    {0, -0.5, "other identifiers"},
	otherRule:     {-30, -1, "another rule"},
	otherCode:     {-30, -30, "another secret"},
	otherSymbol:   {0, -1, "another symbol"},
	otherFile:     {0, -10, "another file"},
	farLine:       {0, -2, "a line far away"},
	elsewhere:     {-6, 0, "its code stands elsewhere"},
	stranger:      {-3, 0, "a line that was there before"},
	contradiction: {0, -30, "other advice or other names in the same words"},

	prior:    {-6, -3.5, ""},
	unplaced: {0, 0.5, ""},
	noLine:   {0, 0, ""},
	unread:   {5, 0, ""},
}

// unsureOdds is the least log-odds at which a pair is worth a judge's time.
const unsureOdds = -2.5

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

func (w *weighing) part(c clue) float64 {
	weight := weights[c].model
	if w.linter {
		weight = weights[c].linter
	}
	// The conversion stops a compiler from fusing this with the sum, which would
	// round differently from one processor to another.
	return float64(weight * float64(w.strength[c]))
}

func (w weighing) odds() (sum float64) {
	for c := range clueCount {
		sum += w.part(c)
	}
	return sum
}

func (w weighing) score() float64 { return math.Floor(100/(1+math.Exp(-w.odds()))) / 100 }

func (w weighing) evidence() (e Evidence) {
	const worthSaying = 0.5
	for c := range prior {
		if math.Abs(w.part(c)) >= worthSaying {
			e |= 1 << c
		}
	}
	return e
}

// Evidence is the set of clues that counted for or against a pair.
type Evidence uint64

// For lists the clues that counted for the pair, such as "the same code".
func (e Evidence) For() []string { return e.phrases(0, otherText) }

// Against lists the clues that counted against it, such as "another rule".
func (e Evidence) Against() []string { return e.phrases(otherText, prior) }

func (e Evidence) phrases(from, end clue) []string {
	phrases := []string{}
	for c := from; c < end; c++ {
		if e&(1<<c) != 0 {
			phrases = append(phrases, weights[c].phrase)
		}
	}
	return phrases
}

// String lists the clues in one phrase.
func (e Evidence) String() string {
	text := enumerate(e.For())
	if against := e.Against(); len(against) > 0 {
		text += ", despite " + enumerate(against)
	}
	return text
}

// MarshalJSON writes {"for": [...], "against": [...]}.
func (e Evidence) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		For     []string `json:"for"`
		Against []string `json:"against,omitempty"`
	}{e.For(), e.Against()})
}

// Reason says in a sentence why the two records are, or may be, one finding.
func (p Pair) Reason() string {
	if p.Score < 0.5 {
		return fmt.Sprint("perhaps the same: it has ", p.Evidence)
	}
	return "it has " + p.Evidence.String()
}

func enumerate(phrases []string) string {
	last := len(phrases) - 1
	if last < 1 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}
