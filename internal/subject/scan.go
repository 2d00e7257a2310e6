package subject

import (
	"regexp"
	"strings"

	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/lex"
)

// These match the values in strings that package lex leaves unread.
var (
	braceHole  = lazy.Regexp(`\{\{|\{([\pL_][^{}]*)\}`)
	dollarHole = lazy.Regexp(`\\.|\$\{+([^{}]*)\}+|\{\$([^{}]*)\}|\$([\pL_]\w*)`)
)

// A scanner turns source into tokens, and hands them on to be grouped.
type scanner struct {
	splitter
	language lex.Language
	line     int32
	// held is the latest token. It waits, since a string after it may show it to be a prefix.
	// placed is the one before it.
	held, placed token
	// holes says, for each open bracket, whether it opened an interpolation.
	holes       []bool
	quotedLines lineSet
}

// scan calls take with the tokens of each statement of source, in order of their first
// lines. The slice is used again after each call. It returns the lines that start inside a string.
func (f *file) scan(source []byte, take func(tokens)) (quotedLines lineSet) {
	s, text := scanner{splitter: splitter{isProgram: f.isProgram, take: take}, language: f.language, line: 1}, string(source)
	if f.language.IsProse() {
		s.lines(quoted, text)
	} else {
		at, inString := 0, false
		for _, region := range f.language.Regions(source) {
			s.code(text[at:region.Start], inString)
			if inString = region.Kind == lex.String; inString {
				s.quoted(text[region.Start:region.End], text[max(0, region.Start-2):region.Start])
			} else {
				s.lines(remark, text[region.Start:region.End])
			}
			at = region.End
		}
		s.code(text[at:], inString)
	}
	s.add(none, "") // lets go of the last token
	s.endStatement()
	return s.quotedLines
}

func (s *scanner) add(c class, text string) {
	if t := s.held; t.class != none {
		if t.class == quoted && s.placed.class == quoted && s.placed.line < t.line {
			s.quotedLines = s.quotedLines.with(int(t.line))
		}
		s.place(t)
		s.placed = t
	}
	s.held = token{text: text, line: s.line, class: c}
}

var classOfWord = [...]class{lex.Name: name, lex.Number: constant, lex.Constant: constant, lex.Keyword: keyword}

func (s *scanner) code(text string, afterString bool) {
	for at := 0; at < len(text); {
		end := at + 1
		switch c := text[at]; {
		case c == '\n':
			s.line++
		case c <= ' ':
		case lex.IsWord(c):
			for end < len(text) && lex.IsWord(text[end]) {
				end++
			}
			s.add(classOfWord[lex.ClassOf(text[at:end])], text[at:end])
		case isOpening(c):
			s.open(text[at:end], afterString && at == 0 && c != '[')
		case isClosing(c):
			s.close(text[at:end])
		default:
			end = at + signLength(text[at:])
			s.add(sign, text[at:end])
		}
		at = end
	}
}

// signLength returns the length of the operator or other sign that code starts with.
func signLength(code string) int {
	switch code[:min(len(code), 3)] {
	case "===", "!==", "...":
		return 3
	}
	switch code[:min(len(code), 2)] {
	case "==", "!=", "-=", "+=", "*=", "/=", "%=", "&=", "|=", "^=", "<=", ">=", ":=", ".=",
		"&&", "||", "??", "?.", "->", "=>", "::", "++", "--", "<<", "..", "!!":
		return 2
	}
	return 1
}

func (s *scanner) open(bracket string, hole bool) {
	if s.holes = append(s.holes, hole); hole {
		s.add(sign, interpolation)
		bracket = "("
	}
	s.add(sign, bracket)
}

func (s *scanner) close(bracket string) {
	if n := len(s.holes) - 1; n >= 0 {
		if s.holes[n] {
			bracket = ")"
		}
		s.holes = s.holes[:n]
	}
	s.add(sign, bracket)
}

// quoted adds a string, which follows the given bytes, and the values in it.
func (s *scanner) quoted(text, before string) {
	hole, at := s.holesIn(text, before), 0
	if s.held.class == name && len(s.held.text) <= 2 && strings.HasSuffix(before, s.held.text) {
		s.held = token{} // a prefix, such as "f"
	}
	if hole != nil {
		for _, match := range hole.FindAllStringSubmatchIndex(text, -1) {
			for group := 2; group < len(match); group += 2 {
				if match[group] < 0 {
					continue
				}
				s.lines(quoted, text[at:match[0]])
				s.code("("+text[match[group]:match[group+1]]+")", true)
				at = match[1]
			}
		}
	}
	s.lines(quoted, text[at:])
}

// holesIn returns the expression that finds the values in a string, or nil.
func (s *scanner) holesIn(text, before string) *regexp.Regexp {
	switch s.language {
	case lex.Python:
		if prefix := strings.ToLower(before); strings.HasSuffix(prefix, "f") || prefix == "fr" {
			return braceHole()
		}
	case lex.Rust:
		return braceHole()
	case lex.C, lex.CSharp, lex.Go, lex.Java, lex.JavaScript, lex.Ruby, lex.Swift, lex.TypeScript:
	default:
		if text[0] != '\'' && strings.Contains(text, "$") {
			return dollarHole()
		}
	}
	return nil
}

// lines adds a token for each line of a string or comment.
func (s *scanner) lines(c class, text string) {
	for line := range strings.Lines(text) {
		if trimmed := strings.TrimSpace(line); trimmed != "" {
			s.add(c, trimmed)
		}
		if strings.HasSuffix(line, "\n") {
			s.line++
		}
	}
}
