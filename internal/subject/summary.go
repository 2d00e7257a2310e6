package subject

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/lex"
)

// A summary is what is kept of every statement.
type summary struct {
	line        int32 // its first
	packedAt    int32 // where its tokens start
	wordsEnd    int32 // where its words end
	id, outline uint32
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
