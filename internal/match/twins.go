package match

import (
	"iter"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/samefind/samefind/internal/parallel"
)

// pairTwins pairs the subjects that agree in everything but their line. In an
// ordinary rerun of a linter that is nearly all, and they need no weighing.
func pairTwins(olds, news []subject) []Pair {
	pairs := make([]Pair, 0, min(len(olds), len(news)))
	var sides [2][]keyed
	parallel.Each(len(sides), func(i int) { sides[i] = byTwinKey([][]subject{olds, news}[i]) })
	pair := func(old, now keyed) {
		clues := Clues(1<<sameText | 1<<sameRule)
		if old.path != "" {
			clues |= 1 << sameFile
		}
		if old.Code().HasCode() {
			clues |= 1 << sameCode
		}
		pairs = append(pairs, newPair(old.subject, now.subject, 1, clues))
	}
	for olds, news := range groups(sides[0], sides[1]) {
		// Lines count where they can be trusted, or where the numbers of twins differ.
		pairByLine(olds, news, func(old, now keyed) {
			if old.aligned || len(olds) != len(news) {
				pair(old, now)
			}
		})
		olds = slices.DeleteFunc(olds, func(k keyed) bool { return k.paired || k.aligned })
		pairInOrder(olds, slices.DeleteFunc(news, func(k keyed) bool { return k.paired }), pair)
	}
	return pairs
}

type keyed struct {
	key uint64
	*subject
}

func byTwinKey(subjects []subject) []keyed {
	all := make([]keyed, len(subjects))
	for i := range subjects {
		s := &subjects[i]
		key := mix(xxhash.Sum64String(s.path), xxhash.Sum64String(s.Rule), s.Code().Hash(), uint64(s.Text.Text), uint64(s.Side))
		if s.Secret { // a producer's own ID may be all that tells two secrets apart
			key = mix(key, uint64(s.Text.ProducerID))
		}
		all[i] = keyed{key, s}
	}
	return all
}

// groups yields, for each key that both lists have, the subjects of each with that key,
// sorted. It keeps to the order of the earlier list, in which memory is quickest to read.
func groups(olds, news []keyed) iter.Seq2[[]keyed, []keyed] {
	return func(yield func(olds, news []keyed) bool) {
		// Each key's subjects are linked in a chain, which starts at its first earlier one.
		// Positions count through both lists, and 0 ends a chain.
		first, next := make(map[uint64]int32, len(olds)), make([]int32, len(olds)+len(news))
		starts := make([]int32, 0, len(olds))
		for i, old := range olds {
			if start, ok := first[old.key]; ok {
				next[i], next[start] = next[start], int32(i)
			} else {
				first[old.key], starts = int32(i), append(starts, int32(i))
			}
		}
		for j, now := range news {
			if start, ok := first[now.key]; ok {
				next[len(olds)+j], next[start] = next[start], int32(len(olds)+j)
			}
		}

		var a, b []keyed
		for _, start := range starts {
			a, b = append(a[:0], olds[start]), b[:0]
			for at := int(next[start]); at != 0; at = int(next[at]) {
				if at < len(olds) {
					a = append(a, olds[at])
				} else {
					b = append(b, news[at-len(olds)])
				}
			}
			if len(b) > 0 && !yield(sortKeyed(a), sortKeyed(b)) {
				return
			}
		}
	}
}

func sortKeyed(group []keyed) []keyed {
	slices.SortFunc(group, func(a, b keyed) int { return compareSubjects(a.subject, b.subject) })
	return group
}

// pairByLine offers each earlier subject of a group the later one on its line.
func pairByLine(olds, news []keyed, pair func(old, now keyed)) {
	for i, j := 0, 0; i < len(olds) && j < len(news); {
		order := comparePlaces(olds[i].subject, news[j].subject)
		if order == 0 {
			pair(olds[i], news[j])
		}
		if order <= 0 {
			i++
		}
		if order >= 0 {
			j++
		}
	}
}

// pairInOrder pairs the subjects of a group in order, passing over the surplus that fits least.
func pairInOrder(olds, news []keyed, pair func(old, now keyed)) {
	apart := func(i, j int) int { return distance(olds[i].line, news[j].line) }
	for len(olds) > 0 && len(news) > 0 {
		switch {
		case len(olds) > len(news) && apart(1, 0) < apart(0, 0):
			olds = olds[1:]
		case len(news) > len(olds) && apart(0, 1) < apart(0, 0):
			news = news[1:]
		default:
			pair(olds[0], news[0])
			olds, news = olds[1:], news[1:]
		}
	}
}

func distance(a, b int) int { return max(a-b, b-a) }

// mix hashes numbers into one.
func mix(values ...uint64) (h uint64) {
	for _, v := range values {
		h = (h ^ v) * 0x9e3779b97f4a7c15
		h ^= h >> 32
	}
	return h
}
