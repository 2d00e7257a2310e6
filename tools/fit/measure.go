package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/tools/internal/labelled"
)

// measure reports the figures of cases that were left out of the fit.
func measure(trials []trial) string {
	var report strings.Builder
	byProject, bySource, judged := results{}, results{}, results{}
	asked := map[string]*share{}
	var calibration calibration
	for fold := range folds {
		if left := where(trials, func(t trial) bool { return t.fold == fold }); len(left) > 0 {
			model := fit(where(trials, func(t trial) bool { return t.fold != fold }))
			byProject.add(left, model)
			left = where(left, func(t trial) bool { return t.view == labelled.Whole })
			calibration.add(left, model)
			judged.addJudged(left, model, asked)
		}
	}
	byProject.print(&report, "Each fifth of the projects left out in turn", trials, views...)

	if left := where(trials, reserved); len(left) > 0 {
		untouched := results{}
		untouched.add(left, fit(slices.DeleteFunc(slices.Clone(trials), reserved)))
		untouched.print(&report, "The reserved projects, left out of both the fit and the choice of features", trials, labelled.Whole, labelled.Stored)
	}

	for _, source := range distinct(trials, func(t trial) string { return t.source }) {
		if rest := where(trials, func(t trial) bool { return t.source != source }); len(rest) > 0 {
			bySource.add(where(trials, func(t trial) bool { return t.source == source }), fit(rest))
		}
	}
	bySource.print(&report, "Each source left out in turn", trials, labelled.Whole)
	judged.print(&report, "With a judge that is always right", trials, labelled.Whole)
	for _, set := range slices.Sorted(maps.Keys(asked)) {
		fmt.Fprintf(&report, "  %-8s asked about %.0f%% of the findings\n", set, 100*float64(asked[set].part)/float64(asked[set].whole))
	}
	calibration.print(&report)
	return report.String()
}

type results map[part]labelled.Tally

func (r results) add(trials []trial, model *match.Model) {
	tallies := make([]labelled.Tally, len(trials))
	parallel.Each(len(trials), func(i int) {
		in := trials[i].Input()
		in.Model = model
		tallies[i] = trials[i].Score(match.Weigh(in).Assign().Pairs)
	})
	for i, t := range trials {
		sum := r[t.part]
		sum.Add(tallies[i])
		r[t.part] = sum
	}
}

type share struct{ part, whole int }

// addJudged is add with a judge that goes by the labels. It shows what the choice of
// questions leaves within reach, and counts by set the later findings that are in one.
func (r results) addJudged(trials []trial, model *match.Model, asked map[string]*share) {
	for _, t := range trials {
		in := t.Input()
		in.Model, in.Depth = model, match.ToJudge
		candidates := match.Weigh(in)
		doubts, later := candidates.Doubts(candidates.Assign(), func(int, int) bool { return false }), map[int]bool{}
		sum := r[t.part]
		sum.Add(t.Score(candidates.Judged(func(before, after int) (same, known bool) {
			if !slices.ContainsFunc(doubts, func(p match.Pair) bool { return p.Before == before && p.After == after }) {
				return false, false
			}
			later[after] = true
			return t.Same(before, after)
		}).Assign().Pairs))
		r[t.part], asked[t.set] = sum, cmp.Or(asked[t.set], new(share))
		asked[t.set].part, asked[t.set].whole = asked[t.set].part+len(later), asked[t.set].whole+len(t.After.Findings)
	}
}

func (r results) print(out *strings.Builder, heading string, trials []trial, views ...labelled.View) {
	fmt.Fprintf(out, "%s:\n", heading)
	for _, view := range views {
		for _, set := range distinct(trials, func(t trial) string { return t.set }) {
			fmt.Fprintf(out, "  %-8s %-8s %s\n", set, view, r[part{set, view}].Rates())
		}
	}
}

func distinct(trials []trial, name func(trial) string) (names []string) {
	for _, t := range trials {
		if !slices.Contains(names, name(t)) {
			names = append(names, name(t))
		}
	}
	return names
}

// A calibration sums, for each fifth of the range of scores, how often pairs were one
// finding: weighed as in the fit, and counted plainly.
type calibration [5]struct{ weight, score, same, count, sameCount float64 }

func (c *calibration) add(trials []trial, model *match.Model) {
	for _, e := range examples(trials, model) {
		bin := &c[min(int(e.score*float64(len(c))), len(c)-1)]
		bin.weight, bin.score, bin.count = bin.weight+e.weight, bin.score+e.weight*e.score, bin.count+1
		if e.same {
			bin.same, bin.sameCount = bin.same+e.weight, bin.sameCount+1
		}
	}
}

func (c *calibration) print(out *strings.Builder) {
	out.WriteString("Scores of pairs that were left out, and the share that were one finding:\n")
	for _, bin := range c {
		fmt.Fprintf(out, "  %6.0f pairs  score %.2f  weighed %.2f  counted %.2f\n", bin.count, bin.score/bin.weight, bin.same/bin.weight, bin.sameCount/bin.count)
	}
}

// ablate reports by how much the loss on projects that are left out grows without each feature.
func ablate(trials []trial) string {
	var losses [match.Fitted + 1]float64
	for fold := range folds {
		left, rest := where(trials, func(t trial) bool { return t.fold == fold }), where(trials, func(t trial) bool { return t.fold != fold })
		if len(left) == 0 {
			continue
		}
		model := fit(rest)
		train, test := examples(rest, model), examples(left, model)
		parallel.Each(len(losses), func(f int) { losses[f] += loss(test, regress(train, match.Feature(f))) })
	}
	var report strings.Builder
	for f := range match.Fitted {
		fmt.Fprintf(&report, "%-18s %+5.1f%%\n", f, 100*(losses[f]/losses[match.Fitted]-1))
	}
	return report.String()
}
