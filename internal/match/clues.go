package match

import (
	"math/bits"
	"slices"
	"strings"
)

// Clues is the set of those that counted for or against a pair.
type Clues uint64

const (
	// ofModel marks a set whose bits stand for a model's features, and not a linter's clues.
	ofModel Clues = 1 << 63
	// worthSaying is the least that a clue must add to the log-odds to be given as a reason.
	worthSaying = 0.5
	// vetoedOdds is the most log-odds that a pair can have against a veto.
	vetoedOdds = -2
)

// For lists the clues that counted for the pair, such as "the same code".
func (set Clues) For() []string { return set.phrases(false) }

// Against lists the clues that counted against it, such as "another rule".
func (set Clues) Against() []string { return set.phrases(true) }

func (set Clues) phrases(against bool) []string {
	phrases := []string{}
	for rest := uint64(set &^ ofModel); rest != 0; rest &= rest - 1 {
		if phrase, negative := set.describe(bits.TrailingZeros64(rest)); negative == against && !slices.Contains(phrases, phrase) {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

func (set Clues) describe(bit int) (phrase string, against bool) {
	if set&ofModel != 0 {
		return features[bit].phrase, fitted.weight(Feature(bit)) < 0
	}
	return weights[bit].phrase, clue(bit) >= firstAgainst
}

// String lists the clues in one phrase.
func (set Clues) String() string {
	text := enumerate(set.For())
	if against := set.Against(); len(against) > 0 {
		text += ", despite " + enumerate(against)
	}
	return text
}

func enumerate(phrases []string) string {
	last := len(phrases) - 1
	if last < 1 {
		return strings.Join(phrases, "")
	}
	return strings.Join(phrases[:last], ", ") + " and " + phrases[last]
}
