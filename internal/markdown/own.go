package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// OwnLines returns the lines of a comment that start in its author's own voice: those
// of its plain paragraphs, and none that is quoted, listed, struck out or code. It stops
// at the first HTML, which may quote or hide what follows.
func OwnLines(comment string) (lines []string) {
	source := []byte(comment)
	document := goldmark.New(goldmark.WithExtensions(extension.Strikethrough)).Parser().Parse(text.NewReader(source))
	quoted := fencedQuotes(source)
	html := false
	for block := document.FirstChild(); block != nil && !html; block = block.NextSibling() {
		if html = block.Kind() == ast.KindHTMLBlock; block.Kind() != ast.KindParagraph {
			continue
		}
		starts := map[int]bool{} // of the pieces of text that are inside nothing
		for inline := block.FirstChild(); inline != nil && !html; inline = inline.NextSibling() {
			if piece, ok := inline.(*ast.Text); ok {
				starts[piece.Segment.Start] = true
			}
			html = inline.Kind() == ast.KindRawHTML
		}
		for _, line := range block.Lines().Sliced(0, block.Lines().Len()) {
			if fences, _ := slices.BinarySearch(quoted, line.Start); starts[line.Start] && fences%2 == 0 {
				lines = append(lines, strings.TrimSpace(comment[line.Start:line.Stop]))
			}
		}
	}
	return lines
}

// fencedQuotes returns the offsets of the lines of ">>>", which open and close a quote
// on GitLab.
func fencedQuotes(source []byte) (offsets []int) {
	at := 0
	for line := range bytes.Lines(source) {
		if string(bytes.TrimSpace(line)) == ">>>" {
			offsets = append(offsets, at)
		}
		at += len(line)
	}
	return offsets
}
