package match

import (
	"math"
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
	subjects []*subject // sorted by place
	census   *wording.Census
	// postings holds a key above a subject's position, in order. Those whose keys
	// start with the bits b are postings[starts[b]:starts[b+1]].
	postings []uint64
	starts   []int32
	shift    int
}

func newCandidates(subjects []*subject, census *wording.Census) *candidates {
	c := &candidates{subjects: subjects, census: census}
	if len(subjects) <= fewSubjects {
		return c
	}
	unsorted := parallel.Collect(len(subjects), func(postings []uint64, i int) []uint64 {
		c.keys(subjects[i], func(key uint64, _ int) { postings = append(postings, posting(key, i)) })
		return postings
	})

	// A counting sort by the first bits leaves only short runs to sort.
	c.shift = 64 - bits.Len(uint(len(subjects)))
	c.starts, c.postings = make([]int32, 1<<(64-c.shift)+1), make([]uint64, len(unsorted))
	for _, p := range unsorted {
		c.starts[p>>c.shift]++
	}
	for b := range c.starts[1:] {
		c.starts[b+1] += c.starts[b]
	}
	for _, p := range slices.Backward(unsorted) {
		c.starts[p>>c.shift]--
		c.postings[c.starts[p>>c.shift]] = p
	}
	parallel.Each(len(c.starts)-1, func(b int) { slices.Sort(c.postings[c.starts[b]:c.starts[b+1]]) })
	return c
}

const positionBits = 1<<24 - 1

func posting(key uint64, position int) uint64 { return key&^positionBits | uint64(position) }

// usualCandidates is room enough for those of nearly any subject.
const usualCandidates = 8 * reachInFile

// appendFor appends the positions of the candidates for s to an empty list, in order.
func (c *candidates) appendFor(found []int32, s *subject) []int32 {
	if len(c.subjects) <= fewSubjects {
		for i := range c.subjects {
			found = append(found, int32(i))
		}
		return found
	}
	place := sort.Search(len(c.subjects), func(i int) bool { return comparePlaces(c.subjects[i], s) >= 0 })
	// Most keys lead to the same neighbours, so those are kept as a bit for each.
	const nearby = 64
	near, firstNear := uint64(0), int32(place-nearby/2)
	c.keys(s, func(key uint64, reach int) {
		for _, p := range c.around(key, place, reach) {
			if at := int32(p & positionBits); at >= firstNear && at < firstNear+nearby {
				near |= 1 << (at - firstNear)
			} else {
				found = append(found, at)
			}
		}
	})
	for ; near != 0; near &= near - 1 {
		found = append(found, firstNear+int32(bits.TrailingZeros64(near)))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// around returns the postings of a key that are within reach of a position. At either end
// of them, it reaches that much further the other way.
func (c *candidates) around(key uint64, position, reach int) []uint64 {
	run := c.postings[c.starts[key>>c.shift]:c.starts[key>>c.shift+1]]
	at, _ := slices.BinarySearch(run, posting(key, position))
	first, end := at, at
	for first > max(0, at-2*reach) && run[first-1] >= posting(key, 0) {
		first--
	}
	for end < min(len(run), at+2*reach) && run[end] <= posting(key, positionBits) {
		end++
	}
	from := max(first, min(at-reach, end-2*reach))
	return run[from:min(end, from+2*reach)]
}

// The kinds of key.
const (
	inFile = iota
	byClass
	byText
	byCode
	byWord
	byName
)

// keys yields the keys of a subject. A linter's all hold its rule, but for the one
// through which it meets models.
func (c *candidates) keys(s *subject, yield func(key uint64, reach int)) {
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
	code := s.Code().Keys()
	each(byCode, rule, code.Line, code.Left, code.Right, code.Name, code.Body)
	if s.Deterministic {
		each(byWord, rule, s.Code().Words()...)
		return
	}
	c.wordKeys(s, yield)
}

// wordKeys yields the keys that only a model's finding has.
func (c *candidates) wordKeys(s *subject, yield func(key uint64, reach int)) {
	// A model may write a path with a folder too many or too few.
	name := mix(byName, xxhash.Sum64String(path.Base(s.path)))
	// A common word can only narrow down a file that has too many candidates. So can any
	// word, once there are so many that they share hashes by chance.
	const rareWords, common = 8, 256
	most := common
	switch {
	case s.crowded:
		most = math.MaxInt
	case c.census.Saturated():
		yield(name, reachInFile)
		return
	}
	yield(name, reachByKey)
	var buffer [rareWords]uint32
	for _, word := range c.census.AppendRarest(buffer[:0], &s.Text, rareWords, most) {
		yield(mix(byWord, uint64(word)), reachByKey)
	}
}
