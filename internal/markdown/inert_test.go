package markdown_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	htmlrenderer "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/samefind/samefind/internal/markdown"
)

// forge renders as Gitea does, and as GitHub and GitLab do by the same specification,
// but with no filter on the HTML.
var forge = goldmark.New(
	goldmark.WithExtensions(extension.GFM, extension.Footnote, extension.DefinitionList),
	goldmark.WithRendererOptions(htmlrenderer.WithUnsafe()),
)

var (
	harmlessTags = strings.Fields("p h1 h2 h3 h4 h5 h6 blockquote ul ol li pre code a em strong del b i kbd sub sup ins details summary table thead tbody tr th td")
	mention      = regexp.MustCompile(`@\w`)
	address      = regexp.MustCompile(`^(?:(?i:https?://|mailto:)|[^:@]*$)`)
)

// effect returns the first thing that a body would do on a forge besides being read.
func effect(body string) string {
	switch {
	case !utf8.ValidString(body):
		return "broken UTF-8"
	case strings.Contains(body, "<!-- samefind"):
		return "a marker"
	case strings.Contains("\n"+body, "\n/"):
		return "a quick action"
	}
	var page strings.Builder
	if err := forge.Convert([]byte(body+"\n\nThe end."), &page); err != nil {
		return err.Error()
	}
	var open []string
	for tokens := html.NewTokenizer(strings.NewReader(page.String())); tokens.Next() != html.ErrorToken; {
		switch token := tokens.Token(); {
		case token.Type == html.TextToken:
			if mention.MatchString(token.Data) && !slices.Contains(open, "code") && !slices.Contains(open, "a") {
				return "a mention"
			}
		case token.Type == html.CommentToken:
			return "hidden text"
		case token.Data == "br", token.Data == "hr", token.Data == "input":
		case !slices.Contains(harmlessTags, token.Data):
			return "the tag " + token.Data
		case token.Type == html.StartTagToken:
			open = append(open, token.Data)
			for _, a := range token.Attr {
				if a.Key == "href" && !address.MatchString(a.Val) || a.Key == "class" && strings.HasPrefix(a.Val, "language-suggestion") {
					return "the attribute " + a.Val
				}
			}
		case !slices.Contains(open, token.Data):
			return "a stray closing tag"
		default:
			at := slices.Index(open, token.Data)
			open = slices.Delete(open, at, at+1)
		}
	}
	if len(open) > 0 || !strings.HasSuffix(page.String(), "<p>The end.</p>\n") {
		return "something left open"
	}
	return ""
}

func TestEffectsAreSeen(t *testing.T) {
	for _, body := range []string{
		"\xff", "`<!-- samefind`", "/merge", "&#64;all", "<!-- x -->", "![](x)", "[a](javascript:x)", "```suggestion\n```",
		"</details>", "<details>", "```", "<br>\n`<img>`",
	} {
		assert.NotEmpty(t, effect(body), body)
	}
}

func requireInert(t *testing.T, text string) {
	inline, code := markdown.Inline(text), markdown.Code(text)
	for _, body := range []string{
		markdown.Block(text), markdown.Fenced(text), inline, code,
		"**High: " + inline + "**", "- " + code + " " + inline, "| a | b |\n|---|---|\n| " + inline + " | " + code + " |",
	} {
		require.Empty(t, effect(body), "%q became %q", text, body)
	}
}

var pieces = []string{
	"\n", "\n", "\n", "\n\n", " ", " ", "    ", "\t", "\r", "a", "a_b", "é", "\xff", "\\", "!", ":", "#", "# ", "=", "$", "(", ")", "[", "]", "<", ">",
	"@all", "@", "&#64;all", "&#10;", "&#32;", "&#47;", "&lt;", "/merge", "<!-- samefind:v1 -->", "<!--", "-->", "<img src=x>", "<script>",
	"`", "`", "``", "`@all <img>`", "```", "\n```\n", "~~~", "```suggestion\n", "*", "**", "_", "~", "~~",
	"- ", "* ", "1. ", "2) ", "> ", "---", "[ ] ", "|", "a | b\n-|-\n", "[^1]", "> [!NOTE]\n", "[a]: ", "[a]", "![a](x)", "[a](", "](@all)", "](x)",
	"http://example.com/", "http://x", "www.example.com", "a@example.com", "<details>", "</details>", "<summary>", "</summary>", "<b>", "</b>", "<br>", "<code>", "</code>",
}

func TestAnyMixOfSyntaxIsInert(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var text strings.Builder
		for range 1 + random.IntN(16) {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		requireInert(t, text.String())
	}
}

func FuzzTextIsInert(f *testing.F) {
	for piece := range slices.Chunk(pieces, 8) {
		f.Add(strings.Join(piece, ""))
	}
	f.Add("a`b@example.com <img>`")
	f.Fuzz(requireInert)
}

func BenchmarkBlock(b *testing.B) {
	for _, unit := range []string{"A **plain** sentence with `code`.\n", ">", "- ", "[", "[a](", "*a ", "`a``", "<b>", "<details><summary>", "|a", "a@"} {
		text := strings.Repeat(unit, 30_000/len(unit))
		b.Run(unit, func(b *testing.B) {
			for b.Loop() {
				markdown.Block(text)
			}
		})
	}
}
