package lex

import (
	"bytes"
	"strings"
)

// The readers here are for strings that choose their own delimiters.

// maxFence bounds a raw string's delimiter, and so the cost of looking for its end.
const maxFence = 16

// fence counts the bytes c at offset, offset+step and so on from the position.
func (s *scanner) fence(c byte, offset, step int) int {
	n := 0
	for n < maxFence && s.peek(offset+n*step) == c {
		n++
	}
	return n
}

func (s *scanner) rawString(width int, end string) {
	s.literal(width, literal{kind: String, close: end, multiline: true})
}

// cppRaw reads R"tag(...)tag".
func (s *scanner) cppRaw() {
	if s.peek(-1) != 'R' || IsWord(s.peek(-2)) && !oneOf(s.peek(-2), "8uUL") {
		return
	}
	if tag, _, ok := bytes.Cut(s.src[s.pos+1:min(s.pos+2+maxFence, len(s.src))], []byte("(")); ok {
		s.rawString(len(tag)+2, ")"+string(tag)+`"`)
	}
}

// rustRaw reads r#"..."#, from its quote.
func (s *scanner) rustRaw() {
	if n := s.fence('#', -1, -1); s.peek(-n-1) == 'r' {
		s.rawString(1, `"`+strings.Repeat("#", n))
	}
}

// swiftRaw reads #"..."#, #"""..."""# and #/.../#.
func (s *scanner) swiftRaw() {
	n := s.fence('#', 0, 1)
	for _, quote := range [...]string{`"""`, `"`, "/"} {
		if hasPrefix(s.src[s.pos+n:], quote) {
			s.rawString(n+len(quote), quote+strings.Repeat("#", n))
			return
		}
	}
}

// csharpRaw reads a string between three or more quotes.
func (s *scanner) csharpRaw() {
	n := s.fence('"', 0, 1)
	s.rawString(n, strings.Repeat(`"`, n))
}

// kotlinRaw reads """...""", whose text may end in quotes.
func (s *scanner) kotlinRaw() {
	s.literal(3, literal{kind: String, close: `"""`, code: "${", multiline: true})
	s.extend(s.fence('"', 0, 1))
}

// verbatim reads C#'s @"...", also with a "$" on either side of the "@".
func (s *scanner) verbatim() {
	for _, open := range [...]string{`@"`, `@$"`, `$@"`} {
		if s.at(open) {
			s.doubled(len(open), `"`)
			return
		}
	}
}

func (s *scanner) yamlQuoted() { s.doubled(1, "'") }

// doubled reads a string in which the quote is escaped by writing it twice.
func (s *scanner) doubled(width int, quote string) {
	s.rawString(width, quote)
	for s.at(quote) {
		s.extend(s.index(s.pos+1, quote) + 1 - s.pos)
	}
}

// extend adds the next n bytes to the region that was just read.
func (s *scanner) extend(n int) {
	s.pos = min(s.pos+n, len(s.src))
	s.regions[len(s.regions)-1].End = s.pos
}

// luaLong reads the string [==[...]==], or the comment that "--" makes of it.
func (s *scanner) luaLong() {
	width, kind := 1, String
	if s.at("--") {
		width, kind = 3, Comment
	}
	if n := s.fence('=', width, 1); s.peek(width+n) == '[' {
		s.literal(width+n+1, literal{kind: kind, close: "]" + strings.Repeat("=", n) + "]", multiline: true})
	}
}

// percentLiteral reads Ruby's %w[...], %r{...}, %(...) and their kin.
func (s *scanner) percentLiteral() {
	width, l := 2, literal{kind: String, code: "#{", escapes: true, multiline: true}
	if oneOf(s.peek(1), "qwis") {
		width, l.code = 3, ""
	} else if oneOf(s.peek(1), "QWIrx") {
		width = 3
	}
	open := s.peek(width - 1)
	if IsWord(open) || isSpace(open) || width == 2 && open == '=' {
		return
	}
	pair := bracketPair(open)
	l.nests, l.close = pair[:1], pair[1:]
	s.literal(width, l)
}

// rubyCharacter reads ?" and the like, which would otherwise open something.
func (s *scanner) rubyCharacter() {
	width := 2
	if s.peek(1) == '\\' {
		width = 3
	} else if !oneOf(s.peek(1), "\"'`#/%()[]{}") || IsWord(s.peek(2)) {
		return
	}
	if oneOf(s.peek(-1), " \t\n([,.=") {
		s.emit(s.pos, s.pos+width, String)
	}
}

// regexp reads JavaScript's /.../, which must close on its line.
func (s *scanner) regexp() {
	if s.pos < s.noRegexp {
		return
	}
	i, inClass := s.pos+1, false
	for ; i < len(s.src) && s.src[i] != '\n'; i++ {
		switch c := s.src[i]; {
		case c == '\\':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			s.emit(s.pos, i+1, String)
			return
		}
	}
	s.noRegexp = i
}
