// Package text turns saved bytes into text, and text into something that is
// safe to print.
package text

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/samefind/samefind/internal/lazy"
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

// Clip returns s or, if that is longer than n bytes, the whole characters among its first n
// bytes and "…".
func Clip(s string, n int) string {
	if len(s) <= n {
		return s
	}
	return strings.ToValidUTF8(s[:n], "") + "…"
}

// Squeeze returns s without any white space.
func Squeeze(s string) string { return strings.Join(strings.Fields(s), "") }

// logCommand matches what CI runners obey anywhere in a line of a log: "##[" on
// GitHub, "##vso[" on Azure and "##teamcity[". A search may skip invisible characters.
var logCommand = lazy.Regexp(`#(\p{Cf}*#[\w\p{Cf}]*\[)`)

var colour = lazy.Regexp(`\x1b\[[0-9;:?]*[A-Za-z]`)

// Uncolour returns s without the escape sequences that colour it in a terminal.
func Uncolour(s string) string {
	if !strings.Contains(s, "\x1b") {
		return s
	}
	return colour().ReplaceAllLiteralString(s, "")
}

// Terminal returns s on one line, with nothing left that a terminal or a CI runner
// would obey. Line breaks and tabs become spaces; other control characters, those
// that reorder text, and invalid UTF-8 become U+FFFD. It must not start a line,
// where "::" is a command too.
func Terminal(s string) string {
	if strings.Contains(s, "#") {
		s = logCommand().ReplaceAllString(s, "# $1")
	}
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

// InertJSON escapes what a terminal or a CI runner would obey in encoded JSON,
// whose value stays the same. With nothing to escape, it returns data itself.
func InertJSON(data []byte) []byte {
	if isPlainASCII(data) && !bytes.Contains(data, []byte("##")) {
		return data
	}
	var out []byte
	done := 0
	for at := 0; at < len(data); at++ {
		if c := data[at]; c < unicode.MaxASCII && (c != '#' || at == 0 || data[at-1] != '#') {
			continue
		}
		r, size := utf8.DecodeRune(data[at:])
		if r == '#' || unicode.In(r, unicode.Cc, unicode.Cf) {
			out, done = append(out, data[done:at]...), at+size
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
		at += size - 1
	}
	if out == nil {
		return data
	}
	return append(out, data[done:]...)
}

// isPlainASCII reports whether all bytes are below DEL. It looks at eight at a time.
func isPlainASCII(data []byte) bool {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	var seen uint64
	for ; len(data) >= 8; data = data[8:] {
		eight := binary.LittleEndian.Uint64(data)
		seen |= eight | (eight + ones)
	}
	return seen&highBits == 0 && !slices.ContainsFunc(data, func(c byte) bool { return c >= unicode.MaxASCII })
}
