package evolution

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Evidence is the set of clues that counted for or against a pair.
type Evidence uint64

// For lists the clues that counted for the pair, such as "the same code".
func (e Evidence) For() []string { return e.phrases(0, firstAgainst) }

// Against lists the clues that counted against it, such as "another rule".
func (e Evidence) Against() []string { return e.phrases(firstAgainst, prior) }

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
