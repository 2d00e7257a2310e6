package report

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/samefind/samefind/internal/limit"
)

// A message is a text, or the ID of one, with arguments for its placeholders.
type message struct {
	text, id  string
	arguments []string
}

func readMessage(in *input) (m message) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("text"):
			m.text = cmp.Or(in.Text(), m.text)
		case o.Is("markdown"):
			m.text = cmp.Or(m.text, in.Text())
		case o.Is("id"):
			m.id = in.Label()
		case o.Is("arguments"):
			m.arguments = in.Texts()
		}
	}
	return m
}

func readTemplates(in *input) map[string]string {
	templates := map[string]string{}
	for o := in.Object(); o.Next(); {
		templates[o.Name()] = readMessage(in).text
	}
	return templates
}

// expand fills placeholders such as {0} and halves doubled braces. Many tools do
// not double theirs, so a text with any other brace is returned as it is. It
// stops once the text is too long for a finding.
func (in *input) expand(template string, arguments []string) string {
	in.text += len(template)
	if !strings.Contains(template, "{") && !strings.Contains(template, "}") {
		return template
	}
	var text strings.Builder
	for rest := template; text.Len() <= limit.TextBytes; {
		brace := strings.IndexAny(rest, "{}")
		if brace < 0 {
			text.WriteString(rest)
			break
		}
		text.WriteString(rest[:brace])
		rest = rest[brace:]
		if strings.HasPrefix(rest, "{{") || strings.HasPrefix(rest, "}}") {
			text.WriteByte(rest[0])
			rest = rest[2:]
			continue
		}
		digits, after, closed := strings.Cut(rest[1:], "}")
		n, err := strconv.Atoi(digits)
		if rest[0] != '{' || !closed || err != nil || n < 0 || n >= len(arguments) {
			in.text += text.Len()
			return template
		}
		text.WriteString(arguments[n])
		rest = after
	}
	in.text += max(text.Len()-len(template), 0)
	return text.String()
}
