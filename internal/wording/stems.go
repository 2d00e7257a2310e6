package wording

import (
	"iter"
	"unicode"
)

// parts splits text at separators, where its case changes, and around ideographs.
func parts(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, previous := -1, ' ' // start is -1 between parts
		for i, c := range text {
			separates := isSeparator(c)
			if start >= 0 && (separates || unicode.IsUpper(c) && unicode.IsLower(previous) || isIdeograph(c) || isIdeograph(previous)) {
				if !yield(text[start:i]) {
					return
				}
				start = -1
			}
			if previous = c; start < 0 && !separates {
				start = i
			}
		}
		if start >= 0 {
			yield(text[start:])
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
