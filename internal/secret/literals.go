package secret

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/samefind/samefind/internal/lex"
)

// literals are all the values of a file, in order of their first line. A file of data has
// about one for each line, so each is kept as its place alone.
type literals struct {
	text string
	list []placed
	// For each prefix of the list:
	reach []int32         // the last line of any
	sums  func() []uint32 // the sum of their hashes; one more than the list has
}

// placed is a [literal] without its text.
type placed struct {
	start, end  int32
	line, until int32
	kind        literalKind
}

// A literalKind says how sure it is that a literal is secret.
type literalKind uint8

const (
	sureSecret literalKind = iota
	possibleSecret
	noSecret
)

func (p placed) in(text string) literal {
	return literal{text: text[p.start:p.end], line: int(p.line), until: int(p.until), candidate: p.kind != noSecret}
}

// bounds returns the part of the list that lies on a range of lines.
func (ls *literals) bounds(first, last int) (from, to int) {
	from = sort.Search(len(ls.reach), func(i int) bool { return int(ls.reach[i]) >= first })
	return from, max(from, sort.Search(len(ls.list), func(i int) bool { return int(ls.list[i].line) > last }))
}

// hash is the same for a literal however its white space is laid out.
func (ls *literals) hash(i int) uint32 {
	sum := sha256.Sum256([]byte(strings.Join(strings.Fields(ls.list[i].in(ls.text).text), " ")))
	return binary.BigEndian.Uint32(sum[:])
}

func (ls *literals) sumHashes() []uint32 {
	sums := make([]uint32, len(ls.list)+1)
	for i := range ls.list {
		sums[i+1] = sums[i] + ls.hash(i)
	}
	return sums
}

func (f *File) readLiterals() *literals {
	ls := &literals{text: string(f.data), list: slices.Clone(f.secretsAt)}
	add := func(s span, kind literalKind) {
		ls.list = append(lex.Grow(ls.list, s.end, len(ls.text)), placed{start: int32(s.start), end: int32(s.end), kind: kind})
	}
	switch {
	case f.binary():
		add(span{0, len(ls.text)}, noSecret)
	case f.language.Style() == lex.Program:
		programLiterals(ls.text, f.language.Regions(f.data), add)
	default:
		lineLiterals(ls.text, f.language.Style(), add)
	}
	f.findLines(ls.text, ls.list)
	slices.SortStableFunc(ls.list, func(a, b placed) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.kind, b.kind)) })
	ls.reach, ls.sums = make([]int32, len(ls.list)), sync.OnceValue(ls.sumHashes)
	reach := int32(0)
	for i, p := range ls.list {
		reach = max(reach, p.until)
		ls.reach[i] = reach
	}
	return ls
}

// findLines sorts literals by their start, and fills in their lines.
func (f *File) findLines(text string, list []placed) {
	slices.SortStableFunc(list, func(a, b placed) int { return cmp.Compare(a.start, b.start) })
	number := func(index int) int32 {
		if len(f.numbers) == 0 {
			return int32(index + 1)
		}
		return int32(f.numbers[min(index, len(f.numbers)-1)])
	}
	index, at := 0, int32(0)
	for i := range list {
		p := &list[i]
		index, at = index+strings.Count(text[at:p.start], "\n"), p.start
		p.line, p.until = number(index), number(index+strings.Count(text[p.start:p.end], "\n"))
	}
}

// unquoted returns a string's inside.
func unquoted(text string, s span) span {
	inside := strings.TrimLeft(s.in(text), "\"'`")
	s.start = s.end - len(inside)
	return span{s.start, s.start + len(strings.TrimRight(inside, "\"'`"))}
}

// mayBeSecret leaves out a stand-in, and the name of a credential.
func mayBeSecret(value string) bool {
	return strings.ContainsFunc(value, func(r rune) bool { return r >= 0x80 || isAlnum(byte(r)) }) && !isStandIn(value) && (!isCredentialName(value) || hasValueShape(value))
}
