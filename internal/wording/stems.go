package wording

import (
	"iter"
	"strings"
	"unicode"
)

// parts splits text at separators, where its case changes, and around ideographs.
func parts(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		text := strings.ToValidUTF8(text, " ")
		start, previous := 0, ' '
		for i, c := range text + " " {
			if isSeparator(c) || unicode.IsUpper(c) && unicode.IsLower(previous) || isIdeograph(c) || isIdeograph(previous) {
				if !yield(text[start:i]) {
					return
				}
				start = i
			}
			if previous = c; isSeparator(c) {
				start = min(len(text), i+len(string(c)))
			}
		}
	}
}

// Stems returns the tokens of the parts of a name or a text, without filler words.
func Stems(text string) (stems []string) {
	for part := range parts(text) {
		if token := Aliases(nil).token(fold(part)); token != "" {
			stems = append(stems, token)
		}
	}
	return stems
}
