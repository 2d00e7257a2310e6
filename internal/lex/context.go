package lex

import (
	"bytes"
	"strings"
	"unicode/utf8"
)

// The conditions here tell what a delimiter means from the text around it.

func startsFile(s *scanner) bool    { return s.pos == 0 }
func startsLine(s *scanner) bool    { return s.peek(-1) == '\n' }
func startsWord(s *scanner) bool    { return isSpace(s.peek(-1)) || s.peek(-1) == ';' }
func followsNoWord(s *scanner) bool { return !IsWord(s.peek(-1)) }
func followsEquals(s *scanner) bool { return s.peek(-1) == '=' }
func notTriple(s *scanner) bool     { return !s.at(`$"""`) }

// isCharacter tells 'x' from a lifetime, a digit separator or an apostrophe.
func isCharacter(s *scanner) bool {
	_, width := utf8.DecodeRune(s.src[s.pos+1:])
	return s.peek(1) == '\\' || s.peek(1+width) == '\''
}

// wantsValue reports whether an operand is due, so that "/" and "<" are no operators.
func wantsValue(s *scanner) bool {
	switch last := s.previous(); string(last) {
	case "", "return", "typeof", "case", "in", "of", "else", "yield", "await", "default", "void", "throw",
		"if", "elsif", "unless", "when", "while", "until", "and", "or", "not", "then":
		return true
	case "+", "-":
		return s.peek(-2) != last[0] && s.peek(-3) != last[0] // not after x++
	case "<":
		return s.peek(-1) != '<'
	default:
		return !IsWord(last[0]) && !oneOf(last[0], `)]}"$.`)
	}
}

// wantsArgument is wantsValue for Ruby, where a line break ends a statement and
// `split /,/` is a call.
func wantsArgument(s *scanner) bool {
	if !notMethodName(s) {
		return false
	}
	if wantsValue(s) || s.peek(s.blanksBefore()-s.pos-1) == '\n' {
		return true
	}
	last := s.previous()
	return isLetter(last[0]) && isBlank(s.peek(-1)) && !oneOf(s.peek(1), " =\r\n")
}

// notMethodName rules out Ruby's operators as names: def /(other), x.%(2), :/.
func notMethodName(s *scanner) bool {
	isSymbol := s.peek(-1) == ':' && !IsWord(s.peek(-2))
	return !isSymbol && s.peek(-1) != '.' && string(s.previous()) != "def"
}

// opensRubyHeredoc tells <<TEXT and <<~text from list <<item.
func opensRubyHeredoc(s *scanner) bool {
	c := s.peek(2)
	return c == '~' || c == '-' || ('A' <= c && c <= 'Z' || oneOf(c, `_"'`)) && !IsWord(s.peek(-1))
}

// outsideArithmetic tells a shell's here-document from the shift in $((a << b)).
func outsideArithmetic(s *scanner) bool {
	before := s.src[max(0, s.pos-80):s.pos]
	before = before[bytes.LastIndexByte(before, '\n')+1:]
	return bytes.LastIndex(before, []byte("((")) <= bytes.LastIndex(before, []byte("))"))
}

// startsScalar reports whether a YAML value can begin here. Elsewhere a quote is text.
func startsScalar(s *scanner) bool {
	c := s.peek(s.blanksBefore() - s.pos - 1)
	return oneOf(c, "\n[{") || oneOf(c, ":-,?") && (isBlank(s.peek(-1)) || s.peek(-2) == '"')
}

// blanksBefore returns where the spaces and tabs before the position begin.
func (s *scanner) blanksBefore() int { return len(bytes.TrimRight(s.src[:s.pos], " \t")) }

// previous returns the word or the byte of code before the position, or a quote
// if a whole string stands there.
func (s *scanner) previous() []byte {
	end := s.pos
	for i := len(s.regions) - 1; ; i-- {
		floor := 0
		if i >= 0 {
			floor = s.regions[i].End
		}
		for end > floor && isSpace(s.src[end-1]) {
			end--
		}
		if end > floor {
			start := end - 1
			for start > floor && IsWord(s.src[start]) && IsWord(s.src[start-1]) {
				start--
			}
			return s.src[start:end]
		}
		if i < 0 {
			return nil
		}
		if s.regions[i].Kind == String {
			return quote
		}
		end = s.regions[i].Start
	}
}

var quote = []byte(`"`)

func oneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }
