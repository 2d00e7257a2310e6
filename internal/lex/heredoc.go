package lex

import "bytes"

// A heredoc is a string that takes whole lines, from the one after its opening.
type heredoc struct {
	tag []byte
	// inline is true if code may follow the closing tag on its line, as in PHP.
	inline bool
}

// heredoc reads an opening such as <<EOF, <<-'EOF' or <<<EOF.
func (s *scanner) heredoc() {
	from := s.skip(s.pos, func(c byte) bool { return c == '<' })
	inline := from-s.pos == 3
	from = s.skip(from, func(c byte) bool { return oneOf(c, "-~ \t\\") })
	tag := s.src[from:s.skip(from, func(c byte) bool { return IsWord(c) || c == '-' })]
	end := from + len(tag)
	if quote := s.peek(from - s.pos); oneOf(quote, "\"'`") {
		end = s.skip(from+1, func(c byte) bool { return c != quote && c != '\n' })
		tag, end = s.src[from+1:end], min(end+1, len(s.src))
	} else if !isLetter(quote) {
		s.pos = from
		return
	}
	s.heredocs = append(s.heredocs, heredoc{tag, inline})
	s.emit(s.pos, end, String)
}

// heredocText reads, from a line feed, the text of each heredoc that the line opened.
func (s *scanner) heredocText() {
	for _, h := range s.heredocs {
		start := min(s.index(s.pos, "\n")+1, len(s.src))
		s.emit(start, start+h.length(s.src[start:]), String)
	}
	s.heredocs = s.heredocs[:0]
}

// length returns the size of the text up to the end of the closing tag.
func (h heredoc) length(text []byte) int {
	n := 0
	for line := range bytes.Lines(text) {
		n += len(line)
		rest, ok := bytes.CutPrefix(bytes.TrimLeft(line, " \t"), h.tag)
		if ok && (len(bytes.TrimSpace(rest)) == 0 || h.inline && !IsWord(rest[0])) {
			return n - len(rest)
		}
	}
	return n
}

// blockScalar reads YAML's "|" or ">" and the lines indented under it.
func (s *scanner) blockScalar() {
	end := s.skip(s.pos+1, func(c byte) bool { return oneOf(c, "+-123456789 \t") })
	if !oneOf(s.peek(end-s.pos), "#\r\n") {
		return
	}
	parent := indentation(s.src[bytes.LastIndexByte(s.src[:s.pos], '\n')+1:])
	s.emit(end, s.lineEnd(end), Comment)

	start := min(s.index(s.pos, "\n")+1, len(s.src))
	end, next, least := start, start, -1
	for line := range bytes.Lines(s.src[start:]) {
		if text := bytes.TrimRight(line, " \t\r\n"); len(text) > 0 {
			if least < 0 {
				least = max(indentation(line), parent+1)
			}
			if indentation(line) < least {
				break
			}
			end = next + len(text)
		}
		next += len(line)
	}
	s.emit(start, end, String)
}

func indentation(line []byte) int { return len(line) - len(bytes.TrimLeft(line, " ")) }
