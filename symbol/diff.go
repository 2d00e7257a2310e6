package symbol

import (
	"bytes"
	"strings"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lex"
)

// InDiff returns the innermost symbol around a line on one side of a diff, or
// the zero Symbol. To look up many lines, make an [Index] of [FindInDiff] once.
func InDiff(f *diff.File, line int, side finding.Side) Symbol { return At(FindInDiff(f, side), line) }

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
	for n, h := range f.Hunks {
		start, hidden := h.NewStart, diff.Removed
		if side == finding.OldSide {
			start, hidden = h.OldStart, diff.Added
		}
		var src []byte
		for _, line := range h.Lines {
			if line.Kind != hidden {
				src = append(append(src, strings.TrimPrefix(line.Text, "\uFEFF")...), '\n')
			}
		}
		if n == 0 {
			language = lex.Detect(f.Path(side), src)
		}
		for _, s := range findInHunk(language, h.Section, src) {
			symbols = append(symbols, Symbol{s.Name, start + s.Start - 1, start + s.End - 1})
		}
	}
	return symbols
}

func findInHunk(language lex.Language, header string, src []byte) []Symbol {
	if len(src) == 0 || len(src) > MaxFileBytes || isBinary(src) {
		return nil
	}
	if grammars[language] == nil {
		symbols := firstColumn(src)
		lead := bytes.Count(src, newline)
		if len(symbols) > 0 {
			lead = symbols[0].Start - 1
		}
		return withHeader(heading([]byte(header), opensBlock(src)), lead, symbols)
	}
	outer := headerScope(language, header)
	s := newScanner(language, src)
	cut, lead := s.leavesHeader()
	if lead < 0 {
		lead = bytes.Count(src, newline)
	}
	s.block(0, cut, outer)
	s.block(cut, len(s.tokens), scope{})
	return withHeader(outer.name, lead, s.symbols)
}

// withHeader puts the header's symbol, which holds a hunk's leading lines, before the others.
func withHeader(name string, lines int, symbols []Symbol) []Symbol {
	if name == "" || lines == 0 {
		return symbols
	}
	return append([]Symbol{{name, 1, lines}}, symbols...)
}

// headerScope returns the scope that a hunk header opens. The header is one line
// of a definition and may be cut short, so it is completed first.
func headerScope(language lex.Language, header string) scope {
	header += "\n" + strings.Repeat(")", max(0, strings.Count(header, "(")-strings.Count(header, ")"))) + "{"
	s := newScanner(language, []byte(strings.Replace(header, "\n)", ")", 1)))
	d := s.recognise(s, s.statement(0, len(s.tokens), scope{}), scope{})
	if d.qualifier {
		return scope{holds: d.holds}
	}
	return scope{name: qualify("", d.name), holds: d.holds}
}

// leavesHeader returns the first token of a hunk that is outside the header's
// definition, and the last line inside it: -1 if the hunk never leaves.
func (s *scanner) leavesHeader() (token, line int) {
	for i := 0; i < len(s.tokens); i = s.next(i) {
		switch t := &s.tokens[i]; {
		case !t.first || t.indent > 0 || t.kind.in("){q") || s.isLabel(i):
		case t.kind.in("}e"):
			return i + 1, int(t.line)
		case i == 0:
			return 0, 0
		default:
			return i, s.lastLine(i - 1)
		}
	}
	return len(s.tokens), -1
}
