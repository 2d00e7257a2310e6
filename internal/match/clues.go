package match

import (
	"strings"
)

// Clues is the set of those that counted for or against a pair.
type Clues uint64

// For lists the clues that counted for the pair, such as "the same code".
func (set Clues) For() []string { return set.phrases(0, firstAgainst) }

// Against lists the clues that counted against it, such as "another rule".
func (set Clues) Against() []string { return set.phrases(firstAgainst, prior) }

func (set Clues) phrases(from, end clue) []string {
	phrases := []string{}
	for c := from; c < end; c++ {
		if set&(1<<c) != 0 {
			phrases = append(phrases, weights[c].phrase)
		}
	}
	return phrases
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
