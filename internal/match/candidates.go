package match

import (
	"math/bits"
	"path"
	"slices"
	"sort"

	"github.com/cespare/xxhash/v2"

	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/wording"
)

// How many subjects a key yields on each side of the place that is asked about.
const (
	reachInFile = 16
	reachByKey  = 3
	// fewSubjects is the most that are simply all candidates.
	fewSubjects = 2 * reachInFile
)

// candidates finds the subjects that are worth weighing against another. Each
// key yields only its nearest few, so the work stays linear when all findings
// share a file, a rule or a text.
type candidates struct {
	subjects []subject // sorted by place
	lexicon  *wording.Lexicon
	// postings holds a key above a subject's position, in order. Those whose keys
	// start with the bits b are postings[starts[b]:starts[b+1]].
	postings []uint64
	starts   []int32
	shift    int
}

func newCandidates(subjects []subject, lexicon *wording.Lexicon) candidates {
	c := candidates{subjects: subjects, lexicon: lexicon}
	if len(subjects) <= fewSubjects {
		return c
	}
	const batchSize = 256
	batches := make([][]uint64, 1+len(subjects)/batchSize)
	parallel.Each(len(batches), func(b int) {
		batches[b] = make([]uint64, 0, 8*batchSize)
		for i := b * batchSize; i < min(len(subjects), (b+1)*batchSize); i++ {
			c.keys(&subjects[i], func(key uint64, _ int) { batches[b] = append(batches[b], posting(key, i)) })
		}
	})

	// A counting sort by the first bits leaves only short runs to sort.
	c.shift = 64 - bits.Len(uint(len(subjects)))
	c.starts = make([]int32, 1<<(64-c.shift)+1)
	for _, batch := range batches {
		for _, p := range batch {
			c.starts[p>>c.shift]++
		}
	}
	for b := range c.starts[1:] {
		c.starts[b+1] += c.starts[b]
	}
	c.postings = make([]uint64, c.starts[len(c.starts)-1])
	for _, batch := range slices.Backward(batches) {
		for _, p := range slices.Backward(batch) {
			c.starts[p>>c.shift]--
			c.postings[c.starts[p>>c.shift]] = p
		}
	}
	parallel.Each(len(c.starts)-1, func(b int) { slices.Sort(c.postings[c.starts[b]:c.starts[b+1]]) })
	return c
}

const positionBits = 1<<24 - 1

func posting(key uint64, position int) uint64 { return key&^positionBits | uint64(position) }

// of returns the positions of the candidates for s, in order.
func (c candidates) of(s *subject) []int32 {
	found := make([]int32, 0, 4*reachInFile)
	if len(c.subjects) <= fewSubjects {
		for i := range c.subjects {
			found = append(found, int32(i))
		}
		return found
	}
	place := sort.Search(len(c.subjects), func(i int) bool { return comparePlaces(&c.subjects[i], s) >= 0 })
	c.keys(s, func(key uint64, reach int) {
		run := c.postings[c.starts[key>>c.shift]:c.starts[key>>c.shift+1]]
		first, _ := slices.BinarySearch(run, posting(key, 0))
		end, _ := slices.BinarySearch(run, posting(key, positionBits))
		at, _ := slices.BinarySearch(run, posting(key, place))
		from := max(first, min(at-reach, end-2*reach))
		for _, p := range run[from:min(end, from+2*reach)] {
			found = append(found, int32(p&positionBits))
		}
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
		byName
	)
	file, text := xxhash.Sum64String(s.path), s.Text.Hashes
	var rule uint64
	if s.Deterministic {
		rule = xxhash.Sum64String(s.Rule)
	}
	each := func(kind, scope uint64, hashes ...uint32) {
		for _, hash := range hashes {
			if hash != 0 {
				yield(mix(kind, scope, uint64(hash)), reachByKey)
			}
		}
	}
	yield(mix(inFile, rule, file), reachInFile)
	each(byClass, file, text.Class)
	each(byText, rule, text.Gist, text.ProducerID)
	code := s.Code.Keys()
	each(byCode, rule, code.Line, code.Left, code.Right, code.Name, code.Body)
	if s.Deterministic {
		each(byWord, rule, s.Code.Words()...)
	} else {
		// A model may write a path with a folder too many or too few.
		each(byName, xxhash.Sum64String(path.Base(s.path)), 1)
		const rareWords = 8
		each(byWord, rule, c.lexicon.Rarest(s.Text, rareWords)...)
	}
}
