package evolution

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/parallel"
)

// A Matching pairs earlier records with later ones.
type Matching struct {
	// Pairs are the same finding, in order of After. No record is in two.
	Pairs []Pair
	// Unsure joins a later finding that counts as new to its likely predecessor, in
	// order of After.
	Unsure []Pair
}

// A Pair is two records, by their positions in the input.
type Pair struct {
	Before, After int
	// Score is how likely it is that they are one finding, from 0 to 1. A match needs a
	// half, or a judge's word.
	Score   float64
	Clues   Clues
	Changes Changes

	judged bool
}

// Reason says in a sentence why the two records are, or may be, one finding.
func (p Pair) Reason() string {
	if p.judged {
		return "the judge says that it is the same"
	}
	if p.Score < 0.5 {
		return fmt.Sprint("perhaps the same: it has ", p.Clues)
	}
	return "it has " + p.Clues.String()
}

// Clues are what counted for or against a pair, such as "the same code" or "another rule".
type Clues match.Clues

// String lists the clues in one phrase.
func (c Clues) String() string { return match.Clues(c).String() }

// MarshalJSON writes {"for": [...], "against": [...]}.
func (c Clues) MarshalJSON() ([]byte, error) {
	return json.Marshal(struct {
		For     []string `json:"for"`
		Against []string `json:"against,omitempty"`
	}{match.Clues(c).For(), match.Clues(c).Against()})
}

// Match pairs earlier records with later ones, one to one. The change gives the
// code of both sides, of the later side only, or of neither; the more it holds,
// the surer the match. Which records pair up does not depend on their order.
//
//  1. Each earlier record is followed to where its code is now.
//  2. Twins, which agree in place, code, rule and text, are paired at once.
//  3. Each remaining later record is weighed against a bounded number of
//     candidates: those near it, and those that share its code or rare words.
//  4. Pairs are taken best first. One whose evidence falls a little short is
//     unsure: repeating a comment is better than hiding a bug.
func Match(before, after []fingerprint.Record, c code.Change) Matching {
	return Judgements{}.Match(before, after, c)
}

// describe adds to each pair of a matching what changed between its records.
func describe(m match.Matching, before, after []fingerprint.Record, c code.Change) Matching {
	all := func(found []*match.Pair) (pairs []Pair) {
		pairs = slices.Grow(pairs, len(found))[:len(found)]
		parallel.Each(len(found), func(i int) {
			p := found[i]
			old, now := &before[p.Before], &after[p.After]
			changes := changesOf(old, now) | growthOf(old, now, opaque.Change(c))
			if p.Reworked {
				changes |= Reworked
			}
			if p.Worse {
				changes |= Worsened
			}
			pairs[i] = Pair{Before: p.Before, After: p.After, Score: p.Score, Clues: Clues(p.Clues), Changes: changes, judged: p.Judged}
		})
		return pairs
	}
	return Matching{Pairs: all(m.Pairs), Unsure: all(m.Unsure)}
}

// Similarity says how likely it is that two of a model's findings are the same, from
// 0 to 1, by their words and places alone. A half or more is a match. [Match] is
// surer, since it also has their code and the findings around them.
func Similarity(a, b finding.Finding) float64 {
	record := func(f finding.Finding) fingerprint.Record {
		return fingerprint.Recorder{}.Records(finding.Run{Findings: []finding.Finding{f}}.Clean(""), code.Change{})[0]
	}
	return match.Score(record(a), record(b))
}

// Dedupe groups the reports of one problem. Positions count through the runs'
// findings in order. Every position is in one group, whose first is its survivor:
// the most severe report, then the one with the longest body.
//
// The records are those of the findings, in that order, and bring in their code.
// Given nil, or any other number of them, Dedupe goes by the findings alone.
//
// A report joins a group only if it matches the survivor itself, so a chain of
// resemblances never merges two problems. A linter's findings are merged only
// where two of its runs report the very same, and never are one run's reports of like code on two lines.
func Dedupe(runs []finding.Run, records []fingerprint.Record) [][]int {
	total := 0
	for _, run := range runs {
		total += len(run.Findings)
	}
	if len(records) != total {
		records = nil
		for _, run := range runs {
			records = join(records, fingerprint.Recorder{}.Records(run.Clean(""), code.Change{}))
		}
	}
	return match.Dedupe(runs, records).All()
}
