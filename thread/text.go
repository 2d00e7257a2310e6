package thread

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/markdown"
	"github.com/samefind/samefind/internal/text"
)

// fit renders as much of source as comes to at most limit bytes. It is the source
// that is cut, since cutting Markdown could leave a fence or an escape open.
func fit(source string, limit int, render func(string) string) string {
	for n := limit; ; n = n * 3 / 4 {
		if rendered := render(text.Clip(source, n)); len(rendered) <= limit || n == 0 {
			return rendered
		}
	}
}

func phrase(text string) string { return fit(text, maxPhraseBytes, markdown.Inline) }

// list renders and joins as many items as fit in limit bytes, and counts the rest.
func list[T any](items []T, separator string, limit int, render func(T) string) string {
	var kept []string
	for i, item := range items {
		text := render(item)
		if limit -= len(text) + len(separator); limit < 0 {
			return paragraphs(strings.Join(kept, separator), fmt.Sprintf("… and %d more", len(items)-i))
		}
		kept = append(kept, text)
	}
	return strings.Join(kept, separator)
}

func paragraphs(texts ...string) string {
	return strings.Join(slices.DeleteFunc(texts, func(text string) bool { return text == "" }), "\n\n")
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

func bullets[T any](items []T, limit int, render func(T) string) string {
	return list(items, "\n", limit, func(item T) string { return "- " + render(item) })
}

func section(heading, content string) string {
	if content == "" {
		return ""
	}
	return paragraphs(heading, content)
}

func folded(heading, content string) string {
	if content == "" {
		return ""
	}
	return paragraphs("<details><summary>"+heading+"</summary>", content, "</details>")
}
