package place

import (
	"strings"
	"unicode"
)

// IsCode reports whether a scanner's snippet shows code. In its place a scanner may write
// mere words, such as "REDACTED", or a value with a part hidden.
func IsCode(snippet string) bool {
	hidden := strings.Contains(snippet, "***") || strings.Contains(snippet, "REDACTED") || strings.HasSuffix(strings.TrimRight(snippet, "\"' \r\n"), "...")
	return !hidden && strings.ContainsFunc(snippet, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsSpace(r) })
}

// FirstLine returns the first line of a snippet that is not blank, without its margins.
func FirstLine(snippet string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(snippet), "\n")
	return strings.TrimSpace(line)
}
