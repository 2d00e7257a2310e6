package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/samefind/samefind/internal/lazy"
)

// A fold is a <details> element. What it holds are ordinary blocks between its tags.

var (
	foldLine = lazy.Regexp(`(?i)^\s*</?details(?: open)?>|</details>\s*$`)
	foldTag  = lazy.Regexp(`(?is)<details( open)?>\s*(?:<summary>(.*?)(?:</summary>|$))?|</details>`)
)

// foldTags are the lines that open a fold, with its summary, or that close one.
type foldTags struct {
	ast.BaseBlock
	awaitsSummary, inSummary bool
}

var kindFoldTags = ast.NewNodeKind("FoldTags")

func (*foldTags) Kind() ast.NodeKind              { return kindFoldTags }
func (*foldTags) IsRaw() bool                     { return true }
func (n *foldTags) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// take adds the reader's line.
func (n *foldTags) take(reader text.Reader) {
	line, segment := reader.PeekLine()
	n.Lines().Append(segment)
	reader.AdvanceToEOL()
	if lower := strings.ToLower(strings.TrimSpace(string(line))); lower != "" {
		n.awaitsSummary = strings.HasSuffix(lower, "<details>") || strings.HasSuffix(lower, "<details open>")
		n.inSummary = (n.inSummary || strings.Contains(lower, "<summary>")) && !strings.Contains(lower, "</summary>")
	}
}

// foldParser is goldmark's parser of [foldTags].
type foldParser struct{}

func (foldParser) Trigger() []byte                             { return nil }
func (foldParser) CanInterruptParagraph() bool                 { return true }
func (foldParser) CanAcceptIndentedLine() bool                 { return false }
func (foldParser) Close(ast.Node, text.Reader, parser.Context) {}

func (foldParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !foldLine().Match(line) {
		return nil, parser.NoChildren
	}
	tags := new(foldTags)
	tags.take(reader)
	return tags, parser.NoChildren
}

func (foldParser) Continue(n ast.Node, reader text.Reader, _ parser.Context) parser.State {
	tags := n.(*foldTags)
	line, _ := reader.PeekLine()
	blank, summary := util.IsBlank(line), bytes.HasPrefix(bytes.ToLower(bytes.TrimSpace(line)), []byte("<summary>"))
	if tags.awaitsSummary && (blank || summary) || tags.inSummary && !blank {
		tags.take(reader)
		return parser.Continue | parser.NoChildren
	}
	return parser.Close
}

// folds counts those that are open.
type folds int

// write returns the tags in source, and the text around them, as blocks of their own. It
// leaves out a closing tag that would close a fold of the caller's.
func (f *folds) write(source string) string {
	var blocks []string
	add := func(block string) {
		if block != "" {
			blocks = append(blocks, block)
		}
	}
	done := 0
	for _, at := range foldTag().FindAllStringSubmatchIndex(source, -1) {
		add(spans(source[done:at[0]]))
		done = at[1]
		switch closing := source[at[0]+1] == '/'; {
		case !closing:
			*f++
			tag := "<details>"
			if at[2] >= 0 {
				tag = "<details open>"
			}
			if at[4] >= 0 {
				tag += "<summary>" + asHTML(spans(source[at[4]:at[5]])) + "</summary>"
			}
			add(tag)
		case *f > 0:
			*f--
			add("</details>")
		}
	}
	add(spans(source[done:]))
	return strings.Join(blocks, "\n\n")
}

func (f *folds) close() string { return strings.Repeat("\n\n</details>", int(*f)) }

// spans returns Markdown as one line, with only the formatting that a line can have.
func spans(s string) string { return writer{}.line(s, parser.DefaultInlineParsers()...) }

// asHTML renders a line that is inert already. A forge reads no Markdown in a summary.
func asHTML(line string) string {
	var out strings.Builder
	_ = goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(line), &out) // a builder does not fail
	return strings.TrimSuffix(strings.TrimPrefix(oneLine(out.String()), "<p>"), "</p>")
}
