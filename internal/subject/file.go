package subject

import (
	"bytes"
	"iter"
	"slices"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/symbol"
)

// A file holds a summary of each of its statements, and unpacks those that are asked for.
// It is safe for concurrent use.
type file struct {
	path     string
	language lex.Language
	// isProgram is false for settings, prose, and languages whose symbols are unknown.
	isProgram  bool
	lines      lines
	imports    map[string]bool
	symbols    symbol.Index
	allSymbols iter.Seq[symbol.Symbol]
	digest     uint32 // see [digestOf]

	summaries []summary
	packed    string  // the tokens of all statements
	words     []trait // of all statements

	mu       sync.Mutex
	unpacked map[int]*statement // by index

	index     func() *index
	constants func() map[string]token
	named     func() map[uint32][]locate.Lines // the symbols, by [nameOf]
	stemsOf   sync.Map                         // by word, since stemming is slow
}

func newFile(path string, outline locate.Outline) *file {
	source := outline.Text
	if !utf8.Valid(source) { // so that saving it as UTF-8 changes nothing
		source, _ = charmap.Windows1252.NewDecoder().Bytes(source)
	}
	isProgram := lex.HasSymbols(path) || bytes.HasPrefix(source, []byte("#!"))
	if !isProgram || outline.Symbols == nil { // Those of other files are guessed from indentation, and repeat.
		outline.Index, outline.Symbols = symbol.Index{}, slices.Values([]symbol.Symbol(nil))
	}
	f := &file{
		path: path, language: lex.Detect(path, source), isProgram: isProgram,
		imports: map[string]bool{}, unpacked: map[int]*statement{}, symbols: outline.Index, allSymbols: outline.Symbols,
	}
	// Traits depend on the imports, which may stand anywhere, so there are two passes.
	f.read(source)
	f.summarise()
	f.index = sync.OnceValue(func() *index { return newIndex([]*file{f}) })
	f.constants, f.named = sync.OnceValue(f.findConstants), sync.OnceValue(f.findNamed)
	return f
}

// statements returns the statements in a range of indexes, as far as there are any.
// An index gives the same one each time.
func (f *file) statements(from, end int) []*statement {
	end = min(end, len(f.summaries))
	from = min(max(from, 0), end)
	f.mu.Lock()
	defer f.mu.Unlock()
	found := make([]*statement, end-from)
	for i := range found {
		found[i] = f.load(from + i)
	}
	return found
}

func (f *file) statement(i int) *statement {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.load(i)
}

// load returns a statement, which it unpacks the first time. The caller holds the lock.
func (f *file) load(i int) *statement {
	s := f.unpacked[i]
	if s == nil {
		var room [32]token // for most statements
		s = f.newStatement(slices.Clone(f.appendTokens(room[:0], f.summaries[i])), i)
		f.unpacked[i] = s
	}
	return s
}

func (f *file) stems(word string) []string {
	stems, ok := f.stemsOf.Load(word)
	if !ok {
		stems = wording.Stems(word)
		f.stemsOf.Store(word, stems)
	}
	return stems.([]string)
}

func (f *file) findNamed() map[uint32][]locate.Lines {
	named := map[uint32][]locate.Lines{}
	for s := range f.allSymbols {
		named[nameOf(s)] = append(named[nameOf(s)], locate.Lines{First: int32(s.Start), Last: int32(s.End)})
	}
	return named
}

func nameOf(s symbol.Symbol) uint32 { return fnv.Sum(s.Name) & hashMask }

// parse reads a piece of code as if it stood in the file.
func (f *file) parse(code string) (statements []*statement) {
	f.scan([]byte(code), func(ts tokens) {
		if s := f.newStatement(slices.Clone(ts), len(statements)); len(s.traits) > 0 {
			statements = append(statements, s)
		}
	})
	return statements
}
