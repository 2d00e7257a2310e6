package locate

import (
	"bytes"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/place"
	"github.com/samefind/samefind/internal/text"
)

// Evidence returns where to take a finding's evidence from, given the snippet that its
// scanner saw. Mostly that is its own place. But a scanner of images or of history reports
// code that has since moved within its file, or is in no file: then the snippet is all there is.
func (t *Tree) Evidence(at finding.Location, snippet string) (*Tree, finding.Location) {
	content := t.Content(at.Path)
	known := content.Presence == Absent || content.Data != nil || t != nil && !finding.IsLocal(at.Path)
	if !known || at.Line == 0 || !place.IsCode(snippet) {
		return t, at
	}
	first, lines := place.FirstLine(snippet), at.LastLine()-at.Line
	if f := t.file(at.Path); f != nil {
		if own := f.lineText(at.Line); strings.Contains(text.Squeeze(own), text.Squeeze(first)) || len(own) > 1 && strings.Contains(text.Squeeze(snippet), text.Squeeze(own)) {
			return t, at
		}
		const longestSearch = 256 << 10 // keeps the work linear
		data := content.Data[:min(len(content.Data), longestSearch)]
		if offset := bytes.Index(data, []byte(first)); offset >= 0 && bytes.Count(data, []byte(first)) == 1 {
			at.Line = 1 + bytes.Count(data[:offset], []byte("\n"))
			at.EndLine = at.Line + lines
			return t, at
		}
	}
	at.Line, at.EndLine = 1, 1+lines
	// A secret's bare value is no line to compare with the one that it stood on.
	if value := strings.TrimSpace(snippet); !strings.ContainsAny(value, " \t\n\"'(") {
		snippet, at.Line, at.EndLine = `"`+value+`"`, 0, 0
	}
	return NewTree(map[string]Content{at.Path: {Presence: Present, Data: []byte(strings.TrimLeft(snippet, "\r\n"))}}, t.finder), at
}

// lineText returns the start of a line, from its first token on, or "" if it has none.
func (f *file) lineText(number int) string {
	const longest = 4 << 10
	i := f.lineFrom(number)
	if i == len(f.lines) || int(f.lines[i].number) != number {
		return ""
	}
	rest := f.text[f.lines[i].start:]
	line, _, _ := strings.Cut(string(rest[:min(len(rest), longest)]), "\n")
	return strings.TrimSpace(line)
}
