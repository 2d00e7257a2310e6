package subject

import (
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/samefind/samefind/symbol"
)

// An index finds the statements of some files by their hashes. It numbers them in order of
// file, then of place. Each part is made when it is first needed.
type index struct {
	files  []*file
	starts []int // the number of each file's first statement

	byWord, byID, byOutline func() postings
	defined                 func() map[trait]bool // the calls that name a symbol
}

func newIndex(files []*file) *index {
	x, total := &index{files: files}, 0
	for _, f := range files {
		x.starts, total = append(x.starts, total), total+len(f.summaries)
	}
	// by indexes the statements under the hashes that a function adds for each.
	by := func(hashes func(f *file, i int, add func(hash uint32))) func() postings {
		return sync.OnceValue(func() postings {
			return newPostings(total, func(add func(hash uint32, number int)) {
				number := 0
				addHere := func(hash uint32) { add(hash, number) }
				for _, f := range files {
					for i := range f.summaries {
						hashes(f, i, addHere)
						number++
					}
				}
			})
		})
	}
	x.byID = by(func(f *file, i int, add func(uint32)) { add(f.summaries[i].id) })
	x.byOutline = by(func(f *file, i int, add func(uint32)) { add(f.summaries[i].outline) })
	x.byWord = by(func(f *file, i int, add func(uint32)) {
		for _, word := range f.wordsAt(i) {
			add(uint32(word))
		}
	})
	x.defined = sync.OnceValue(func() map[trait]bool {
		defined := map[trait]bool{}
		for _, f := range files {
			for s := range f.allSymbols {
				defined[newTrait(call, leafOf(s))] = true
			}
		}
		return defined
	})
	return x
}

func leafOf(s symbol.Symbol) string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

// resolve returns the file of a posting's statement, and its index there.
func (x *index) resolve(p posting) (f *file, i int) {
	n := sort.SearchInts(x.starts, p.number()+1) - 1
	return x.files[n], p.number() - x.starts[n]
}

// like returns a bounded number of statements that are alike enough to be what became
// of a target, wherever they stand. They have its ID, or some of the rarer of its words.
// One may be there twice.
func (x *index) like(t *target) (found []*statement) {
	const maxLists, maxEach = 3, 16
	var lists []postings
	for _, word := range t.words {
		if with := x.byWord().of(uint32(word)); len(with) > 0 {
			lists = append(lists, with)
		}
	}
	slices.SortStableFunc(lists, func(a, b postings) int { return len(a) - len(b) })
	candidates := slices.Clone(x.byID().of(t.id).first(maxReported))
	for _, list := range lists[:min(len(lists), maxLists)] {
		candidates = append(candidates, list.first(maxEach)...)
	}
	for _, p := range candidates {
		f, i := x.resolve(p)
		if _, ofBoth := t.sharedWith(distinct(f.wordsAt(i), maxWords)); f.summaries[i].id == t.id || ofBoth >= likeAway {
			found = append(found, f.statement(i))
		}
	}
	return found
}
