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
	alikeOpening
	alikeLabels
	withheldLabels
	sameRule
	sameRuleNearby
	sameCode
	alikeCode
	followed
	wrapped
	sameLine
	nearLine
	sameColumn
	alikeContext
	sameSymbol
	sameBody
	sameFile
	wholeFile

	otherText
	otherNames
	otherRule
	rewritten
	otherSymbol
	farLine
	elsewhere
	stranger
	otherFile
	otherInstance
	otherSecret
	contradiction

	prior
	noFile
	noLine
	terse
	withheld
	unread
	clueCount
)

// weights holds what each clue adds to the log-odds of a match, at full strength.
// A linter is precise about place and rule, and a model about neither.
var weights = [clueCount]struct {
	linter, model float64
	phrase        string
}{
	sameText:       {0.5, 2, "the same text"},
	sameClaim:      {2, 8.3, "the same fingerprint from the producer"},
	alikeWords:     {0, 14, "similar words"},
	alikeOpening:   {0, 3, "a similar opening"},
	alikeLabels:    {0, 1, "a similar label"},
	withheldLabels: {0, 3, "a similar label"},
	sameRule:       {0, 0, "the same rule"},
	sameRuleNearby: {0, 1.5, "the same rule"},
	sameCode:       {1, 0, "the same code"},
	alikeCode:      {5, 0, "similar code"},
	followed:       {1.5, 0, "the line that its code became"},
	wrapped:        {8, 0, "a piece of the line that was wrapped"},
	sameLine:       {1.5, 1.5, "the same line"},
	nearLine:       {1.5, 2.6, "a line nearby"},
	sameColumn:     {1.5, 0, "the same spot in the code"},
	alikeContext:   {4, 0, "similar code around it"},
	sameSymbol:     {0.5, 0.1, "the same symbol"},
	sameBody:       {0.5, 0, "a symbol with the same body"},
	sameFile:       {0, 0, "the same file"},
	wholeFile:      {15, 0, "the same file as its subject"},

	otherText:     {-7, 0, "another message"},
	otherNames:    {0, -1.2, "other identifiers"},
	otherRule:     {0, -2, "another rule"},
	rewritten:     {-4, 0, "different code"},
	otherSymbol:   {0, -0.8, "another symbol"},
	farLine:       {-0.5, -2, "a line far away"},
	elsewhere:     {-3, 0, "its code standing elsewhere"},
	stranger:      {-5, 0, "a line that was there before"},
	otherFile:     {0, -4, "another file"},
	otherInstance: {-1, -1, "the look of a second instance"},
	otherSecret:   {-1, -1, "another secret"},
	contradiction: {0, -1, "other advice or other names in the same words"},

	prior:    {-9.8, -7.4, ""},
	noFile:   {0, 3.6, ""},
	noLine:   {0, -0.6, ""},
	terse:    {0, 3.5, ""},
	withheld: {0, 7, ""},
	unread:   {8.8, 0, ""},
}

const (
	// unsureOdds is the least log-odds at which a pair is worth a judge's time.
	unsureOdds = -3
	// vetoedOdds is the most that a pair can have against a veto.
	vetoedOdds = -2
)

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
	for c := otherFile; c < prior; c++ {
		if w.part(c) < 0 {
			return min(sum, vetoedOdds)
		}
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
