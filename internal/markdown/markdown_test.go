package markdown_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/markdown"
)

func TestInline(t *testing.T) {
	for _, test := range []struct{ reason, text, want string }{
		{"plain words are untouched", "user_id is nil (again) & unchecked", "user_id is nil (again) & unchecked"},
		{"code keeps its characters", "drop `@Override` from `a<b>`", "drop `@Override` from `a<b>`"},
		{"a mention", "ask @everyone", "ask @\u200beveryone"},
		{"a mention as an entity", "&#64;everyone", `&amp;#64;everyone`},
		{"a quick action", "/merge", `\/merge`},
		{"a second line", "a\r\n/merge", "a /merge"},
		{"a comment", "<!-- x -->", "&lt;!-- x --&gt;"},
		{"an image", "![](http://example.com/x)", `!\[\](<http://example.com/x>)`},
		{"nor can one that only GitHub sees", "a_www.x`<img>`", "a_www\\.x`<img>`"},
		{"a cell's end", "a | `b || c`", `a \| <code>b \|\| c</code>`},
		{"emphasis", "__init__ takes *args", `\_\_init\_\_ takes \*args`},
		{"an unclosed span", "`a @b", "\\`a @\u200bb"},
		{"a backslash cannot undo a span", "\\`@b`", "\\\\\\`@\u200bb\\`"},
		{"a link cannot swallow a span", "http://example.com/`a @b`", "<http://example.com/>`a @b`"},
		{"controls and broken UTF-8", "a\x1b\u202eb\xff", "ab\ufffd"},
	} {
		assert.Equal(t, test.want, markdown.Inline(test.text), test.reason)
	}
}

func TestBlockKeeps(t *testing.T) {
	for _, text := range []string{
		"**Bold**, _low risk_, *one*, __two__ and ~~gone~~, in snake_case, at 5% & `a || b`",
		"See [the `docs`](https://example.com/t?a=1&b=2#c), [a file](docs/a.md) or <https://example.com/@a_b_>.",
		"### Why\n\n> It hangs.\n> \n> Always.",
		"- one\n  1. two\n     ```go\n     // three\n     ```\n- [ ] four\n- [x] five",
		"> [!WARNING]\n> It hangs.",
		"3) one\n\n4) two",
		"| a | b |\n|---|---:|\n| `1` | 2<br>3 \\| 4 |",
		"<details><summary>Why <b>so</b></summary>\n\nPress <kbd>q</kbd>.\n\n</details>",
	} {
		assert.Equal(t, text, markdown.Block(text))
		assert.Equal(t, text, markdown.Block(strings.ReplaceAll(text, "\n", "\r\n")), "with CRLF")
	}
}

func TestSuggesting(t *testing.T) {
	for _, test := range []struct{ reason, text, want string }{
		{"amid prose", "Try:\n```suggestion\n\t@x <y>\n```", "Try:\n\n```suggestion:-1+0\n\t@x <y>\n```"},
		{"one that deletes", "~~~Suggestion\n~~~", "```suggestion:-1+0\n```"},
		{"cut off", "```suggestion\nx(", "```\nx(\n```"},
		{"for other lines", "```suggestion:-0+3\nx\n```", "```\nx\n```"},
		{"quoted", "> ```suggestion\n> x\n> ```", "> ```\n> x\n> ```"},
		{"with a character that is dropped", "```suggestion\nx\u202e\n```", "```\nx\n```"},
		{"with a marker", "```suggestion\n<!-- samefind\n```", "```\n<!\u200b-- samefind\n```"},
	} {
		assert.Equal(t, test.want, markdown.Suggesting(test.text, "suggestion:-1+0"), test.reason)
	}
}

func TestBlock(t *testing.T) {
	for _, test := range []struct{ reason, text, want string }{
		{"lists and emphasis stay", "**Why**\n\n- one\n  - two", "**Why**\n\n- one\n  - two"},
		{"code stays", "```java\n@Override <T>\n```", "```java\n@Override <T>\n```"},
		{"an image is a link", "![chart](https://example.com/x.png)", "[chart](https://example.com/x.png)"},
		{"also by reference", "![][x]\n\n[x]: /x.png", "[/x.png](/x.png)"},
		{"a link that runs or mentions", "[a](javascript:x) [b](@all)", "a b"},
		{"a bare link", "At https://example.com/a_b_c, or www.example.com.", "At <https://example.com/a_b_c>, or [www\\.example.com](http://www.example.com)."},
		{"talk about tags", "List<String> in <b> or <img src=x>", "List&lt;String&gt; in &lt;b&gt; or &lt;img src=x&gt;"},
		{"a mention as an entity", "&#64;all &commat;all", "@\u200ball @\u200ball"},
		{"a fold on one line", "<details><summary>`a`</summary>b</details>", "<details><summary><code>a</code></summary>\n\nb\n\n</details>"},
		{"a fold with no blank lines", "<DETAILS>\n  <summary>\nWhy\n</summary>\n- a\n</details>\nb", "<details><summary>Why</summary>\n\n- a\n\n</details>\n\nb"},
		{"an open fold is closed", "<details open>\n\na", "<details open>\n\na\n\n</details>"},
		{"a fold of ours is not", "a\n</details>", "a"},
		{"a diagram can load images", "```mermaid\nx\n```", "```\nx\n```"},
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
