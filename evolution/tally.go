package evolution

import (
	"cmp"
	"maps"
	"slices"
)

// A Tally counts what became of one producer's findings of one rule.
type Tally struct {
	Producer string `json:"producer"`
	Rule     string `json:"rule"`

	Fixed int `json:"fixed"`
	// Dismissed counts those that a person decided need no fix.
	Dismissed int `json:"dismissed"`
	// Lapsed counts those that stopped being reported, with nothing to show a fix.
	Lapsed int `json:"lapsed"`
	Open   int `json:"open"`
	// Other counts those that were withdrawn, left with their file, or gave way to a
	// finding that may be the same.
	Other int `json:"other"`
}

// Tally counts the history's findings, to tell how often a reviewer is heeded. It is
// sorted by producer and rule. A finding counts once for each of its reporters.
func (h History) Tally() []Tally {
	type key struct{ producer, rule string }
	tallies := map[key]Tally{}
	for _, t := range h.Findings {
		reporters := t.Reporters
		if len(reporters) == 0 {
			reporters = []string{""}
		}
		for _, producer := range reporters {
			k := key{producer, t.Record.Rule}
			tally := tallies[k]
			tally.Producer, tally.Rule = k.producer, k.rule
			*tally.counter(t)++
			tallies[k] = tally
		}
	}
	return slices.SortedFunc(maps.Values(tallies), func(a, b Tally) int {
		return cmp.Or(cmp.Compare(a.Producer, b.Producer), cmp.Compare(a.Rule, b.Rule))
	})
}

func (tally *Tally) counter(t Tracked) *int {
	switch _, dismissed := t.Dismissed(); {
	case t.Outcome == Fixed:
		return &tally.Fixed
	case dismissed, t.ClosedBy == ByPerson:
		return &tally.Dismissed
	case t.Open():
		return &tally.Open
	case t.Outcome == Unknown && t.ClosedBy != ByFix:
		return &tally.Lapsed
	}
	return &tally.Other
}
