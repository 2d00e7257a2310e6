package lex

import "bytes"

// The readers here are for files that mix markup with code.

// embedded is an HTML element whose content is in another language.
func embedded(element string, language Language) form {
	return special("<"+element, func(s *scanner) {
		start := s.index(s.pos, ">")
		if IsWord(s.peek(1+len(element))) || s.src[start-1] == '/' {
			s.pos = start
			return
		}
		inner := scanner{src: s.src[:s.index(start, "</"+element)], pos: start, syntax: syntaxes[language](), regions: s.regions}
		inner.code("")
		s.pos, s.regions = inner.pos, inner.regions
	})
}

// leadingHTML reads the text before a PHP file's first "<?". A fragment that has
// none, or closes one first, starts in code.
func (s *scanner) leadingHTML() {
	if open := s.index(0, "<?"); open < s.index(0, "?>") && !oneOf(s.peek(open-1), `"'`) {
		s.emit(0, open, String)
	}
}

// phpComment reads a line comment, which also ends where the code does.
func (s *scanner) phpComment() {
	start := s.pos
	for !oneOf(s.peek(0), "\r\n") && !s.at("?>") {
		s.pos++
	}
	s.emit(start, s.pos, Comment)
}

// opensJSX tells an element from a comparison, and from the type parameters
// <T>(x: T), <T,> and <T extends U>.
func opensJSX(s *scanner) bool {
	if s.depth >= maxDepth || !isLetter(s.peek(1)) && s.peek(1) != '>' || !wantsValue(s) {
		return false
	}
	rest := s.src[s.skip(s.pos+1, IsWord):]
	return !hasPrefix(rest, ",") && !hasPrefix(rest, ":") && !hasPrefix(rest, " extends ") && !hasPrefix(rest, " =") &&
		(!hasPrefix(rest, ">(") || s.peek(1) >= 'a')
}

// jsx reads an element with all that it holds. Tags are code, and text is strings.
func (s *scanner) jsx() {
	for open := s.jsxTag(); open > 0 && s.pos < len(s.src); {
		switch s.src[s.pos] {
		case '<':
			open += s.jsxTag()
		case '{':
			s.bracketed()
		default:
			end := s.skip(s.pos, func(c byte) bool { return c != '<' && c != '{' })
			start := s.skip(s.pos, isSpace)
			s.emit(start, start+len(bytes.TrimRight(s.src[start:end], " \t\r\n")), String)
			s.pos = end
		}
	}
}

// jsxTag reads one tag, and returns how it changes the number of open elements.
func (s *scanner) jsxTag() int {
	change := 1
	if s.at("</") {
		change = -1
	}
	for angles := 0; s.pos < len(s.src); {
		switch c := s.src[s.pos]; {
		case c == '{':
			s.bracketed()
		case c == '"' || c == '\'':
			s.rawString(1, string(c))
		case s.at("//") || s.at("/*"):
			s.form()
		case s.take("/>"):
			return min(change, 0)
		case s.take("<"):
			angles++
		case s.take(">"):
			if angles--; angles == 0 {
				return change
			}
		default:
			s.pos++
		}
	}
	return 0
}
