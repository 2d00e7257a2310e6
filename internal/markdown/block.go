package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
)

// maxDepth is how deep lists and quotes nest. Each level copies all that is inside it.
const maxDepth = 12

// blocks writes the children of a container, and closes any <details> that they opened.
func (w writer) blocks(parent ast.Node) string {
	var out strings.Builder
	var folds folds
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		var block string
		if tags, ok := n.(*foldTags); ok {
			block = folds.write(string(tags.Lines().Value(w.source)))
		} else {
			block = w.block(n)
		}
		if block != "" && out.Len() > 0 {
			out.WriteString(gapBefore(n, block))
		}
		out.WriteString(block)
	}
	return out.String() + folds.close()
}

var interruption = lazy.Regexp("^(?:[-*+] |1[.)] |" + fence.Ticks + ")")

// gapBefore is a blank line, except where that would spread out a tight list.
func gapBefore(n ast.Node, block string) string {
	if n.PreviousSibling().Kind() == ast.KindTextBlock && interruption().MatchString(block) {
		return "\n"
	}
	return "\n\n"
}

func (w writer) block(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return paragraph(w.inlines(n))
	case *ast.Heading:
		return strings.Repeat("#", n.Level) + " " + oneLine(w.inlines(n))
	case *ast.ThematicBreak:
		return "___" // dashes and stars are bullets too
	case *ast.CodeBlock:
		return w.fenced("", string(n.Lines().Value(w.source)))
	case *ast.FencedCodeBlock:
		code := string(n.Lines().Value(w.source))
		return w.fenced(w.info(n, code), code)
	case *ast.Blockquote:
		return escapedAlert().ReplaceAllString(w.nested(n, "> ", "> "), "> [$1]\n")
	case *ast.List:
		return w.list(n)
	case *gfm.Table:
		return w.table(n)
	}
	return ""
}

// escapedAlert matches the line that makes a quote a note or a warning.
var escapedAlert = lazy.Regexp(`^> \\\[(![A-Za-z]+)\\\]\n`)

// nested writes a quote or an item, with one prefix for its first line and one for the rest.
func (w writer) nested(n ast.Node, first, rest string) string {
	w.depth++
	content := w.blocks(n)
	if content == "" || w.depth > maxDepth {
		return content
	}
	return first + strings.ReplaceAll(content, "\n", "\n"+rest)
}

func (w writer) list(list *ast.List) string {
	const largestNumber = 999_999_999
	var items []string
	for item := list.FirstChild(); item != nil; item = item.NextSibling() {
		bullet := string(list.Marker) + " "
		if list.IsOrdered() {
			bullet = strconv.Itoa(min(list.Start+len(items), largestNumber)) + bullet
		}
		if text := w.nested(item, bullet, strings.Repeat(" ", len(bullet))); text != "" {
			items = append(items, text)
		}
	}
	if list.IsTight && w.depth < maxDepth {
		return strings.Join(items, "\n")
	}
	return strings.Join(items, "\n\n")
}

func (w writer) table(table *gfm.Table) string {
	w.inCell = true
	var rows []string
	for row := table.FirstChild(); row != nil; row = row.NextSibling() {
		var cells []string
		for cell := row.FirstChild(); cell != nil; cell = cell.NextSibling() {
			cells = append(cells, oneLine(w.inlines(cell)))
		}
		rows = append(rows, "| "+strings.Join(cells, " | ")+" |")
	}
	var rule strings.Builder
	for _, side := range table.Alignments {
		rule.WriteString("|" + cmp.Or(map[gfm.Alignment]string{gfm.AlignLeft: ":---", gfm.AlignRight: "---:", gfm.AlignCenter: ":---:"}[side], "---"))
	}
	return strings.Join(slices.Insert(rows, 1, rule.String()+"|"), "\n")
}

var (
	language = lazy.Regexp(`^[\w+#-]{1,20}$`)
	// Forges do more with these than colour them: they commit, draw or run a query.
	activeLanguage = lazy.Regexp(`(?i)^(?:suggestion.*|math|mermaid|\w*plantuml|geojson|topojson|stl|glql)$`)
)

// info returns what may follow a block's opening fence.
func (w writer) info(n *ast.FencedCodeBlock, code string) string {
	name := string(n.Language(w.source))
	if strings.EqualFold(name, "suggestion") && w.depth == 0 && DefuseMarkers(code) == code && w.isClosed(n) {
		return w.suggestion
	}
	if !language().MatchString(name) || activeLanguage().MatchString(name) {
		return ""
	}
	return name
}

// isClosed relies on this: outside a list or a quote, only its fence ends a block early.
func (w writer) isClosed(n *ast.FencedCodeBlock) bool {
	end := n.Info.Segment.Stop
	if lines := n.Lines(); lines.Len() > 0 {
		end = lines.At(lines.Len() - 1).Stop
	}
	return slices.ContainsFunc(w.source[end:], func(c byte) bool { return c == '`' || c == '~' })
}

// Fenced returns code as a block.
func Fenced(code string) string { return writer{}.fenced("", printable(code)) }

func (w writer) fenced(info, code string) string {
	longest := 2
	for run := range strings.FieldsFuncSeq(code, func(r rune) bool { return r != '`' }) {
		longest = max(longest, len(run))
	}
	if code != "" && !strings.HasSuffix(code, "\n") {
		code += "\n"
	}
	ticks := strings.Repeat("`", longest+1)
	block := ticks + info + "\n" + DefuseMarkers(code) + ticks
	if w.depth == 0 && strings.Contains(block, "\n/") {
		// Quick actions need the first column, and a fence's indent is not shown.
		return " " + strings.ReplaceAll(block, "\n", "\n ")
	}
	return block
}
