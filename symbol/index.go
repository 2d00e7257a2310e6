package symbol

import (
	"cmp"
	"slices"
	"sort"
)

// At returns the innermost definition around a line of a file, or the zero Symbol. For
// many lines of one file, make an [Index].
func At(path string, src []byte, line int) Symbol { return NewIndex(Find(path, src)).At(line) }

// An Index finds the innermost symbol around a line, in logarithmic time. The
// zero value holds no symbols.
type Index struct {
	symbols []Symbol // the zero Symbol first
	runs    []run
}

// A run is the lines, from one up to the next run's, that share their innermost symbol.
type run struct {
	from   int
	symbol int
}

// NewIndex indexes symbols, given in any order. Of those around a line, the
// innermost is the one that starts last, then ends first, then is listed last.
func NewIndex(symbols []Symbol) Index {
	symbols = slices.Concat([]Symbol{{}}, symbols)
	slices.SortStableFunc(symbols[1:], func(a, b Symbol) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
	runs := make([]run, 0, 2*len(symbols))
	open := []int{0} // the zero Symbol stays at the bottom
	closeLast := func() {
		from := max(symbols[open[len(open)-1]].End+1, runs[len(runs)-1].from)
		open = open[:len(open)-1]
		runs = append(runs, run{from, open[len(open)-1]})
	}
	for i := 1; i < len(symbols); i++ {
		for len(open) > 1 && symbols[open[len(open)-1]].End < symbols[i].Start {
			closeLast()
		}
		open, runs = append(open, i), append(runs, run{symbols[i].Start, i})
	}
	for len(open) > 1 {
		closeLast()
	}
	return Index{symbols, runs}
}

// At returns the innermost symbol around a line, or the zero Symbol.
func (x Index) At(line int) Symbol {
	after := sort.Search(len(x.runs), func(i int) bool { return x.runs[i].from > line })
	if after == 0 {
		return Symbol{}
	}
	return x.symbols[x.runs[after-1].symbol]
}
