package locate

import (
	"math/bits"
	"slices"
	"sort"
)

// A tokenIndex finds where a token stands in any file of a tree. Positions count
// through the files in order of path.
type tokenIndex struct {
	files   []*file
	starts  []int // each file's first position, then the total
	number  map[*file]int
	defined map[token]bool    // the last parts of the symbols' names
	byHash  map[uint32]string // the first path with the given tokens
	// positions[buckets[b]:buckets[b+1]] are those of the tokens in bucket b, in order.
	buckets, positions []uint32
	mask               token
}

func newTokenIndex(t *Tree) *tokenIndex {
	x := &tokenIndex{files: t.analysed(t.paths), starts: []int{0}, number: map[*file]int{}, defined: map[token]bool{}, byHash: map[uint32]string{}}
	total := 0
	for i, f := range x.files {
		total += len(f.tokens)
		x.starts, x.number[f] = append(x.starts, total), i
		for _, scope := range f.scopes[1:] {
			x.defined[scope.leaf] = true
		}
		if x.byHash[f.hash] == "" && f.hash != 0 && len(f.content.Data) > 0 {
			x.byHash[f.hash] = f.path
		}
	}
	x.mask = min(hashBits, 1<<bits.Len(uint(total/2))-1)
	x.buckets, x.positions = make([]uint32, x.mask+2), make([]uint32, total)
	for _, f := range x.files {
		for _, t := range f.tokens {
			x.buckets[t&x.mask]++
		}
	}
	for b := range x.buckets[1:] {
		x.buckets[b+1] += x.buckets[b]
	}
	for i, f := range slices.Backward(x.files) {
		for at, t := range slices.Backward(f.tokens) {
			x.buckets[t&x.mask]--
			x.positions[x.buckets[t&x.mask]] = uint32(x.starts[i] + at)
		}
	}
	return x
}

// all returns the positions that may hold t, in order.
func (x *tokenIndex) all(t token) []uint32 {
	return x.positions[x.buckets[t&x.mask]:x.buckets[t&x.mask+1]]
}

// within returns those of them that are in f.tokens[from:end].
func (x *tokenIndex) within(t token, f *file, from, end int) []uint32 {
	all := x.all(t)
	low, _ := slices.BinarySearch(all, x.position(f, from))
	high, _ := slices.BinarySearch(all, x.position(f, max(from, end)))
	return all[low:high]
}

func (x *tokenIndex) position(f *file, at int) uint32 { return uint32(x.starts[x.number[f]] + at) }

func (x *tokenIndex) resolve(position uint32) (f *file, at int) {
	i := sort.SearchInts(x.starts, int(position)+1) - 1
	return x.files[i], int(position) - x.starts[i]
}

// has reports whether t stands in f.tokens[from:end] at a position that passes
// the test. It looks at no more than maxHits.
func (x *tokenIndex) has(t token, f *file, from, end int, test func(at int) bool) bool {
	positions := x.within(t, f, from, end)
	return slices.ContainsFunc(positions[:min(len(positions), maxHits)], func(position uint32) bool {
		_, at := x.resolve(position)
		return f.tokens[at] == t && test(at)
	})
}
