package secret

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"sort"
	"strings"

	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/lex"
)

// enclosed matches a quoted string, or the text of an element.
var enclosed = lazy.Regexp(`"[^"]*"|'[^']*'|>[^<>]+<`)

// literals are all the values of a file, in order of their first line.
type literals struct {
	list []literal
	// For each prefix of the list:
	reach []int    // the last line of any
	sums  []uint32 // the sum of their hashes; one more than the list has
}

// bounds returns the part of the list that lies on a range of lines.
func (ls literals) bounds(first, last int) (from, to int) {
	from = sort.SearchInts(ls.reach, first)
	return from, max(from, sort.Search(len(ls.list), func(i int) bool { return ls.list[i].line > last }))
}

func (f *File) readLiterals() literals {
	text := string(f.data)
	var candidates, others []span
	switch {
	case f.binary():
		others = []span{{0, len(text)}}
	case f.language.Style() == lex.Program:
		candidates, others = programLiterals(text, f.language.Regions(f.data))
	default:
		candidates, others = lineLiterals(text, f.language.Style())
	}
	ls := literals{sums: []uint32{0}}
	ls.list = slices.Concat(f.secrets, f.place(text, candidates, literal{candidate: true}), f.place(text, others, literal{}))
	slices.SortStableFunc(ls.list, func(a, b literal) int { return cmp.Compare(a.line, b.line) })
	reach := 0
	for i, l := range ls.list {
		sum := sha256.Sum256([]byte(strings.Join(strings.Fields(l.text), " ")))
		reach = max(reach, l.until)
		ls.reach, ls.sums = append(ls.reach, reach), append(ls.sums, ls.sums[i]+binary.BigEndian.Uint32(sum[:]))
	}
	return ls
}

// programLiterals returns the strings and numbers of a program, and the comments of
// lines that have no string. The candidates are those that could be a secret.
func programLiterals(text string, regions []lex.Region) (candidates, others []span) {
	numbers := func(code span) {
		for t := range tokens(code.in(text)) {
			if t = (span{code.start + t.start, code.start + t.end}); isDigit(text[t.start]) {
				others = append(others, t)
			}
		}
	}
	at, afterString := 0, false
	for _, region := range regions {
		numbers(span{at, region.Start})
		afterString = afterString && !strings.Contains(text[at:region.Start], "\n")
		whole := span{region.Start, region.End}
		if at = region.End; region.Kind == lex.Comment {
			if candidates = appendShaped(candidates, text, whole); !afterString {
				others = append(others, whole)
			}
			continue
		}
		value := unquoted(text, whole)
		isAssigned := byteAt(text, skipBack(text, whole.start, isBlank)-1) == '='
		if afterString = true; isKey(text, whole) || !mayBeSecret(value.in(text)) && (!isAssigned || !isVariable(value.in(text))) {
			others = append(others, value)
		} else {
			candidates = append(candidates, value)
		}
	}
	numbers(span{at, len(text)})
	return candidates, others
}

// lineLiterals returns the values of a file in which they need no quotes: of each
// line, all after its key, and as candidates its last field and its quoted strings.
func lineLiterals(text string, style lex.Style) (candidates, others []span) {
	at := 0
	for whole := range strings.Lines(text) {
		line := span{skip(text, at, isBlank), at + len(strings.TrimRight(whole, " \t\r\n"))}
		if at += len(whole); line.start >= line.end {
			continue
		}
		value := line
		if key := strings.IndexAny(strings.TrimRight(line.in(text), "="), "=:"); key >= 0 {
			value.start = min(skip(text, line.start+key+1, isBlank), line.end)
		}
		others = append(others, unquoted(text, value))

		setting, _, _ := strings.Cut(value.in(text), " #")
		last := unquoted(text, span{value.start + strings.LastIndexAny(setting, " \t") + 1, value.start + len(setting)})
		isSetting := style == lex.Settings && strings.IndexByte("#;[<", text[line.start]) < 0 || !strings.Contains(setting, " ")
		if isSetting && mayBeSecret(last.in(text)) && !strings.HasSuffix(setting, "=") && !strings.ContainsAny(setting, "<>") {
			candidates = append(candidates, last)
		}
		for _, q := range enclosed().FindAllStringIndex(line.in(text), -1) {
			if q := (span{line.start + q[0] + 1, line.start + q[1] - 1}); mayBeSecret(q.in(text)) && q != last {
				candidates = append(candidates, q)
			}
		}
		candidates = appendShaped(candidates, text, value)
	}
	return candidates, others
}

func appendShaped(spans []span, text string, within span) []span {
	for t := range tokens(within.in(text)) {
		if t = (span{within.start + t.start, within.start + t.end}); isValueShaped(t.in(text)) {
			spans = append(spans, t)
		}
	}
	return spans
}

// unquoted returns a string's inside.
func unquoted(text string, s span) span {
	inside := strings.TrimLeft(s.in(text), "\"'`")
	s.start = s.end - len(inside)
	return span{s.start, s.start + len(strings.TrimRight(inside, "\"'`"))}
}

// isKey reports whether a string names an entry of a map.
func isKey(text string, s span) bool {
	next := byteAt(text, s.end)
	return next == ':' || next == ']' && byteAt(text, s.start-1) == '[' && isName(byteAt(text, s.start-2))
}

// mayBeSecret leaves out a stand-in, and the name of a credential.
func mayBeSecret(value string) bool {
	return strings.ContainsFunc(value, func(r rune) bool { return r >= 0x80 || isAlnum(byte(r)) }) && !isStandIn(value) && (!isCredentialName(value) || hasValueShape(value))
}
