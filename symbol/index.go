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
type Index struct{ runs []run }

// A run is the lines, from one up to the next run's, that share their innermost symbol.
type run struct {
	from   int
	symbol Symbol
}

// NewIndex indexes symbols, given in any order. Of those around a line, the
// innermost is the one that starts last, then ends first, then is listed last.
func NewIndex(symbols []Symbol) Index {
	symbols = slices.Clone(symbols)
	slices.SortStableFunc(symbols, func(a, b Symbol) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End))
	})
	runs := make([]run, 0, 2*len(symbols))
	open := []Symbol{{}} // the zero Symbol stays at the bottom
	closeLast := func() {
		from := max(open[len(open)-1].End+1, runs[len(runs)-1].from)
		open = open[:len(open)-1]
		runs = append(runs, run{from, open[len(open)-1]})
	}
	for _, s := range symbols {
		for len(open) > 1 && open[len(open)-1].End < s.Start {
			closeLast()
		}
		open, runs = append(open, s), append(runs, run{s.Start, s})
	}
	for len(open) > 1 {
		closeLast()
	}
	return Index{runs}
}

// At returns the innermost symbol around a line, or the zero Symbol.
func (x Index) At(line int) Symbol {
	after := sort.Search(len(x.runs), func(i int) bool { return x.runs[i].from > line })
	if after == 0 {
		return Symbol{}
	}
	return x.runs[after-1].symbol
}
