package symbol

import (
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
)

// InDiff returns the innermost symbol around a line that a diff shows.
func InDiff(f *diff.File, line int, side finding.Side) Symbol {
	return At(FindInDiff(f, side), line)
}

// FindInDiff lists the symbols that the hunks show on one side of a diff.
func FindInDiff(f *diff.File, side finding.Side) []Symbol {
	if f == nil {
		return nil
	}
	var symbols []Symbol
	for _, h := range f.Hunks {
		start, other := h.NewStart, diff.Removed
		if side == finding.OldSide {
			start, other = h.OldStart, diff.Added
		}
		src := []byte(h.Section + "\n")
		for _, line := range h.Lines {
			if line.Kind != other {
				src = append(append(src, line.Text...), '\n')
			}
		}
		for _, s := range Find(f.Path(side), src) {
			symbols = append(symbols, Symbol{s.Name, max(start, start+s.Start-2), start + s.End - 2})
		}
	}
	return symbols
}
