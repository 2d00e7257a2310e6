package wording

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
)

var (
	codeOrURL = lazy.Regexp(fence.Closed + "|`[^`\n]*`|(?i:https?)://\\S+")
	position  = lazy.Regexp(`(\.\w+)(:\d+){1,2}\b`)
)

// Normalize returns text in the form that fingerprint.Content specifies.
func Normalize(text string) string {
	text = codeOrURL().ReplaceAllLiteralString(text, " ")
	text = position().ReplaceAllString(text, "$1")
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
