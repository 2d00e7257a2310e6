package subject

import (
	"math/bits"
	"slices"
)

// A posting is a hash, above the number of a statement that has it.
type posting uint64

func newPosting(hash uint32, number int) posting { return posting(hash)<<32 | posting(number) }

func (p posting) number() int { return int(uint32(p)) }

// postings are sorted, and distinct.
type postings []posting

// newPostings sorts what a function adds for some statements. It calls that twice: to
// count the hashes by their high bits, and to put each among its like, which leaves little to sort.
func newPostings(statements int, each func(add func(hash uint32, number int))) postings {
	shift := max(0, hashBits-bits.Len(uint(statements/2)))
	next := make([]uint32, hashMask>>shift+2) // where the next posting of each group goes
	each(func(hash uint32, _ int) { next[hash>>shift+1]++ })
	for group := range next[1:] {
		next[group+1] += next[group]
	}
	all := make(postings, next[len(next)-1])
	each(func(hash uint32, number int) {
		all[next[hash>>shift]] = newPosting(hash, number)
		next[hash>>shift]++
	})
	start := uint32(0)
	for _, end := range next {
		slices.Sort(all[start:end])
		start = end
	}
	return slices.Compact(all)
}

func (p postings) of(hash uint32) postings {
	from, _ := slices.BinarySearch(p, newPosting(hash, 0))
	end, _ := slices.BinarySearch(p, newPosting(hash+1, 0))
	return p[from:end]
}

func (p postings) first(n int) postings { return p[:min(len(p), n)] }
