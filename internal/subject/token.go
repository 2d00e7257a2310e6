package subject

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/lex"
)

// A token is a word, a sign, or one line of a string or comment. Unlike those of
// package locate, these keep their text, and include brackets and commas.
type token struct {
	text  string
	class class
	line  int
}

type class uint8

const (
	none class = iota // before the first token, or after the last
	name
	keyword
	constant
	sign
	quoted // part of a string, with its quotes
	remark // part of a comment
)

// interpolation is the sign that joins a string to a value that is interpolated in
// it, so that f"a{b}" reads like "a" + (b).
const interpolation = "{+}"

// tokens is a run of tokens that may be read past its ends.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// is reports whether the token is a sign or keyword, and one of those given.
func (t token) is(texts ...string) bool {
	return (t.class == sign || t.class == keyword) && slices.Contains(texts, t.text)
}

func (t token) opens() bool   { return t.is("(", "[", "{") }
func (t token) closes() bool  { return t.is(")", "]", "}") }
func (t token) selects() bool { return t.is(".", "?.", "->", "::") }
func (t token) assigns() bool { return t.is("=", ":=", "+=", ".=") }

// edge walks from token i in steps of 1 or -1, over whole pairs of brackets, and
// returns the position of the first token that is a stop or an unpaired bracket.
func (ts tokens) edge(i, step int, stop func(token) bool) int {
	for depth := 0; 0 <= i && i < len(ts); i += step {
		switch t := ts[i]; {
		case t.opens():
			depth += step
		case t.closes():
			depth -= step
		case depth == 0 && stop != nil && stop(t):
			return i
		}
		if depth < 0 {
			break
		}
	}
	return i
}

// inside returns the tokens between the bracket at i and its partner.
func (ts tokens) inside(i int) tokens { return ts[i+1 : ts.edge(i+1, 1, nil)] }

// chainStart returns where the "a.b.c" that ends at token i starts.
func (ts tokens) chainStart(i int) int {
	for ts.at(i-1).selects() && ts.at(i-2).class == name {
		i -= 2
	}
	return i
}

// isCall reports whether the name at i is called, perhaps as a macro.
func (ts tokens) isCall(i int) bool {
	return ts[i].class == name && (ts.at(i+1).is("(") || ts.at(i+1).is("!") && ts.at(i+2).is("("))
}

var (
	longSign = lazy.Regexp(`^(?:[=!]==?|[-+*/%&|^<>:.]=|&&|\|\||\?[?.]|[-=]>|::|\+\+|--|<<|\.\.\.?|!!)`)
	// The values in strings that package lex leaves unread.
	braceHole  = lazy.Regexp(`\{\{|\{([\pL_][^{}]*)\}`)
	dollarHole = lazy.Regexp(`\\.|\$\{+([^{}]*)\}+|\{\$([^{}]*)\}|\$([\pL_]\w*)`)
)

type scanner struct {
	tokens   tokens
	line     int
	language lex.Language
	// holes says, for each open bracket, whether it opened an interpolation.
	holes []bool
}

// scan splits source into tokens.
func scan(language lex.Language, source []byte) tokens {
	const bytesPerToken = 4 // of usual source
	s, text, at := scanner{line: 1, language: language, tokens: make(tokens, 0, len(source)/bytesPerToken)}, string(source), 0
	if language.IsProse() {
		s.lines(quoted, text)
		return s.tokens
	}
	inString := false
	for _, region := range language.Regions(source) {
		s.code(text[at:region.Start], inString)
		if inString = region.Kind == lex.String; inString {
			s.quoted(text[region.Start:region.End], text[max(0, region.Start-2):region.Start])
		} else {
			s.lines(remark, text[region.Start:region.End])
		}
		at = region.End
	}
	s.code(text[at:], inString)
	return s.tokens
}

func (s *scanner) add(c class, text string) { s.tokens = append(s.tokens, token{text, c, s.line}) }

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
			s.add([...]class{lex.Name: name, lex.Number: constant, lex.Constant: constant, lex.Keyword: keyword}[lex.ClassOf(text[at:end])], text[at:end])
		case strings.IndexByte("([{", c) >= 0:
			s.open(text[at:end], afterString && at == 0 && c != '[')
		case strings.IndexByte(")]}", c) >= 0:
			s.close(text[at:end])
		default:
			if end < len(text) && strings.IndexByte("=&|?.>:+-<!", text[end]) >= 0 {
				end = max(end, at+len(longSign().FindString(text[at:min(at+3, len(text))])))
			}
			s.add(sign, text[at:end])
		}
		at = end
	}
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
	if last := s.tokens.at(len(s.tokens) - 1); last.class == name && len(last.text) <= 2 && strings.HasSuffix(before, last.text) {
		s.tokens = s.tokens[:len(s.tokens)-1] // a prefix, such as "f"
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
		if text[0] != '\'' {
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
