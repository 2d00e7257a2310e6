package evolution

import (
	"cmp"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/parallel"
)

// A Matching pairs earlier records with later ones. No record is in two pairs,
// of either list.
type Matching struct {
	// Pairs are the same finding, in order of After.
	Pairs []Pair
	// Unsure joins a later finding that counts as new to its likely predecessor, in
	// order of After.
	Unsure []Pair
}

// A Pair is two records, by their positions in the input.
type Pair struct {
	Before, After int
	// Score runs from 0 to 1. A match needs a half.
	Score    float64
	Evidence Evidence
	Changes  Changes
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
	if len(before) == 0 || len(after) == 0 {
		return Matching{}
	}
	olds, news := subjectsOf(before), subjectsOf(after)
	parallel.Each(len(olds), func(i int) { olds[i].follow(c) })

	m := Matching{Pairs: pairTwins(olds, news)}
	if len(m.Pairs) < min(len(olds), len(news)) {
		parallel.Each(len(olds), func(i int) { olds[i].locate(c) })
		parallel.Each(len(news), func(i int) { news[i].traceBack(c) })
		lexicon := lexiconOf(olds, news)
		m.assign(contenders(olds, lexicon), contenders(news, lexicon), lexicon)
	}
	for _, pairs := range [][]Pair{m.Pairs, m.Unsure} {
		slices.SortFunc(pairs, func(a, b Pair) int { return cmp.Compare(a.After, b.After) })
	}
	return m
}

// A bid is a candidate pair, by positions among the sorted subjects.
type bid struct {
	old, new int32
	odds     float32
}

// assign takes the best bids first. The subjects are sorted, so that ties fall
// the same way whatever the order of the input.
func (m *Matching) assign(olds, news []subject, lexicon *fingerprint.Lexicon) {
	index := newCandidates(olds, lexicon)
	bids := make([][]bid, len(news))
	parallel.Each(len(news), func(j int) {
		for _, i := range index.of(&news[j]) {
			if olds[i].Deterministic && news[j].Deterministic && olds[i].Rule != news[j].Rule {
				continue // a linter never relabels
			}
			if odds := weigh(&olds[i], &news[j]).odds(); odds >= unsureOdds {
				bids[j] = append(bids[j], bid{i, int32(j), float32(odds)})
			}
		}
	})
	ranked := slices.Concat(bids...)
	slices.SortFunc(ranked, func(a, b bid) int {
		return cmp.Or(cmp.Compare(b.odds, a.odds), cmp.Compare(a.new, b.new), cmp.Compare(a.old, b.old))
	})
	for _, b := range ranked {
		old, now := &olds[b.old], &news[b.new]
		if old.paired || now.paired {
			continue
		}
		w := weigh(old, now)
		if pair := newPair(old, now, w.score(), w.evidence()); b.odds >= 0 {
			m.Pairs = append(m.Pairs, pair)
		} else {
			m.Unsure = append(m.Unsure, pair)
		}
	}
}

func newPair(old, now *subject, score float64, evidence Evidence) Pair {
	old.paired, now.paired = true, true
	return Pair{Before: int(old.position), After: int(now.position), Score: score, Evidence: evidence, Changes: changesOf(old.Record, now.Record)}
}
