package thread

import (
	"regexp"
	"slices"
	"strings"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
)

const mask = "•••"

var (
	// valueLike matches what could be a secret's value in prose: code, a quotation,
	// an assigned value, and a word that is long or is not only letters.
	valueLike = regexp.MustCompile("(?s:```.*?(?:```|$))|`[^`]*`|\"[^\"\n]*\"|\\B'[^'\n]*'|=[ \t]*\\S+|\\S*(?:\\d|\\pL{20}|\\pL[^\\pL\\s'’-]+\\pL|\\p{Ll}\\p{Lu}{2})\\S*")
	// valueInCode matches a string, which is a key if a colon follows, and a bare
	// value that ends a line.
	valueInCode = regexp.MustCompile(`["'\x60]([^"'\x60]*)["'\x60](\s*:)?|[=:]\s*([^\s"'\x60]+)\s*$`)
)

// masked returns a finding about a secret as a comment may show it. A comment is
// mailed out and outlives a force-push, so it quotes nothing that looks like a
// value, nor a value from the flagged code, which may look like any word.
func masked(f finding.Finding, d *diff.Diff) finding.Finding {
	values := valuesNear(f.Location, d.File(f.Path, f.Side))
	for _, text := range []*string{&f.Title, &f.Body, &f.Suggestion} {
		*text = valueLike.ReplaceAllLiteralString(*text, mask)
		for _, value := range values {
			*text = strings.ReplaceAll(*text, value, mask)
		}
	}
	return f
}

// valuesNear returns the values that a diff shows at a location and, since a model
// often points a line off, beside it.
func valuesNear(at finding.Location, file *diff.File) (values []string) {
	const maxLines, maxPerLine, minBytes = 10, 10, 4
	if file == nil || at.Line == 0 {
		return nil
	}
	for i := range min(at.LastLine()-at.Line+3, maxLines) {
		line, _ := file.Line(at.Line-1+i, at.Side)
		for _, match := range valueInCode.FindAllStringSubmatch(line.Text, maxPerLine) {
			if value, isKey := match[1]+match[3], match[2] != ""; len(value) >= minBytes && !isKey {
				values = append(values, value)
			}
		}
	}
	slices.SortFunc(values, func(a, b string) int { return len(b) - len(a) }) // one may hold another
	return values
}
