package subject

import (
	"bytes"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/symbol"
)

type file struct {
	path     string
	language lex.Language
	// isProgram is false for settings, prose, and languages whose symbols are unknown.
	isProgram bool
	lines     [][]byte
	// quotedLines holds the lines that start inside a string.
	quotedLines map[int]bool
	statements  []*statement
	digest      uint32
	imports     map[string]bool
	symbols     symbol.Index
	named       map[uint32][]symbol.Symbol // by the hash of the name
	index       func() *index
	constants   func() map[string]token
	lineHashes  func() map[uint32]bool
	stemsOf     sync.Map // by word, since stemming is slow
}

func newFile(path string, source []byte, symbols []symbol.Symbol) *file {
	if !utf8.Valid(source) { // so that saving it as UTF-8 changes nothing
		source, _ = charmap.Windows1252.NewDecoder().Bytes(source)
	}
	isProgram := lex.HasSymbols(path) || bytes.HasPrefix(source, []byte("#!"))
	if !isProgram {
		symbols = nil // they are guessed from indentation, and repeat
	}
	f := &file{
		path: path, language: lex.Detect(path, source), isProgram: isProgram,
		lines: bytes.Split(source, []byte("\n")), symbols: symbol.NewIndex(symbols), named: map[uint32][]symbol.Symbol{}, quotedLines: map[int]bool{},
	}
	for _, s := range symbols {
		f.named[nameOf(s)] = append(f.named[nameOf(s)], s)
	}
	all := scan(f.language, source)
	for i, t := range all {
		if t.class == quoted && all.at(i-1).class == quoted && all[i-1].line < t.line {
			f.quotedLines[t.line] = true
		}
	}
	runs := split(all, f.isProgram)
	f.imports = importsOf(runs)
	f.statements = f.describe(runs)
	f.digest, f.index = digestOf(f.statements), sync.OnceValue(func() *index { return newIndex(1, func(int) *file { return f }) })
	f.constants = sync.OnceValue(f.findConstants)
	f.lineHashes = sync.OnceValue(func() map[uint32]bool {
		hashes := make(map[uint32]bool, len(f.lines))
		for i := range f.lines {
			hashes[f.lineHash(i+1)] = true
		}
		return hashes
	})
	return f
}

// quotedLine is the bit of a line's hash that says that it starts inside a string.
const quotedLine = 1

// lineHash hashes the bytes of a line.
func (f *file) lineHash(line int) uint32 {
	hash := fnv.Sum(bytes.TrimSpace(f.lines[line-1])) & hashMask &^ quotedLine
	if f.quotedLines[line] {
		hash |= quotedLine
	}
	return hash
}

func (f *file) stems(word string) []string {
	stems, ok := f.stemsOf.Load(word)
	if !ok {
		stems = wording.Stems(word)
		f.stemsOf.Store(word, stems)
	}
	return stems.([]string)
}

func nameOf(s symbol.Symbol) uint32 { return fnv.Sum(s.Name) & hashMask }

// parse reads a piece of code as if it stood in the file.
func (f *file) parse(code string) []*statement {
	return f.describe(split(scan(f.language, []byte(code)), f.isProgram))
}

// describe makes statements of the runs of tokens that have any traits.
func (f *file) describe(runs []tokens) (statements []*statement) {
	var traits []trait
	for _, run := range runs {
		traits = traits[:0]
		for t := range f.traitsOf(run) {
			traits = append(traits, t)
		}
		if len(traits) > 0 {
			statements = append(statements, &statement{tokens: run, file: f, index: len(statements), traits: slices.Clone(traits), id: hashOf(traits, nil)})
		}
	}
	return statements
}

// importsOf returns the names that statements import, and the ends of their paths.
func importsOf(runs []tokens) map[string]bool {
	imports := map[string]bool{}
	for _, run := range runs {
		if !slices.ContainsFunc(run, func(t token) bool { return t.is("import") || t.text == "require" }) && run[0].text != "use" {
			continue
		}
		for _, t := range run {
			imports[strings.TrimFunc(t.text[strings.LastIndexByte(t.text, '/')+1:], isQuote)] = true
		}
	}
	return imports
}

// digestOf hashes statements, without their comments. It is never 0.
func digestOf(statements []*statement) uint32 {
	h := fnv.Start
	for _, s := range statements {
		if !s.isComment() {
			h = h.Mix(s.id)
		}
	}
	return h.Sum() | 1
}

// between returns the statements that have a part in a range of lines.
func (f *file) between(first, last int) []*statement {
	from, end := f.firstFrom(first), f.firstFrom(last+1)
	// The comments within a statement follow it.
	for i := from - 1; i >= max(0, from-maxStatementTokens); i-- {
		if s := f.statements[i]; s.tokens[0].class != remark {
			if s.last() >= first {
				from = i
			}
			break
		}
	}
	return f.statements[from:max(from, end)]
}

// Outside any symbol, how many statements on each side count as near a line, and how many
// may come to be near it as the file changes.
const (
	nearReach = 12
	wideReach = 150
)

// around returns the statements of the symbol around a line or, if there is none
// or it is huge, those within reach of the line.
func (f *file) around(line, reach int) []*statement {
	const maxStatements = 600
	if s := f.symbols.At(line); s.Name != "" {
		if found := f.between(s.Start, s.End); len(found) <= maxStatements {
			return found
		}
	}
	at := f.firstFrom(line)
	return f.statements[max(0, at-reach):min(len(f.statements), at+reach+1)]
}

// firstFrom returns the index of the first statement that starts on or after a line.
func (f *file) firstFrom(line int) int {
	return sort.Search(len(f.statements), func(i int) bool { return f.statements[i].first() >= line })
}

// near returns the statements around s.
func (s *statement) near() []*statement { return s.file.around(s.first(), nearReach) }
