// Package lex finds the comments and string literals of a file. It is the one
// place that knows how each language writes them.
package lex

import "bytes"

// Kind says what a region is.
type Kind uint8

// The kinds of region. String also covers character and regular expression
// literals, here-documents, and the text of templates.
const (
	Comment Kind = iota + 1
	String
)

// A Region is the bytes src[Start:End], delimiters included. A line comment
// stops short of its line ending.
type Region struct {
	Start, End int
	Kind       Kind
}

// Regions returns the comments and strings of src, which is UTF-8, in order and
// without overlap. Markdown and plain text have none.
//
// Code interpolated in a string is code, so `a${b}c` is two regions with {b}
// between them. What is never closed runs to the end of the file, or of its line
// if it cannot span lines.
func Regions(path string, src []byte) []Region { return Detect(path, src).Regions(src) }

// Regions is like the function [Regions], for a language that is already known.
func (l Language) Regions(src []byte) []Region {
	s := scanner{src: src, syntax: syntaxes[l]()}
	if l == PHP {
		s.leadingHTML()
	}
	s.code("")
	return s.regions
}

// maxDepth bounds recursion. Interpolations nested deeper are read as text.
const maxDepth = 64

// A literal says how to read one comment or string, once it has been opened.
type literal struct {
	kind      Kind
	close     string // empty: the end of the line
	nests     string // an opener that takes a close of its own
	code      string // opens interpolated code; ends in its bracket
	escapes   bool   // a backslash hides the next byte
	multiline bool
}

// A form is one way to open a comment or string.
type form struct {
	open string
	literal
	// only, if set, says whether open has that meaning at the scanner's position.
	only func(*scanner) bool
	// read, if set, takes the place of literal where the text chooses its own
	// delimiters. It leaves the position alone to decline.
	read func(*scanner)
}

// A syntax holds a language's forms by their first byte, in order of precedence.
type syntax [256][]form

type scanner struct {
	src     []byte
	syntax  *syntax
	pos     int
	depth   int
	regions []Region

	heredocs []heredoc // opened on this line; their text starts on the next
	noRegexp int       // up to here a slash is known to have no partner
}

// code reads to the end of the source or, given a pair of brackets, up to the
// first closing one that has no partner.
func (s *scanner) code(brackets string) {
	s.depth++
	for open, syntax := 0, s.syntax; s.pos < len(s.src); {
		if brackets == "" {
			if s.pos = s.skip(s.pos, func(c byte) bool { return len(syntax[c]) == 0 }); s.pos == len(s.src) {
				break
			}
		}
		c := s.src[s.pos]
		if len(syntax[c]) > 0 && s.form() {
			continue
		}
		if brackets != "" && c == brackets[0] {
			open++
		} else if brackets != "" && c == brackets[1] {
			if open--; open < 0 {
				break
			}
		}
		s.pos++
	}
	s.depth--
}

// bracketed reads code from an opening bracket to its partner.
func (s *scanner) bracketed() {
	brackets := bracketPair(s.src[s.pos])
	s.pos++
	s.code(brackets)
	s.take(brackets[1:])
}

// form reads whatever opens at the position, and reports whether anything did.
func (s *scanner) form() bool {
	start := s.pos
	forms := s.syntax[s.src[start]]
	for i := 0; i < len(forms) && s.pos == start; i++ {
		switch f := &forms[i]; {
		case !s.at(f.open) || f.only != nil && !f.only(s):
		case f.read != nil:
			f.read(s)
		default:
			s.literal(len(f.open), f.literal)
		}
	}
	return s.pos > start
}

// literal reads a comment or string whose opening delimiter is width bytes long.
func (s *scanner) literal(width int, l literal) {
	start := s.pos
	s.pos += width
	if l.close == "" {
		s.emit(start, s.lineEnd(s.pos), l.kind)
		return
	}
	closing, nesting, interpolating := firstByte(l.close), firstByte(l.nests), firstByte(l.code)
	for open := 1; open > 0 && s.pos < len(s.src); {
		switch c := s.src[s.pos]; {
		case c == closing && s.take(l.close):
			open--
		case l.nests != "" && s.take(l.nests):
			open++
		case l.code != "" && c == interpolating && s.depth < maxDepth && s.take(l.code):
			if l.code == "{" && s.take("{") { // a bare brace is escaped by doubling
				continue
			}
			s.emit(start, s.pos-1, l.kind)
			s.bracketed()
			start = s.pos
		case c == '\\' && l.escapes:
			if !s.take("\\\r\n") {
				s.pos += 2
			}
		case (c == '\n' || c == '\r') && !l.multiline:
			open = 0
		default:
			s.pos = s.skip(s.pos+1, func(c byte) bool { return c > '\r' && c != '\\' && c != closing && c != nesting && c != interpolating })
		}
	}
	s.emit(start, s.pos, l.kind)
}

// emit records a region, unless it is empty, and moves to its end.
func (s *scanner) emit(start, end int, kind Kind) {
	s.pos = min(end, len(s.src))
	if start < s.pos {
		s.regions = append(Grow(s.regions, s.pos, len(s.src)), Region{start, s.pos, kind})
	}
}

func (s *scanner) at(text string) bool { return hasPrefix(s.src[s.pos:], text) }

// take moves past text if it is next.
func (s *scanner) take(text string) bool {
	found := s.at(text)
	if found {
		s.pos += len(text)
	}
	return found
}

// peek returns the byte at an offset from the position. Outside the source it is
// a line feed.
func (s *scanner) peek(offset int) byte {
	if i := s.pos + offset; 0 <= i && i < len(s.src) {
		return s.src[i]
	}
	return '\n'
}

// index returns the offset of the next text, or the end of the source.
func (s *scanner) index(from int, text string) int {
	if i := bytes.Index(s.src[from:], []byte(text)); i >= 0 {
		return from + i
	}
	return len(s.src)
}

// lineEnd returns the offset of the next line ending.
func (s *scanner) lineEnd(from int) int {
	end := s.index(from, "\n")
	if end > from && s.src[end-1] == '\r' {
		end--
	}
	return end
}

// skip returns the offset of the next byte that is not in a class.
func (s *scanner) skip(from int, class func(byte) bool) int {
	for src := s.src; from < len(src) && class(src[from]); {
		from++
	}
	return from
}

// bracketPair returns a delimiter and its partner: itself, unless it is a bracket.
func bracketPair(open byte) string {
	switch open {
	case '(':
		return "()"
	case '[':
		return "[]"
	case '{':
		return "{}"
	case '<':
		return "<>"
	}
	return string([]byte{open, open})
}

// firstByte returns 0 for an empty delimiter.
func firstByte(delimiter string) byte {
	if delimiter == "" {
		return 0
	}
	return delimiter[0]
}

func hasPrefix(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}

func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isSpace(c byte) bool  { return isBlank(c) || c == '\n' || c == '\r' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '_' }
