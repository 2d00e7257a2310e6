// Package match is the one matcher: it says which records are of the same finding,
// between two reviews ([Match]) and within one ([Dedupe]). docs/matcher.md describes it.
package match

import (
	"cmp"
	"slices"

	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/wording"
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
	Score float64
	Clues Clues
}

// Match is evolution.Match, which describes its steps.
func Match(before, after []fingerprint.Record, c locate.Change) Matching {
	if len(before) == 0 || len(after) == 0 {
		return Matching{}
	}
	olds, news := subjectsOf(before), subjectsOf(after)
	parallel.Each(len(olds), func(i int) { olds[i].follow(c) })

	m := Matching{Pairs: pairTwins(olds, news)}
	if len(m.Pairs) < min(len(olds), len(news)) {
		parallel.Each(len(olds), func(i int) { olds[i].search(c) })
		parallel.Each(len(news), func(i int) { news[i].traceBack(c) })
		lexicon := lexiconOf(olds, news)
		m.assign(contenders(olds, lexicon), contenders(news, lexicon), lexicon)
	}
	for _, pairs := range [][]Pair{m.Pairs, m.Unsure} {
		slices.SortFunc(pairs, func(a, b Pair) int { return cmp.Compare(a.After, b.After) })
	}
	return m
}

// Score is the score of one pair, with no code and no other findings to go by.
func Score(before, after fingerprint.Record) float64 {
	subjects := subjectsOf([]fingerprint.Record{before, after})
	lexicon := lexiconOf(subjects)
	return weigh(&contenders(subjects[:1], lexicon)[0], &contenders(subjects[1:], lexicon)[0]).score()
}

// A scoredPair is a candidate match, by positions among the sorted subjects.
type scoredPair struct {
	old, new int32
	odds     float32
}

// assign takes the best pairs first. The subjects are sorted, so that ties fall
// the same way whatever the order of the input.
func (m *Matching) assign(olds, news []subject, lexicon *wording.Lexicon) {
	index := newCandidates(olds, lexicon)
	scored := make([][]scoredPair, len(news))
	parallel.Each(len(news), func(j int) {
		for _, i := range index.of(&news[j]) {
			if olds[i].Deterministic && news[j].Deterministic && olds[i].Rule != news[j].Rule {
				continue // a linter never relabels
			}
			if odds := weigh(&olds[i], &news[j]).odds(); odds >= unsureOdds {
				scored[j] = append(scored[j], scoredPair{i, int32(j), float32(odds)})
			}
		}
	})
	ranked := slices.Concat(scored...)
	slices.SortFunc(ranked, func(a, b scoredPair) int {
		return cmp.Or(cmp.Compare(b.odds, a.odds), cmp.Compare(a.new, b.new), cmp.Compare(a.old, b.old))
	})
	for _, b := range ranked {
		old, now := &olds[b.old], &news[b.new]
		if old.paired || now.paired {
			continue
		}
		w := weigh(old, now)
		if pair := newPair(old, now, w.score(), w.clues()); b.odds >= 0 {
			m.Pairs = append(m.Pairs, pair)
		} else {
			m.Unsure = append(m.Unsure, pair)
		}
	}
}

func newPair(old, now *subject, score float64, clues Clues) Pair {
	old.paired, now.paired = true, true
	return Pair{Before: int(old.position), After: int(now.position), Score: score, Clues: clues}
}
