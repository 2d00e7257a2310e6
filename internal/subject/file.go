package subject

import (
	"bytes"
	"iter"
	"slices"
	"strings"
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

// A summary is what is kept of every statement.
type summary struct {
	line        int32 // its first
	packedAt    int32 // where its tokens start
	wordsEnd    int32 // where its words end
	id, outline uint32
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

// read packs the file's statements and notes its imports.
func (f *file) read(source []byte) {
	var packed strings.Builder
	packed.Grow(len(source) + len(source)/8)
	quotedLines := f.scan(source, func(ts tokens) {
		f.summaries = append(lex.Grow(f.summaries, packed.Len(), len(source)), summary{line: ts[0].line, packedAt: int32(packed.Len())})
		pack(&packed, ts)
		f.noteImports(ts)
	})
	f.packed, f.lines = packed.String(), newLines(source, quotedLines)
}

// summarise completes the summaries, and drops those of statements that have no traits.
func (f *file) summarise() {
	kept, digest, s := f.summaries[:0], fnv.Start, &statement{file: f}
	for _, sum := range f.summaries {
		s.tokens = f.appendTokens(s.tokens[:0], sum)
		if s.describe(); len(s.traits) == 0 {
			continue
		}
		for _, t := range s.traits {
			if t.isWord() {
				f.words = append(lex.Grow(f.words, int(sum.packedAt), len(f.packed)), t)
			}
		}
		sum.wordsEnd, sum.id, sum.outline = int32(len(f.words)), s.id, s.outline()
		kept, digest = append(kept, sum), s.mixInto(digest)
	}
	f.summaries, f.digest = kept, digest.Sum()|1
}

func (f *file) appendTokens(ts tokens, of summary) tokens {
	return unpack(ts, f.packed[of.packedAt:], of.line)
}

// allTokens yields the tokens of each statement, in a slice that is used again.
func (f *file) allTokens(yield func(tokens) bool) {
	var ts tokens
	for _, sum := range f.summaries {
		if ts = f.appendTokens(ts[:0], sum); !yield(ts) {
			return
		}
	}
}

// wordsAt returns the words of the statement with an index.
func (f *file) wordsAt(i int) []trait {
	if i == 0 {
		return f.words[:f.summaries[0].wordsEnd]
	}
	return f.words[f.summaries[i-1].wordsEnd:f.summaries[i].wordsEnd]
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
		found[i] = f.unpack(from + i)
	}
	return found
}

func (f *file) statement(i int) *statement {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.unpack(i)
}

// unpack needs the lock.
func (f *file) unpack(i int) *statement {
	s := f.unpacked[i]
	if s == nil {
		var room [32]token
		s = f.newStatement(slices.Clone(f.appendTokens(room[:0], f.summaries[i])), i)
		f.unpacked[i] = s
	}
	return s
}

func (f *file) newStatement(ts tokens, index int) *statement {
	s := &statement{tokens: ts, file: f, index: index, traits: make([]trait, 0, len(ts))}
	s.describe()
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

// noteImports notes the names that a statement imports, and the ends of their paths.
func (f *file) noteImports(ts tokens) {
	if ts[0].text == "use" || slices.ContainsFunc(ts, func(t token) bool { return t.text == "import" && t.class == keyword || t.text == "require" }) {
		for _, t := range ts {
			if name := strings.TrimFunc(t.text[strings.LastIndexByte(t.text, '/')+1:], isQuote); !f.imports[name] {
				f.imports[strings.Clone(name)] = true // or it would keep a copy of the whole text
			}
		}
	}
}

// digestOf hashes statements, without their comments. It is never 0.
func digestOf(statements []*statement) uint32 {
	h := fnv.Start
	for _, s := range statements {
		h = s.mixInto(h)
	}
	return h.Sum() | 1
}

func (s *statement) mixInto(digest fnv.Hash) fnv.Hash {
	if s.isComment() {
		return digest
	}
	return digest.Mix(s.id)
}
