package labelled

import (
	"fmt"
	"slices"
	"strings"
)

// A verdict is what the matcher made of one labelled finding of a later run.
type verdict int

const (
	kept    verdict = iota // seen before, and linked to its own issue
	lost                   // seen before, and called new
	crossed                // seen before, and linked to or merged with another issue
	fresh                  // new, and called new
	hidden                 // new, and linked to or merged with another issue
	verdicts
)

// A Tally counts verdicts. The zero value is empty.
type Tally struct {
	counts   [verdicts]int
	mistakes [verdicts][]mistake
}

type mistake struct {
	caseID   string
	finding  Finding
	partners []Finding
	before   *Run
}

// count counts the findings of one group of the later run, given the earlier
// findings that the group was linked to.
func (t *Tally) count(trial Trial, group, partners []Finding) {
	before := trial.Before.Run
	var merged []Finding
	for _, f := range group {
		same := func(g Finding) bool { return g.Issue == f.Issue }
		other := func(g Finding) bool { return g.Issue != f.Issue && g.Issue != "" }
		mergedAway, known := slices.ContainsFunc(merged, other), before.has(f.Issue)
		v := lost
		switch merged = append(merged, f); {
		case f.Issue == "" || slices.Contains(before.Unsure, f.Issue):
			continue
		case !known && (mergedAway || len(partners) > 0):
			v = hidden
		case !known:
			v = fresh
		case mergedAway || slices.ContainsFunc(partners, other):
			v = crossed
		case slices.ContainsFunc(partners, same):
			v = kept
		case len(partners) > 0:
			continue // an unlabelled partner may be another wording of this issue
		}
		if t.counts[v]++; v != kept && v != fresh {
			t.mistakes[v] = append(t.mistakes[v], mistake{trial.Case.ID, f, slices.Concat(partners, merged[:len(merged)-1]), before})
		}
	}
}

// Add takes in the counts of another tally.
func (t *Tally) Add(other Tally) {
	for v := range verdicts {
		t.counts[v] += other.counts[v]
		t.mistakes[v] = append(t.mistakes[v], other.mistakes[v]...)
	}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

// Rates are the figures of a tally.
type Rates struct {
	// Seen and New count the later findings that the earlier run had, and did not have.
	Seen, New int
	// Lost and Crossed are percentages of Seen, and Hidden of New.
	Lost, Crossed, Hidden float64
}

// Rates returns the tally's figures.
func (t Tally) Rates() Rates {
	seen, added := t.counts[kept]+t.counts[lost]+t.counts[crossed], t.counts[fresh]+t.counts[hidden]
	return Rates{seen, added, percent(t.counts[lost], seen), percent(t.counts[crossed], seen), percent(t.counts[hidden], added)}
}

// WrongMatch is what a wrong match costs, beside 1 for a missed one: it can hide a bug.
const WrongMatch = 2

// Cost sums the figures up. Lower is better.
func (r Rates) Cost() float64 { return r.Lost + WrongMatch*(r.Crossed+r.Hidden) }

func (r Rates) String() string {
	return fmt.Sprintf("lost %4.1f%% and crossed %4.1f%% of %4d  hidden %4.1f%% of %4d  cost %5.1f", r.Lost, r.Crossed, r.Seen, r.Hidden, r.New, r.Cost())
}

// Sample describes up to n mistakes of each kind, spread evenly over the set.
func (t Tally) Sample(n int) string {
	var out strings.Builder
	show := func(role string, f Finding) {
		fmt.Fprintf(&out, "  %-5s [%s] %s %s%s: %q\n", role, f.Issue, f.Location, f.RuleID, f.Category, strings.TrimSpace(f.Title+" "+f.Body))
	}
	for v, name := range [verdicts]string{lost: "lost", crossed: "crossed", hidden: "hidden"} {
		all := t.mistakes[v]
		for i := range min(n, len(all)) {
			m := all[i*len(all)/min(n, len(all))]
			fmt.Fprintf(&out, "%s in %s\n", name, m.caseID)
			show("found", m.finding)
			for _, f := range m.partners {
				show("got", f)
			}
			for _, f := range m.before.Findings {
				if f.Issue == m.finding.Issue {
					show("want", f)
				}
			}
		}
	}
	return out.String()
}
