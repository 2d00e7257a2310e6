package evolution

import (
	"encoding/json"
	"strings"

	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/opaque"
)

// Changes is the set of ways in which a finding differs from its predecessor.
type Changes uint8

// The ways in which a finding can change.
const (
	Reworded   Changes = 1 << iota // its title or body
	Regraded                       // its severity
	Relabelled                     // its rule
	Moved                          // its file or line
	Renamed                        // its symbol
	// Reworked marks a model's finding whose words or flagged code changed so much that
	// it may be another problem, such as one that a bad fix brought in.
	Reworked
	// Worsened marks a linter's metric that is further from its limit, and a model's finding
	// that is graded higher in mostly other words, as a worse bug on its line would be.
	Worsened
	// NewInputs marks a serious finding whose flagged statement uses names that it did not.
	NewInputs
)

func changesOf(old, now *fingerprint.Record) (c Changes) {
	for bit, changed := range [...]bool{
		opaque.Open(&old.Evidence).Text.Text != opaque.Open(&now.Evidence).Text.Text,
		old.Severity != now.Severity,
		old.Rule != now.Rule,
		old.Path != now.Path || old.Line != now.Line,
		old.Symbol != now.Symbol && old.Symbol != "" && now.Symbol != "",
	} {
		if changed {
			c |= 1 << bit
		}
	}
	return c
}

func (c Changes) appendWords(words []string) []string {
	for bit, word := range [...]string{"reworded", "regraded", "relabelled", "moved", "renamed", "reworked", "worsened", "new_inputs"} {
		if c&(1<<bit) != 0 {
			words = append(words, word)
		}
	}
	return words
}

// String lists the changes, as in "reworded, moved".
func (c Changes) String() string { return strings.Join(c.appendWords(make([]string, 0, 8)), ", ") }

// MarshalJSON writes the changes as an array of words.
func (c Changes) MarshalJSON() ([]byte, error) { return json.Marshal(c.appendWords([]string{})) }
