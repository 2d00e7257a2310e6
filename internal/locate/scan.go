package locate

import (
	"bytes"
	"slices"

	"github.com/samefind/samefind/internal/lex"
)

// A scanner fills in the tokens and lines of a file.
type scanner struct {
	*file
	current line
	// remarks are the words of the comments on the current line. They become
	// tokens only if the line has no code.
	remarks []token
	// afterString is the number of tokens at the end of the last string, unless a comma followed.
	afterString int
}

func (f *file) scan() {
	f.tokens, f.offsets = f.tokens[:0], f.offsets[:0]
	f.lines = slices.Grow(f.lines[:0], min(1+bytes.Count(f.text, []byte("\n")), len(f.text)/8))
	s := scanner{file: f, current: line{number: 1}}
	at := 0
	for _, region := range lex.Regions(f.path, f.text) {
		s.code(at, region.Start)
		if region.Kind == lex.Comment {
			s.comment(region.Start, region.End)
		} else {
			s.quoted(region.Start, region.End)
		}
		at = region.End
	}
	s.code(at, len(f.text))
	s.endLine(len(f.text))
}

func (s *scanner) code(at, end int) {
	for ; at < end; at++ {
		switch c := s.text[at]; {
		case c == ' ', c == '\t':
		case c == '\n':
			s.endLine(at)
		case lex.IsWord(c):
			stop := s.skip(at, end, lex.IsWord)
			if !s.isStringPrefix(at, stop) {
				s.add(wordToken(s.text[at:stop]), at)
			}
			at = stop - 1
		case c == '(':
			// Only a call's bracket means something; a formatter adds and drops the rest.
			if n := len(s.tokens); n > int(s.current.first) && s.tokens[n-1].kind() == name {
				s.add(signs['('], at)
			}
		case c == ',' || c == ';':
			s.afterString = 0
		case c == '\'':
			s.add(signs['"'], at)
		case c > ' ' && c != ')' && c != '{' && c != '}' && c != ']' && c != '\\':
			s.add(signs[c], at)
		}
	}
}

// isSigil reports whether a "$" stands before a name, which elsewhere may have none.
func (s *scanner) isSigil(at int) bool {
	return s.text[at] == '$' && at+1 < len(s.text) && lex.IsWord(s.text[at+1])
}

// isStringPrefix reports whether a word is one like the "f" of a string that
// continues another.
func (s *scanner) isStringPrefix(at, end int) bool {
	return s.afterString == len(s.tokens) && end-at <= 2 && end < len(s.text) && (s.text[end] == '"' || s.text[end] == '\'')
}

// quoted scans a string. Its words break only at spaces, quotes and
// placeholders, so that a password is not hashed piece by piece.
func (s *scanner) quoted(at, end int) {
	// Strings side by side are one, and a formatter may join them.
	if s.afterString != len(s.tokens) || len(s.tokens) == 0 {
		s.add(signs['"'], at)
	}
	defer func() { s.afterString = len(s.tokens) }()
	for placeholder := false; at < end; at++ {
		switch c := s.text[at]; {
		case c == '\n':
			s.endLine(at)
			s.current.inString, placeholder = true, false
		case c == '{' || c == '}':
			placeholder = c == '{'
		case s.isSigil(at):
			stop := s.skip(at+1, end, lex.IsWord)
			if stop > at+1 {
				s.add(wordToken(s.text[at+1:stop]), at)
			}
			at = stop - 1
		case lex.IsWord(c) && placeholder:
			stop := s.skip(at, end, lex.IsWord)
			s.add(wordToken(s.text[at:stop]), at)
			at = stop - 1
		case isStringByte(c) && !placeholder:
			stop := s.skip(at+1, end, isStringByte)
			s.add(newToken(literal, s.text[at:stop]), at)
			at = stop - 1
		}
	}
}

func (s *scanner) comment(at, end int) {
	for ; at < end; at++ {
		if c := s.text[at]; c == '\n' {
			s.endLine(at)
		} else if lex.IsWord(c) {
			stop := s.skip(at, end, lex.IsWord)
			s.remarks = append(s.remarks, newToken(remark, s.text[at:stop]))
			at = stop - 1
		}
	}
}

func (s *scanner) skip(at, end int, while func(byte) bool) int {
	for text := s.text[:end]; at < len(text) && while(text[at]); {
		at++
	}
	return at
}

func (s *scanner) add(t token, at int) {
	s.tokens = append(lex.Grow(s.tokens, at, len(s.text)), t)
	s.offsets = append(lex.Grow(s.offsets, at, len(s.text)), int32(at))
}

// endLine keeps the current line, which ends at the given offset, if it has tokens.
func (s *scanner) endLine(at int) {
	l := s.current
	if len(s.tokens) == int(l.first) {
		for _, t := range s.remarks {
			s.add(t, int(l.start))
		}
	} else if len(s.remarks) > 0 {
		l.note = hashTokens(s.remarks)
	}
	if l.end = int32(len(s.tokens)); l.end > l.first {
		l.hash = hashTokens(s.tokens[l.first:])
		s.lines = append(lex.Grow(s.lines, at, len(s.text)), l)
	}
	s.remarks = s.remarks[:0]
	s.current = line{number: l.number + 1, first: l.end, start: int32(at + 1)}
}

func isStringByte(c byte) bool {
	return c > ' ' && c != '"' && c != '\'' && c != '`' && c != '\\' && c != '{' && c != '}' && c != '$'
}
