package symbol

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/limit"
)

// FindInDiff is [Find] for a file that is known only from a diff. It reads the
// lines that each hunk shows on one side, and takes the hunk's header for the
// definition that the hunk starts in. Symbols extend no further than their hunk.
//
// Git's headers name the outermost definition, so a line deep in a method may
// get only its class. Prefer [Find] when the file can be had.
func FindInDiff(f *diff.File, side finding.Side) []Symbol {
	if f == nil {
		return nil
	}
	var symbols []Symbol
	var language lex.Language
	var oldHeader, header string
	for n, h := range f.Hunks {
		start, hidden := h.NewStart, diff.Removed
		if side == finding.OldSide {
			start, hidden = h.OldStart, diff.Added
		}
		// A header is a line of the old file, which an earlier hunk may have replaced.
		if h.Section == "" || !strings.HasPrefix(oldHeader, h.Section) {
			oldHeader, header = h.Section, h.Section
		}
		above := header
		var src []byte
		for _, line := range h.Lines {
			r, _ := utf8.DecodeRuneInString(line.Text)
			if line.Kind != diff.Added && startsHeading(r) {
				oldHeader = line.Text
			}
			if line.Kind != hidden && startsHeading(r) {
				header = line.Text
			}
			if line.Kind != hidden && len(src) <= limit.FileBytes {
				src = append(append(src, line.Text...), '\n')
			}
		}
		src = readable(src)
		if n == 0 {
			language = lex.Detect(f.Path(side), src)
		}
		for _, s := range findInHunk(language, above[:min(len(above), maxName)], src) {
			symbols = append(symbols, Symbol{s.Name, start + s.Start - 1, start + s.End - 1})
		}
	}
	return symbols
}

func findInHunk(language lex.Language, header string, src []byte) []Symbol {
	lead := Symbol{Start: 1, End: bytes.Count(src, newline)} // the lines under the header
	var symbols []Symbol
	if language.IsData() {
		return outlineHunk(language, header, src)
	}
	if grammars[language] == nil {
		lead.Name, symbols = heading([]byte(header), opensBlock(src)), firstColumn(src)
		if len(symbols) > 0 {
			lead.End = symbols[0].Start - 1
		}
	} else {
		outer, s := headerDefinition(language, header), newScanner(language, src)
		cut := s.leavesHeader()
		s.block(0, cut, scope{name: outer.name, holds: outer.holds})
		s.block(cut, len(s.tokens), scope{})
		if symbols = s.symbols; !outer.qualifier {
			lead.Name = outer.name
		}
		if cut < len(s.tokens) || s.token(cut-1).indent == 0 && s.kind(cut-1).in('}', end) {
			lead.End = s.lastLine(cut - 1)
		}
	}
	if lead.Name == "" || lead.End == 0 {
		return symbols
	}
	return append([]Symbol{lead}, symbols...)
}

// headerDefinition returns what a hunk header defines. The header is only the
// first line of that, and may be cut short, so it is completed first.
func headerDefinition(language lex.Language, header string) definition {
	header = closeParameters(header)
	d := nothing
	for _, rest := range [...]string{"\n{", " => {"} {
		s := newScanner(language, []byte(header+rest))
		d = s.recognise(s, s.statement(0, len(s.tokens), scope{}), scope{})
		if s.token(0).role&label != 0 { // "public:"
			d.holds = members
		}
		if d != nothing {
			break
		}
	}
	if grammars[language] == script && d.holds == members { // or "if (x) {" would be a method
		d.holds = statements
	}
	d.name = qualify("", d.name)
	return d
}

// closeParameters turns "f(a, {" into "f()".
func closeParameters(line string) string {
	depth, open := 0, 0
	for i := range len(line) {
		if line[i] == '(' {
			if depth++; depth == 1 {
				open = i
			}
		} else if line[i] == ')' && depth > 0 {
			depth--
		}
	}
	if depth > 0 {
		return line[:open] + "()"
	}
	return line
}

// leavesHeader returns the first token of a hunk that is outside the definition
// in its header.
func (s *scanner) leavesHeader() int {
	for i := 0; i < len(s.tokens); i = s.next(i) {
		t := &s.tokens[i]
		switch goesOn := t.kind.in(')', '{', quoted) || t.role&clause != 0 || s.isLabel(i); {
		case !t.first || t.indent > 0 || goesOn:
		case t.kind == '}' && s.kind(i+1).in(')', ':') && s.kind(i+2) != ';': // it closes parameters
		case t.kind.in('}', end):
			return i + 1
		default:
			return i
		}
	}
	return len(s.tokens)
}
