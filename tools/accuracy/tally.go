package main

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

type tally struct {
	counts           [verdicts]int
	findings, unsure int
	mistakes         [verdicts][]mistake
}

type mistake struct {
	caseID   string
	finding  labelledFinding
	partners []labelledFinding
	before   *labelledRun
}

// judge counts the findings of one group of the later run, given the earlier
// findings that the group was linked to.
func (t *tally) judge(caseID string, before, after *labelledRun, group []int, partners []labelledFinding) {
	var merged []labelledFinding
	for _, i := range group {
		f := after.Findings[i]
		same := func(g labelledFinding) bool { return g.Issue == f.Issue }
		other := func(g labelledFinding) bool { return g.Issue != f.Issue && g.Issue != "" }
		mergedAway, known := slices.ContainsFunc(merged, other), slices.ContainsFunc(before.Findings, same)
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
			t.mistakes[v] = append(t.mistakes[v], mistake{caseID, f, slices.Concat(partners, merged[:len(merged)-1]), before})
		}
	}
}

func (t *tally) add(other tally) {
	t.findings, t.unsure = t.findings+other.findings, t.unsure+other.unsure
	for v := range verdicts {
		t.counts[v] += other.counts[v]
		t.mistakes[v] = append(t.mistakes[v], other.mistakes[v]...)
	}
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(whole, 1)) }

func (t tally) String() string {
	seen, added := t.counts[kept]+t.counts[lost]+t.counts[crossed], t.counts[fresh]+t.counts[hidden]
	l, c, h := percent(t.counts[lost], seen), percent(t.counts[crossed], seen), percent(t.counts[hidden], added)
	return fmt.Sprintf("lost %4.1f%% and crossed %4.1f%% of %4d  hidden %4.1f%% of %4d  cost %5.1f  unsure %4.1f%%",
		l, c, seen, h, added, l+2*(c+h), percent(t.unsure, t.findings))
}

// sample describes up to n mistakes of each kind, spread evenly over the set.
func (t tally) sample(n int) string {
	var out strings.Builder
	show := func(role string, f labelledFinding) {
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
