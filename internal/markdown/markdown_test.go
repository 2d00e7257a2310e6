package markdown_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/markdown"
)

func TestInline(t *testing.T) {
	for _, test := range []struct{ reason, text, want string }{
		{"plain words are untouched", "user_id is nil (again) & unchecked", "user_id is nil (again) & unchecked"},
		{"code keeps its characters", "drop `@Override` from `a<b>`", "drop `@Override` from `a<b>`"},
		{"a mention", "ask @everyone", "ask @\u200beveryone"},
		{"a mention as an entity", "&#64;everyone", `&amp;\#64;everyone`},
		{"a quick action", "/merge", `\/merge`},
		{"a second line", "a\r\n/merge", "a /merge"},
		{"a comment", "<!-- x -->", "&lt;!-- x --&gt;"},
		{"an image", "![](http://example.com/x)", `!\[\](http://example.com/x)`},
		{"a cell's end", "a | `b || c`", `a \| <code>b \|\| c</code>`},
		{"emphasis", "__init__ takes *args", `\_\_init\_\_ takes \*args`},
		{"an unclosed span", "`a @b", "\\`a @\u200bb"},
		{"a backslash cannot undo a span", "\\`@b`", "\\\\`@b`"},
		{"a link cannot swallow a span", "http://example.com/`a @b`", "http://example.com/ `a @b`"},
		{"controls and broken UTF-8", "a\x1b\u202eb\xff", "ab\ufffd"},
	} {
		assert.Equal(t, test.want, markdown.Inline(test.text), test.reason)
	}
}

func TestBlock(t *testing.T) {
	for _, test := range []struct{ reason, text, want string }{
		{"lists and emphasis stay", "**Why**\n\n- one\n  - two", "**Why**\n\n- one\n  - two"},
		{"code stays", "```java\n@Override <T>\n```", "```java\n@Override <T>\n```"},
		{"a fence in a list moves out of it", "- a\n  ~~~\n  @b\n  ~~~", "- a\n```\n@b\n```"},
		{"an open fence is closed", "```\nx", "```\nx\n```"},
		{"a fence outlasts those in it", "~~~\n```\n@a\n~~~", "````\n```\n@a\n````"},
		{"a quick action", "ok\n/merge\r/close", "ok\n\\/merge\n\\/close"},
		{"a quick action in code", "```\n/merge\n```", " ```\n /merge\n ```"},
		{"a suggestion cannot be committed", "```suggestion\nx\n```", "```\nx\n```"},
		{"a marker in code", "```\n<!-- samefind:v1 -->\n```", "```\n<!\u200b-- samefind:v1 -->\n```"},
	} {
		assert.Equal(t, test.want, markdown.Block(test.text), test.reason)
	}
}

func TestCode(t *testing.T) {
	assert.Equal(t, "`src/@types/a b.ts`", markdown.Code("src/@types/a\nb.ts"))
	assert.Equal(t, "<code>a\\` @\u200bb</code>", markdown.Code("a` @b"))
	assert.Empty(t, markdown.Code(" "))
}

func FuzzTextStaysText(f *testing.F) {
	for _, seed := range []string{"@a `@b` ``c`d``", "```go\n/merge\n```\n/merge", "<!-- samefind:v1 -->", "\\`<a>`", "`` `` ` `", "` `/merge"} {
		f.Add(seed)
	}
	harmless := regexp.MustCompile("\\\\.|`[^`]+`|</?code>|@\u200b")
	f.Fuzz(func(t *testing.T, text string) {
		for _, out := range []string{markdown.Inline(text), markdown.Code(text), markdown.Block(text)} {
			require.True(t, utf8.ValidString(out))
			require.NotContains(t, out, "<!-- samefind")
			fence := ""
			for line := range strings.SplitSeq(out, "\n") {
				require.False(t, strings.HasPrefix(line, "/"), "quick action in %q", out)
				switch line = strings.TrimSpace(line); {
				case fence != "" && line == fence:
					fence = ""
				case fence != "":
				case strings.HasPrefix(line, "```"):
					fence = line[:strings.LastIndexByte(line, '`')+1]
				default:
					require.False(t, strings.ContainsAny(harmless.ReplaceAllString(line, ""), "@<>`[|"), "live text in %q", out)
				}
			}
			require.Empty(t, fence, "open fence in %q", out)
		}
	})
}
