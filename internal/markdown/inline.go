package markdown

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"

	"github.com/samefind/samefind/internal/lazy"
)

// inlines writes the children of a block or a span.
func (w writer) inlines(parent ast.Node) string {
	var out, raw strings.Builder
	// Text is escaped in whole runs, since the parser splits it at any character.
	flush := func() {
		out.WriteString(escape(w.decode(raw.String())))
		raw.Reset()
	}
	tags := w.keptTags(parent)
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		span := cmp.Or(tags[n], w.span(n))
		if span == "" {
			raw.WriteString(w.text(n))
			continue
		}
		flush()
		if before := out.String(); before != "" && joins(before[len(before)-1], span) {
			out.WriteString(invisible)
		}
		out.WriteString(span)
	}
	flush()
	return out.String()
}

var addressInCode = lazy.Regexp("^\\S*`\\S*@")

// joins reports whether a span and the byte before it would make an image, a longer
// delimiter, or an email address, which may have a backtick in it.
func joins(last byte, span string) bool {
	return last == '!' && span[0] == '[' || last == '`' && span[0] == '`' || !strings.ContainsRune(" \n(", rune(last)) && addressInCode().MatchString(span)
}

// text returns the source of a node that is shown as it stands.
func (w writer) text(n ast.Node) string {
	switch n := n.(type) {
	case *ast.Text:
		if n.SoftLineBreak() || n.HardLineBreak() {
			return string(n.Value(w.source)) + "\n" // forges break a comment's lines at both
		}
		return string(n.Value(w.source))
	case *ast.RawHTML:
		return string(n.Segments.Value(w.source))
	case *ast.AutoLink:
		return string(n.Label(w.source))
	}
	return ""
}

// span returns the Markdown of a node that is more than text, or "".
func (w writer) span(n ast.Node) string {
	switch n := n.(type) {
	case *ast.CodeSpan:
		var code strings.Builder
		for part := n.FirstChild(); part != nil; part = part.NextSibling() {
			code.WriteString(w.text(part))
		}
		return codeSpan(oneLine(code.String()), w.inCell)
	case *ast.Emphasis:
		if w.depth++; w.depth > maxDepth {
			return w.inlines(n)
		}
		mark := "*"
		if w.source[n.Pos()] == '_' {
			mark = "_"
		}
		return between(strings.Repeat(mark, n.Level), w.inlines(n))
	case *gfm.Strikethrough:
		if w.inStrike { // four tildes would open a fence
			return w.inlines(n)
		}
		w.inStrike = true
		return between("~~", w.inlines(n))
	case *gfm.TaskCheckBox:
		if n.IsChecked {
			return "[x] "
		}
		return "[ ] "
	case *ast.Link:
		return w.link(n, n.Destination)
	case *ast.Image:
		return w.link(n, n.Destination)
	case *ast.AutoLink:
		address, label := string(n.URL(w.source)), string(n.Label(w.source))
		switch {
		case w.inLink, n.AutoLinkType != ast.AutoLinkURL, !safeAddress().MatchString(address):
		case address == label:
			return "<" + encodeAddress(address) + ">"
		default:
			return "[" + escape(label) + "](" + encodeAddress(address) + ")"
		}
	}
	return ""
}

func between(mark, content string) string {
	if content == "" || content != strings.TrimSpace(content) { // a mark beside a space is a bullet
		return content
	}
	return mark + content + mark
}

// safeAddress is a web page or a plain path. GitLab takes a link to "@name" for a mention.
var safeAddress = lazy.Regexp(`^(?:(?i:https?://|mailto:).|[\w./#-]+$)`)

// maxAddressBytes bounds what one definition and many references can expand to.
const maxAddressBytes = 2000

func (w writer) link(n ast.Node, destination []byte) string {
	inLink := w.inLink
	w.inLink = true
	label := w.inlines(n)
	if inLink || len(destination) > maxAddressBytes {
		return label
	}
	address := w.decode(string(destination))
	if !safeAddress().MatchString(address) {
		return label
	}
	return "[" + cmp.Or(label, escape(address)) + "](" + encodeAddress(address) + ")"
}

var endsAddress = lazy.Regexp("[\\s()<>\\\\|`\"]")

func encodeAddress(address string) string {
	return endsAddress().ReplaceAllStringFunc(address, url.PathEscape)
}

// A bare link ends before a backtick or a quotation mark, and may name a host with no dot.
var bareLink = lazy.Regexp("^https?://\\w[^\\s<>`\"]*")

func newLinkifier() parser.InlineParser {
	return extension.NewLinkifyParser(extension.WithLinkifyURLRegexp(bareLink()))
}

var simpleTag = lazy.Regexp(`^<(/?)(b|i|em|strong|code|kbd|sub|sup|ins|del|br) ?/?>$`)

// keptTags returns the simple tags among a node's children that close in order. Any
// other tag is likelier to be talk about code, such as List<String>, and is shown.
func (w writer) keptTags(parent ast.Node) map[ast.Node]string {
	type opening struct {
		node ast.Node
		name string
	}
	var open []opening
	kept := map[ast.Node]string{}
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		if n.Kind() != ast.KindRawHTML {
			continue
		}
		match := simpleTag().FindStringSubmatch(strings.ToLower(w.text(n)))
		if match == nil {
			continue
		}
		switch closing, name, last := match[1] != "", match[2], len(open)-1; {
		case name == "br":
			kept[n] = "<br>"
		case !closing:
			open = append(open, opening{n, name})
		case last >= 0 && open[last].name == name:
			kept[open[last].node], kept[n], open = "<"+name+">", "</"+name+">", open[:last]
		}
	}
	return kept
}

func codeSpan(code string, inCell bool) string {
	switch {
	case code == "":
		return ""
	case strings.Contains(code, "`"), inCell && strings.Contains(code, "|"): // a pipe ends a cell, even in a span
		return "<code>" + escape(code) + "</code>"
	}
	return "`" + DefuseMarkers(code) + "`"
}
