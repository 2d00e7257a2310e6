package evolution

import (
	"slices"
	"strings"
)

// Stability counts how a producer's findings fared when it was rerun on the
// head at which it had reported them.
type Stability struct {
	Producer string `json:"producer,omitempty"`
	// Reruns counts its complete runs on a head at which it had reported findings.
	Reruns int `json:"reruns"`
	// Chances counts, over those runs, the earlier findings that each covered,
	// and Returned those that it reported again.
	Chances  int `json:"chances"`
	Returned int `json:"returned"`
	// Of those that returned, how many had another title, severity, rule or line.
	Reworded   int `json:"reworded"`
	Regraded   int `json:"regraded"`
	Relabelled int `json:"relabelled"`
	Moved      int `json:"moved"`
}

// measure returns the history's stability with a rerun of its head counted in.
func (c Comparison) measure(witnesses witnesses) []Stability {
	pairs := make(map[int]Pair, len(c.matching.Pairs))
	for _, p := range c.matching.Pairs {
		pairs[p.Before] = p
	}
	all := slices.Clone(c.past.Stability)
	for _, w := range witnesses {
		if w.incomplete {
			continue
		}
		at, known := slices.BinarySearchFunc(all, w.producer, func(s Stability, name string) int {
			return strings.Compare(s.Producer, name)
		})
		tally := Stability{Producer: w.producer}
		if known {
			tally = all[at]
		}
		before := tally.Chances
		for i := range c.earlier.ids {
			t := c.earlier.entry(i).Tracked
			if t.Head != c.current.head || !w.reported(&t) || !w.Covers(t.Record.Location) {
				continue
			}
			tally.Chances++
			if p, ok := pairs[i]; ok && c.current.reportedBy(p.After, w.producer) {
				tally.count(p.Changes)
			}
		}
		if tally.Chances == before {
			continue
		}
		tally.Reruns++
		if !known {
			all = slices.Insert(all, at, tally)
		}
		all[at] = tally
	}
	return all
}

func (o Observation) reportedBy(g int, producer string) bool {
	return slices.ContainsFunc(o.groups[g], func(at int) bool { return o.reporter(at)[0] == producer })
}

// count counts a finding that returned.
func (s *Stability) count(changes Changes) {
	s.Returned++
	for change, n := range map[Changes]*int{Reworded: &s.Reworded, Regraded: &s.Regraded, Relabelled: &s.Relabelled, Moved: &s.Moved} {
		if changes&change != 0 {
			*n++
		}
	}
}
