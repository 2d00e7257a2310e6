package locate

import (
	"math"
	"slices"
	"sort"
	"unicode/utf8"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fnv"
)

// How many tokens a sketch takes in.
const (
	maxLineTokens    = 32  // of the first flagged line
	maxContextTokens = 20  // on each side of it
	maxSpanTokens    = 512 // of all flagged lines, as one hash
)

// A Sketch describes a place in the code by hashes alone. The zero value means
// that there was no code to look at.
type Sketch struct {
	// window holds the first flagged line, window[from:to], and what surrounds it.
	// The finding's column is at window[anchor].
	window           []token
	from, anchor, to uint8
	copies           uint8 // lines of the file that equal the first flagged line
	seen             bool  // the file was there

	span   span
	symbol uint32 // hash of the qualified name, or 0
	leaf   token  // its last part
	body   uint32 // hash of the symbol, or of the file if there is no line
	offset uint32 // lines from the symbol's start
}

// A span describes all the flagged lines.
type span struct {
	length uint16 // in tokens
	hash   uint32
	shape  uint32 // the hash if all names were one
	notes  uint32 // hash of the comments beside and between them
}

// Sketch describes the code at a location, and names the symbol around it.
func (t *Tree) Sketch(at finding.Location) (s Sketch, symbol string) {
	f := t.file(at.Path)
	switch {
	case f == nil:
		return Sketch{seen: t.Content(at.Path).Presence == Present}, ""
	case at.Line == 0:
		return Sketch{seen: true, body: f.hash}, ""
	}
	scope := f.scopeAt(at.Line)
	s = Sketch{seen: true}.in(scope, at.Line)
	if scope.id != 0 && !f.partial() {
		s.body = scope.body.Sum()
	}

	// A range may start on a line that has no tokens, and a line may be all it has.
	first := f.tokenAt(at.Line)
	from, anchor, to := first, first, first
	if i := f.lineFrom(at.Line); i < len(f.lines) && int(f.lines[i].number) <= at.LastLine() {
		l := f.lines[i]
		if int(l.number) == at.Line {
			anchor = f.tokenAtColumn(l, at.Column)
		}
		from = l.clipStart(anchor)
		to = min(int(l.end), from+maxLineTokens)
		s.copies = uint8(min(f.copies(l.hash), math.MaxUint8))
		s.span, _ = f.span(from, f.tokenAt(at.LastLine()+1), maxSpanTokens)
	} else if f.partial() {
		return s, scope.Name
	}
	start := max(0, from-maxContextTokens)
	s.window = f.tokens[start:min(len(f.tokens), to+maxContextTokens)]
	s.from, s.anchor, s.to = uint8(from-start), uint8(anchor-start), uint8(to-start)
	return s, scope.Name
}

// Shows reports whether a sketch is of the code at a location of the tree.
func (t *Tree) Shows(at finding.Location, s Sketch) bool {
	there, _ := t.Sketch(at)
	return there.Hash() == s.Hash()
}

// clipStart returns the first of the line's tokens that a sketch takes in. Of a long
// line, those are the ones around the anchor.
func (l line) clipStart(anchor int) int {
	return max(int(l.first), min(anchor-maxLineTokens/2, int(l.end)-maxLineTokens))
}

// in returns the sketch as it stands on a line of a scope.
func (s Sketch) in(scope *scope, line int) Sketch {
	s.symbol, s.leaf, s.offset = scope.id, scope.leaf, 0
	if scope.id != 0 {
		s.offset = uint32(line - scope.Start)
	}
	return s
}

// flagged returns the tokens of the first flagged line.
func (s *Sketch) flagged() []token { return s.window[s.from:s.to] }

// IsZero reports whether the sketch describes nothing.
func (s Sketch) IsZero() bool {
	return !s.seen && len(s.window) == 0 && s.span == span{} && s.symbol|s.body == 0
}

// Flagged is equal for two sketches of the same flagged lines, whatever is around them.
func (s Sketch) Flagged() uint32 { return s.span.hash }

// Unread reports whether the sketch was made without its file.
func (s Sketch) Unread() bool { return !s.seen }

// SymbolHash is equal for two sketches in symbols of one name. It is 0 outside any.
func (s Sketch) SymbolHash() uint32 { return s.symbol }

// Multiplied reports whether the file has more copies of the flagged line than it had.
func (s Sketch) Multiplied(earlier Sketch) bool {
	return s.copies > earlier.copies && slices.Equal(s.flagged(), earlier.flagged())
}

// HasCode reports whether the sketch holds flagged code, and not just a file.
func (s Sketch) HasCode() bool { return s.span.length > 0 }

// IsComment reports whether the flagged lines start with one that is only a comment.
func (s Sketch) IsComment() bool { return s.HasCode() && s.flagged()[0].kind() == remark }

// Hash is equal for two sketches of the same code in the same surroundings.
func (s Sketch) Hash() uint64 {
	place := fnv.Start.Mix(s.symbol).Mix(s.span.hash).Mix(uint32(s.from)).Mix(uint32(s.anchor))
	return uint64(hashTokens(s.window))<<32 | uint64(place.Sum())
}

// span describes up to limit tokens of tokens[from:end], and returns where it
// stopped. If the first is code, lines of comment are not among them.
func (f *file) span(from, end, limit int) (span, int) {
	var s span
	hash, shape, notes := fnv.Start, fnv.Start, fnv.Start
	at, i := from, f.lineOf(from)
	for end = min(end, from+4*maxSpanTokens); at < end && int(s.length) < limit; i++ {
		l := f.lines[i]
		if f.tokens[at].kind() == remark && f.tokens[from].kind() != remark {
			at, notes = int(l.end), notes.Mix(l.hash)
			continue
		}
		if l.note != 0 {
			notes = notes.Mix(l.note)
		}
		s.notes = notes.Sum() // comments after the last line of code are not among the lines
		for ; at < int(l.end) && int(s.length) < limit; at++ {
			t := f.tokens[at]
			hash, s.length = hash.Mix(uint32(t)), s.length+1
			if t.kind() == name {
				t = name
			}
			shape = shape.Mix(uint32(t))
		}
	}
	s.hash, s.shape = hash.Sum(), shape.Sum()
	return s, at
}

// tokenAtColumn returns the position of the first token at or after a column.
func (f *file) tokenAtColumn(l line, column int) int {
	// Columns count characters. Far along a line, bytes are near enough.
	const exact = 256
	offset := int(l.start)
	for n := 1; n < min(column, exact) && offset < len(f.text); n++ {
		_, size := utf8.DecodeRune(f.text[offset:])
		offset += size
	}
	offset += max(0, column-exact)
	offsets := f.offsets[l.first:l.end]
	return int(l.first) + sort.Search(len(offsets), func(i int) bool { return int(offsets[i]) >= offset })
}
