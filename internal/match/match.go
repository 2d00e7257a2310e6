// Package match is the one matcher: it says which records are of the same finding,
// between two reviews ([Weigh], then [Candidates.Assign]) and within one ([Dedupe]).
// docs/matcher.md describes it.
package match

import (
	"cmp"

	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/parallel"
)

// An Input is the findings of two reviews, and what else is known about them.
type Input struct {
	Before, After []fingerprint.Record
	// Earlier holds, by position in Before, a finding's other reports. The one that
	// fits a later finding best counts.
	Earlier map[int][]fingerprint.Record
	// Named holds, by position in After, the earlier finding that the reviewer says it is.
	Named map[int]int
	Code  locate.Change
	// Model stands in for the fitted one, if it is not nil.
	Model *Model
	// Depth says how weak a pair is still a candidate.
	Depth Depth
}

// A Depth is the purpose that candidates must serve. Each needs more than the last.
type Depth uint8

// The depths.
const (
	ToAssign  Depth = iota
	ToJudge         // for [Candidates.Doubts] and [Candidates.Judged]
	ToExplain       // every pair that is weighed, with its [Detail]
)

// A Pair is two findings, by their positions in the input.
type Pair struct {
	Before, After int
	// Score is how likely it is that they are one, from 0 to 1. Alone is what it would
	// be if neither were like any other finding.
	Score, Alone float64
	Clues        Clues
	// Reworked is true if a model's words or flagged code changed much.
	Reworked bool
	// Worse is true if a model grades it higher, in mostly other words.
	Worse bool
	// Judged is true if a judge said that they are one.
	Judged     bool
	placeTells bool
	// Detail is nil below the depth [ToExplain].
	Detail *Detail
}

// Candidates are the pairs that may be matches, the best first.
type Candidates []Pair

// Weigh finds the candidates. Which they are does not depend on the order of the input.
//
//  1. Each earlier record is followed to where its code is now.
//  2. Twins, which agree in place, code, rule and text, are paired at once, and
//     so are a linter's findings that differ only in their surroundings.
//  3. Each remaining later record is weighed against a bounded number of earlier
//     ones: those near it, and those that share its code or rare words.
//  4. A model's pair then loses some of its odds to each side's best rival.
func Weigh(in Input) Candidates {
	if len(in.Before) == 0 || len(in.After) == 0 {
		return nil
	}
	olds, news := subjectsOf(in.Before), subjectsOf(in.After)
	parallel.Each(len(olds), func(i int) { olds[i].follow(in.Code) })
	twins := pairTwins(olds, news)
	if len(twins) == min(len(olds), len(news)) {
		return twins
	}

	w := weigher{Input: in}
	w.Model = cmp.Or(in.Model, &fitted)
	w.olds, w.news = inquire(contenders(olds)), inquire(contenders(news))
	parallel.Each(len(w.olds), func(i int) { w.olds[i].search(in.Code) })
	parallel.Each(len(w.news), func(i int) { w.news[i].traceBack(in.Code) })
	twins = pairAtBase(w.pairIdentical(twins, olds, news), w.olds, w.news, in.Code)
	w.olds, w.news = withoutPaired(w.olds), withoutPaired(w.news)
	w.olds, w.news = sortedByFile(append(w.olds, w.earlierReports()...), compareSubjects), sortedByFile(w.news, compareSubjects)
	return w.appendRanked(twins, newCandidates(w.olds, w.weighWords(olds, news)))
}

// Score is the score of one pair, with no code and no other findings to go by.
func Score(before, after fingerprint.Record) float64 {
	for _, p := range Weigh(Input{Before: []fingerprint.Record{before}, After: []fingerprint.Record{after}, Depth: ToExplain}) {
		return p.Score
	}
	return 0
}

func newPair(old, now *subject, score float64, clues Clues) Pair {
	old.paired, now.paired = true, true
	return Pair{Before: int(old.position), After: int(now.position), Score: score, Alone: score, Clues: clues}
}
