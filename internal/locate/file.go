package locate

import (
	"bytes"
	"slices"
	"sort"
	"sync"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/symbol"
)

// A file is one file of a tree. The fields after the first group are filled in by
// analyse.
type file struct {
	path    string
	content Content
	finder  symbol.Finder
	skipped bool // it is past the bounds on analysis
	once    sync.Once
	secrets func() *secret.File

	binary  bool
	text    []byte
	tokens  []token
	offsets []int32 // of each token in text
	lines   []line  // only those with tokens
	hash    uint32  // of all tokens

	symbols symbol.Index
	scopes  []scope           // the first is for the code outside any symbol
	extents map[Lines]int32   // the scope with a given first and last line
	named   map[uint32]*scope // by the hash of the name; the first of several

	hashesOnce sync.Once
	lineHashes []uint32 // sorted; see [file.copies]

	headingsOnce sync.Once
	headings     symbol.Index // see [Tree.Heading]
}

type line struct {
	number     int32
	first, end int32 // its tokens
	start      int32 // its offset in the text
	hash       uint32
	note       uint32 // hash of the comment beside its code, or 0
	scope      int32  // index of its innermost scope
	inString   bool   // it starts inside a string
}

func (f *file) analyse() {
	var symbols []symbol.Symbol
	switch {
	case f.partial():
		symbols = f.scanPatch()
	case bytes.IndexByte(f.content.Data, 0) >= 0:
		f.hash, f.binary = fnv.Sum(f.content.Data), true
	default:
		f.text = f.content.Data
		f.scan()
		f.hash = hashTokens(f.tokens)
		symbols = f.finder(f.path, f.text)
	}
	f.findScopes(symbols)
}

// copies counts the lines that have a hash.
func (f *file) copies(hash uint32) (n int) {
	const fewLines = 2048 // to go through them for each finding is quicker than to sort them
	if len(f.lines) <= fewLines {
		for i := range f.lines {
			if f.lines[i].hash == hash {
				n++
			}
		}
		return n
	}
	f.hashesOnce.Do(func() {
		f.lineHashes = make([]uint32, len(f.lines))
		for i := range f.lines {
			f.lineHashes[i] = f.lines[i].hash
		}
		slices.Sort(f.lineHashes)
	})
	from, _ := slices.BinarySearch(f.lineHashes, hash)
	return sort.Search(len(f.lineHashes)-from, func(i int) bool { return f.lineHashes[from+i] != hash })
}

// partial reports whether the file is known only from a diff.
func (f *file) partial() bool { return f.content.Data == nil }

// scanPatch scans the lines that the diff shows, under their real numbers.
func (f *file) scanPatch() []symbol.Symbol {
	var numbers []int32
	for _, hunk := range f.content.Patch.Hunks {
		for _, l := range hunk.Lines {
			number := l.New
			if f.content.OldSide {
				number = l.Old
			}
			if number > 0 && len(f.text) < maxFileBytes {
				f.text, numbers = append(append(f.text, l.Text...), '\n'), append(numbers, int32(number))
			}
		}
	}
	f.scan()
	for i := range f.lines {
		f.lines[i].number = numbers[min(int(f.lines[i].number), len(numbers))-1]
	}
	return symbol.FindInDiff(f.content.Patch, f.content.side())
}

// lineFrom returns the index of the first line with at least the given number.
func (f *file) lineFrom(number int) int {
	return sort.Search(len(f.lines), func(i int) bool { return int(f.lines[i].number) >= number })
}

// lineOf returns the index of the line that holds a token.
func (f *file) lineOf(at int) int {
	return sort.Search(len(f.lines), func(i int) bool { return int(f.lines[i].end) > at })
}

// numberOf returns the number of the line that holds a token.
func (f *file) numberOf(at int) int { return int(f.lines[f.lineOf(at)].number) }

// tokenAt returns the position of the first token on or after a line number.
func (f *file) tokenAt(number int) int {
	if i := f.lineFrom(number); i < len(f.lines) {
		return int(f.lines[i].first)
	}
	return len(f.tokens)
}

func (f *file) indentation(l line) int {
	text := f.text[l.start:]
	return len(text) - len(bytes.TrimLeft(text, " \t"))
}
