package wording

import (
	"strings"
	"unicode/utf8"

	"github.com/samefind/samefind/finding"
)

// Headline returns one line that names a finding: its title or, failing
// that, the start of its body, in at most 120 characters.
func Headline(f finding.Finding) string {
	const limit = 120
	text := strings.TrimSpace(f.Title)
	if text == "" {
		text = strings.TrimSpace(f.Body)
	}
	text, _, _ = strings.Cut(text, "\n")
	text = strings.TrimSpace(text)
	// Trivy's messages start with a mere field, such as "Package: zlib".
	if f.RuleInfo != nil && f.RuleInfo.Summary != "" && f.Body != "" && isField(text) {
		summary, _, _ := strings.Cut(f.RuleInfo.Summary, "\n")
		text += " (" + summary + ")"
	}
	if utf8.RuneCountInString(text) <= limit {
		return text
	}
	text = string([]rune(text[:min(len(text), utf8.UTFMax*limit)])[:limit-1])
	if space := strings.LastIndexByte(text, ' '); space > len(text)/2 {
		text = text[:space]
	}
	return text + "…"
}

func isField(line string) bool {
	name, value, found := strings.Cut(line, ": ")
	return found && !strings.Contains(name+value, " ")
}
