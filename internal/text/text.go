// Package text turns saved bytes into text, and text into something that is
// safe to print.
package text

import (
	"fmt"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode returns data as UTF-8 with no byte order mark. Data that starts with
// no mark is returned as it is, not copied.
func Decode(data []byte) ([]byte, error) {
	const lowestMarkByte = 0xEF
	if len(data) == 0 || data[0] < lowestMarkByte {
		return data, nil
	}
	decoded, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, fmt.Errorf("cannot decode the text: save it as UTF-8: %w", err)
	}
	return decoded, nil
}

// Terminal returns s on one line, with nothing left that a terminal would obey.
// Line breaks and tabs become spaces; other control characters, those that
// reorder text, and invalid UTF-8 become U+FFFD.
func Terminal(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
			return unicode.ReplacementChar
		}
		return r
	}, s)
}
