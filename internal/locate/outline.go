package locate

import "github.com/samefind/samefind/symbol"

// Outline returns the text of a file and its symbols. It reports false unless the
// tree has the whole file, and that is text.
func (t *Tree) Outline(path string) (text []byte, symbols []symbol.Symbol, ok bool) {
	f := t.file(path)
	if f == nil || f.partial() || f.binary {
		return nil, nil, false
	}
	for _, scope := range f.scopes[1:] {
		symbols = append(symbols, scope.Symbol)
	}
	return f.text, symbols, true
}
