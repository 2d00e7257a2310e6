package fingerprint

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

var (
	codeOrURL = regexp.MustCompile("```(?s:.*?)```|`[^`\n]*`|(?i:https?)://\\S+")
	position  = regexp.MustCompile(`(\.\w+)(:\d+){1,2}\b`)
)

// Normalize reduces text to what its fingerprints are made of. In order, it
//
//  1. replaces code between backticks, and http and https URLs, with a space;
//  2. drops ":line" and ":line:column" after a file's extension;
//  3. decomposes it (NFKD), drops accents (category Mn) and lowers its case;
//  4. drops quotation marks and backticks;
//  5. joins its words with single spaces.
func Normalize(text string) string {
	text = codeOrURL.ReplaceAllLiteralString(text, " ")
	text = position.ReplaceAllString(text, "$1")
	text = strings.Map(func(r rune) rune {
		if r == '`' || unicode.Is(unicode.Quotation_Mark, r) {
			return -1
		}
		return r
	}, fold(text))
	return strings.Join(strings.Fields(text), " ")
}

// fold drops accents and lowers the case.
func fold(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf }) {
		// Neither transformer can fail.
		text, _, _ = transform.String(transform.Chain(norm.NFKD, runes.Remove(runes.In(unicode.Mn))), text)
	}
	return strings.ToLower(text)
}
