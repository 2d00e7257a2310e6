package evolution

import (
	"maps"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/coverage"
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
func (c Comparison) measure() []Stability {
	pairs := make(map[int]Pair, len(c.matching.Pairs))
	for _, p := range c.matching.Pairs {
		pairs[p.Before] = p
	}
	byProducer := map[string]Stability{}
	for _, s := range c.past.Stability {
		byProducer[s.Producer] = s
	}
	for _, p := range producersOf(c.current.review.Runs) {
		s := byProducer[p.name]
		for i := range c.earlier.ids {
			t := c.earlier.withoutText(i).Tracked
			if p.incomplete || t.Head != c.current.head || !p.reported(&t) || !coverage.InCategory(p.category, t.Categories) || !p.Covers(t.Record.Location) {
				continue
			}
			s.Chances++
			if pair, ok := pairs[i]; ok && c.current.reportedBy(pair.After, p.name) {
				s.count(pair.Changes)
			}
		}
		if s.Chances > byProducer[p.name].Chances {
			s.Producer, s.Reruns = p.name, s.Reruns+1
			byProducer[p.name] = s
		}
	}
	return slices.SortedFunc(maps.Values(byProducer), func(a, b Stability) int { return strings.Compare(a.Producer, b.Producer) })
}

func (o Observation) reportedBy(g int, producer string) bool {
	return slices.ContainsFunc(o.groups.Of(g), func(at int) bool { return o.reporter(at)[0] == producer })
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
