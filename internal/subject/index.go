package subject

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/symbol"
)

// An index finds statements by their words, and the names of symbols. It holds hashes
// alone, so that the files it was made of need not stay in memory.
type index struct {
	file    func(n int) *file
	entries []entry   // in order of file, then of place
	words   [][]trait // by file

	byWord, byID, byOutline postings
	defined                 map[trait]bool // the calls that name a symbol
}

// An entry stands for a statement.
type entry struct {
	file, at    int32
	id, outline uint32
	from, end   int32 // of its words, among those of its file
}

// postings are sorted. Each is a hash above the position of an entry that has it.
type postings []uint64

func posting(hash uint32, position int) uint64 { return uint64(hash)<<32 | uint64(position) }

func (p postings) of(hash uint32) postings {
	from, _ := slices.BinarySearch(p, posting(hash, 0))
	end, _ := slices.BinarySearch(p, posting(hash+1, 0))
	return p[from:end]
}

func (p postings) first(n int) postings { return p[:min(len(p), n)] }

// newIndex indexes the files that a function gives by number. Any may be nil.
func newIndex(count int, file func(n int) *file) *index {
	entries, words, defined := make([][]entry, count), make([][]trait, count), make([][]trait, count)
	parallel.Each(count, func(n int) {
		if f := file(n); f != nil {
			entries[n], words[n] = f.entries(n)
			for _, overloads := range f.named {
				defined[n] = append(defined[n], newTrait(call, leafOf(overloads[0])))
			}
		}
	})
	x := &index{file: file, entries: slices.Concat(entries...), words: words, defined: map[trait]bool{}}
	for _, name := range slices.Concat(defined...) {
		x.defined[name] = true
	}
	total := 0
	for _, inFile := range words {
		total += len(inFile)
	}
	x.byID, x.byOutline, x.byWord = make(postings, len(x.entries)), make(postings, len(x.entries)), make(postings, 0, total)
	for i, e := range x.entries {
		x.byID[i], x.byOutline[i] = posting(e.id, i), posting(e.outline, i)
		for _, word := range x.wordsOf(&e) {
			x.byWord = append(x.byWord, posting(uint32(word), i))
		}
	}
	for _, p := range []postings{x.byID, x.byOutline, x.byWord} {
		slices.Sort(p)
	}
	x.byWord = slices.Compact(x.byWord)
	return x
}

func (f *file) entries(number int) (entries []entry, words []trait) {
	entries = make([]entry, len(f.statements))
	for i, s := range f.statements {
		from := len(words)
		words = appendWords(words, s)
		entries[i] = entry{int32(number), int32(i), s.id, s.outline(), int32(from), int32(len(words))}
	}
	return entries, words
}

func leafOf(s symbol.Symbol) string { return s.Name[strings.LastIndexByte(s.Name, '.')+1:] }

func (x *index) entry(posting uint64) *entry { return &x.entries[uint32(posting)] }

func (x *index) wordsOf(e *entry) []trait { return x.words[e.file][e.from:e.end] }

func (x *index) statement(e *entry) *statement { return x.file(int(e.file)).statements[e.at] }

// like returns a bounded number of statements that are alike enough to be what became
// of a target, wherever they stand. They have its ID, or some of the rarer of its words.
// One may be there twice.
func (x *index) like(t *target) (found []*statement) {
	const maxLists, maxEach = 3, 16
	var lists []postings
	for _, word := range t.words {
		if with := x.byWord.of(uint32(word)); len(with) > 0 {
			lists = append(lists, with)
		}
	}
	slices.SortStableFunc(lists, func(a, b postings) int { return len(a) - len(b) })
	candidates := slices.Clone(x.byID.of(t.id).first(maxReported))
	for _, list := range lists[:min(len(lists), maxLists)] {
		candidates = append(candidates, list.first(maxEach)...)
	}
	for _, p := range candidates {
		e := x.entry(p)
		if _, ofBoth := t.sharedWith(distinct(x.wordsOf(e), maxWords)); e.id == t.id || ofBoth >= likeAway {
			found = append(found, x.statement(e))
		}
	}
	return found
}
