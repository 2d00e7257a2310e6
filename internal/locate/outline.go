package locate

import (
	"bytes"
	"iter"

	"github.com/samefind/samefind/symbol"
)

// An Outline is the text of a file, and its symbols.
type Outline struct {
	// Text has blank lines for those that a diff does not show, if the file is known only from one.
	Text    []byte
	Symbols iter.Seq[symbol.Symbol]
	Index   symbol.Index // of the symbols
}

// Outline returns the outline of a file, if the tree has any text of it.
func (t *Tree) Outline(path string) (o Outline, ok bool) {
	f := t.file(path)
	if f == nil || f.binary {
		return Outline{}, false
	}
	o.Index, o.Symbols = f.symbols, func(yield func(symbol.Symbol) bool) {
		for _, scope := range f.scopes[1:] {
			if !yield(scope.Symbol) {
				return
			}
		}
	}
	if !f.partial() {
		o.Text = f.text
		return o, true
	}
	number := int32(0)
	for _, l := range f.lines {
		if l.number > maxFileBytes {
			return Outline{}, false
		}
		line, _, _ := bytes.Cut(f.text[l.start:], []byte("\n"))
		o.Text = append(o.Text, bytes.Repeat([]byte("\n"), int(max(0, l.number-number-1)))...)
		o.Text = append(append(o.Text, line...), '\n')
		number = l.number
	}
	return o, true
}
