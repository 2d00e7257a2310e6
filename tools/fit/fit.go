package main

import (
	"maps"
	"slices"

	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/tools/internal/labelled"
)

// fit returns the model for some trials. A pair's rivals are scored by the model itself,
// so it takes a few rounds.
func fit(trials []trial) *match.Model {
	const rounds = 3
	model := &match.Model{Rarity: fitRarity(trials)}
	model.Weights[0] = -100 // in the first round, no pair has a rival
	for range rounds {
		model.Weights = regress(examples(trials, model), match.Fitted)
	}
	return model
}

// fitRarity counts the share of findings that have each word. Each source counts alike,
// and so does each project in it. A word of few projects says more of them than of
// reviews at large, and is left out.
func fitRarity(trials []trial) wording.Rarity {
	const minProjects = 3
	type project struct{ source, name string }
	texts, sizes := map[project]map[uint32]wording.Wording{}, map[string]int{}
	var projects []project
	for _, t := range where(trials, func(t trial) bool { return t.view == labelled.Whole }) {
		p := project{t.source, t.Case.Project()}
		if texts[p] == nil {
			texts[p], projects = map[uint32]wording.Wording{}, append(projects, p)
			sizes[p.source]++
		}
		for _, r := range slices.Concat(t.Before.Records, t.After.Records) {
			text := opaque.Open(&r.Evidence).Text
			texts[p][text.Text] = text
		}
	}
	shares, spread := map[uint32]float64{}, map[uint32]int{}
	for _, p := range projects {
		counts := map[uint32]int{}
		for _, text := range texts[p] {
			for word := range text.Words() {
				counts[word]++
			}
		}
		for word, n := range counts {
			shares[word] += float64(n) / float64(len(texts[p])*sizes[p.source]*len(sizes))
			spread[word]++
		}
	}
	maps.DeleteFunc(shares, func(word uint32, _ float64) bool { return spread[word] < minProjects })
	return wording.NewRarity(shares)
}

// An example is a pair that the labels have an answer for.
type example struct {
	strengths match.Strengths
	same      bool
	weight    float64
	score     float64 // by the model that weighed it
}

// examples weighs the pairs of the trials. Each counts as much as getting it wrong would
// cost, so that a score of a half is where a match starts to pay.
func examples(trials []trial, model *match.Model) []example {
	sizes, sets := map[part]labelled.Tally{}, map[string]map[string]bool{}
	for _, t := range trials {
		size := sizes[t.part]
		size.Add(t.Score(nil))
		if sizes[t.part] = size; sets[t.source] == nil {
			sets[t.source] = map[string]bool{}
		}
		sets[t.source][t.set] = true
	}
	found := make([][]example, len(trials))
	parallel.Each(len(trials), func(i int) {
		t := trials[i]
		share, size := 1/float64(len(sets[t.source])), sizes[t.part].Rates()
		if t.view != labelled.Whole {
			share /= float64(len(views) - 1)
		}
		in := t.Input()
		in.Model, in.Depth = model, match.ToExplain
		for _, p := range match.Weigh(in) {
			same, known := t.Same(p.Before, p.After)
			if !known || p.Detail == nil || p.Detail.Strengths.Vetoed() {
				continue
			}
			e := example{strengths: p.Detail.Strengths, same: same, score: p.Score}
			switch {
			case same:
				e.weight = share / float64(size.Seen)
			case t.Seen(p.After):
				e.weight = share * labelled.WrongMatch / float64(size.Seen)
			default:
				e.weight = share * t.caution * labelled.WrongMatch / float64(size.New)
			}
			found[i] = append(found[i], e)
		}
	})
	return slices.Concat(found...)
}
