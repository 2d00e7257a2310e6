// Package markdown writes untrusted text into Markdown so that it reads as its author
// meant, and does nothing: it cannot mention anyone, run a quick action, load an
// image, hold a marker, or swallow what follows it.
//
// The text is parsed, and what is kept is written anew in its plainest form, with all
// else escaped. So its safety does not rest on a forge's parser agreeing with ours
// about odd input. Code keeps its characters, so that it can be copied.
package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Inline returns plain text as one line, fit for a sentence, a heading or a table cell.
// Code spans and bare links are the only formatting that it sees.
func Inline(s string) string {
	return writer{plain: true, inCell: true}.line(s, util.Prioritized(parser.NewCodeSpanParser(), 0), util.Prioritized(newLinkifier(), 1))
}

// Code returns s as a code span, fit for the same places as [Inline].
func Code(s string) string { return codeSpan(oneLine(s), true) }

// Block returns Markdown as paragraphs. It keeps emphasis, code, headings, quotes, lists,
// tables, links, <details> and simple tags such as <kbd>. An image becomes a link, and a
// suggestion plain code.
func Block(s string) string { return Suggesting(s, "") }

// Suggesting is like [Block], but opens each "suggestion" fence with info, for a forge to
// offer its code as a commit. Code that is cut off, or would be altered, stays plain.
func Suggesting(s, info string) string {
	if s == "" {
		return ""
	}
	s = strings.ReplaceAll(s, "\r\n", "\n")
	w := writer{source: []byte(printable(s))}
	if string(w.source) == s {
		w.suggestion = info
	}
	// Other HTML is no block here: it would be shown as text, so its Markdown is read.
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })
	return w.blocks(w.parse(parser.NewParser(
		parser.WithBlockParsers(append(blocks, util.Prioritized(foldParser{}, 900))...),
		parser.WithInlineParsers(append(parser.DefaultInlineParsers(),
			util.Prioritized(extension.NewTaskCheckBoxParser(), 0),
			util.Prioritized(extension.NewStrikethroughParser(), 500),
			util.Prioritized(newLinkifier(), 999),
		)...),
		parser.WithParagraphTransformers(append(parser.DefaultParagraphTransformers(), util.Prioritized(extension.NewTableParagraphTransformer(), 200))...),
		parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
	)))
}

// A writer turns a parsed text back into Markdown. It is passed by value, so what a
// node sets holds for its children alone.
type writer struct {
	source []byte
	// suggestion is what opens a suggestion's fence. Empty makes it plain code.
	suggestion string
	// plain is true if backslashes and entities in the source stand for themselves.
	plain bool

	depth                    int // of lists and quotes
	inCell, inLink, inStrike bool
}

func (w writer) parse(p parser.Parser) ast.Node { return p.Parse(text.NewReader(w.source)) }

// line writes s as a paragraph of one line, with the spans that these parsers find.
func (w writer) line(s string, spans ...util.PrioritizedValue) string {
	w.source = []byte(oneLine(s))
	return w.blocks(w.parse(parser.NewParser(parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)), parser.WithInlineParsers(spans...))))
}
