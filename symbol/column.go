package symbol

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/samefind/samefind/internal/lex"
)

// firstColumn applies the rule of git's hunk headers: a symbol starts at each
// line that starts with a letter, "_" or "$", and lasts until the next.
func firstColumn(src []byte) []Symbol {
	var symbols []Symbol
	number, size := 0, len(src)
	for line := range bytes.Lines(src) {
		number++
		src = src[len(line):]
		if r, _ := utf8.DecodeRune(line); startsHeading(r) {
			symbols = append(lex.Grow(symbols, size-len(src), size), Symbol{Name: heading(line, opensBlock(src)), Start: number})
		}
		if len(symbols) > 0 {
			symbols[len(symbols)-1].End = number
		}
	}
	return symbols
}

func startsHeading(r rune) bool { return unicode.IsLetter(r) || r == '_' || r == '$' }

// opensBlock reports whether the next line is indented, or a brace. Blank lines
// and comments are passed over, so that adding one renames nothing.
func opensBlock(rest []byte) bool {
	for line := range bytes.Lines(rest) {
		text := bytes.TrimSpace(line)
		if len(text) > 0 && strings.IndexByte("#/;%", text[0]) < 0 && !bytes.HasPrefix(text, []byte("--")) {
			return line[0] == ' ' || line[0] == '\t' || line[0] == '{'
		}
	}
	return false
}

// heading returns a line with parenthesised text reduced to "()". A line that
// opens no block is a setting, and loses its value, which may be a secret.
func heading(line []byte, block bool) string {
	name, depth := make([]byte, 0, maxName+1), 0
	for _, c := range line {
		if len(name) >= maxName-1 || depth == 0 && !block && (c == '=' || c == ':') {
			break
		}
		switch {
		case c == '(':
			if depth++; depth == 1 {
				name = append(name, "()"...)
			}
		case c == ')' && depth > 0:
			depth--
		case depth == 0:
			name = append(name, c)
		}
	}
	return qualify("", string(bytes.TrimSpace(name)))
}
