package evolution

import (
	"slices"
	"sort"

	"github.com/cespare/xxhash/v2"

	"github.com/samefind/samefind/fingerprint"
)

// How many subjects a key yields on each side of the place that is asked about.
const (
	reachInFile = 16
	reachByKey  = 3
)

// candidates finds the subjects that are worth weighing against another. Each
// key yields only its nearest few, so the work stays linear when all findings
// share a file, a rule or a text.
type candidates struct {
	subjects []subject // sorted by place
	lexicon  *fingerprint.Lexicon
	byKey    map[uint64][]int32
}

func newCandidates(subjects []subject, lexicon *fingerprint.Lexicon) candidates {
	c := candidates{subjects, lexicon, map[uint64][]int32{}}
	for i := range subjects {
		c.keys(&subjects[i], func(key uint64, _ int) { c.byKey[key] = append(c.byKey[key], int32(i)) })
	}
	return c
}

// of returns the positions of the candidates for s, in order.
func (c candidates) of(s *subject) []int32 {
	var found []int32
	place := int32(sort.Search(len(c.subjects), func(i int) bool { return comparePlaces(&c.subjects[i], s) >= 0 }))
	c.keys(s, func(key uint64, reach int) {
		list := c.byKey[key]
		at, _ := slices.BinarySearch(list, place)
		from := max(0, min(at-reach, len(list)-2*reach))
		found = append(found, list[from:min(len(list), from+2*reach)]...)
	})
	slices.Sort(found)
	return slices.Compact(found)
}

// keys yields the keys of a subject. A linter's all hold its rule, but for the one
// through which it meets models.
func (c candidates) keys(s *subject, yield func(key uint64, reach int)) {
	const (
		inFile = iota
		byClass
		byText
		byCode
		byWord
	)
	file, text := xxhash.Sum64String(s.path), s.Text.Keys()
	var rule uint64
	if s.Deterministic {
		rule = xxhash.Sum64String(s.Rule)
	}
	each := func(kind, scope uint64, hashes []uint32) {
		for _, hash := range hashes {
			if hash != 0 {
				yield(mix(kind, scope, uint64(hash)), reachByKey)
			}
		}
	}
	yield(mix(inFile, rule, file), reachInFile)
	each(byClass, file, text[2:])
	each(byText, rule, text[:2])
	code := s.Code.Keys()
	each(byCode, rule, code[:])
	if s.Deterministic {
		each(byWord, rule, s.Code.Words())
	} else {
		const rareWords = 8
		each(byWord, rule, c.lexicon.Rarest(s.Text, rareWords))
	}
}
