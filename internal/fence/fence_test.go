package fence_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/fence"
)

func TestScanner(t *testing.T) {
	for _, test := range []struct {
		reason, text, code string
		open               bool
	}{
		{"backticks", "a\n```go\nb\n```\nc", ".xxx.", false},
		{"tildes, in a list item", "- ~~~\n  b\n  ~~~\nc", "xxx.", false},
		{"only as long a fence closes", "````\n```\n~~~~\n`````\na", "xxxx.", false},
		{"a span is no fence", "```a```\nb", "..", false},
		{"cut off", "a\n```\nb", ".xx", true},
	} {
		var (
			scanner fence.Scanner
			code    []byte
		)
		for line := range strings.Lines(test.text) {
			code = append(code, map[bool]byte{true: 'x', false: '.'}[scanner.Code(line)])
		}
		assert.Equal(t, test.code, string(code), test.reason)
		assert.Equal(t, test.open, scanner.Open(), test.reason)
	}
}

func TestTrim(t *testing.T) {
	for given, want := range map[[2]string][2]string{
		{"```json\n", "\n```\n"}:             {"", ""},
		{"```", "```"}:                       {"", ""},
		{"Hi\n~~~ JSON\r\n", "\r\n~~~\nBye"}: {"Hi", "Bye"},
		{"```json\n", "\n"}:                  {"```json\n", "\n"},
	} {
		before, after := fence.Trim(given[0], given[1])
		assert.Equal(t, want, [2]string{before, after})
	}
}

func TestUnwrap(t *testing.T) {
	assert.Equal(t, "- a", fence.Unwrap("```markdown\n- a\n```"))
	assert.Equal(t, "```go\na\n```", fence.Unwrap("```go\na\n```"), "code is no prose")
}

func TestExpressions(t *testing.T) {
	const text = "a ```b\nc``` d ```e"
	assert.Equal(t, "a _ d ```e", regexp.MustCompile(fence.Closed).ReplaceAllString(text, "_"))
	assert.Equal(t, "a _ d _", regexp.MustCompile(fence.ClosedOrCut).ReplaceAllString(text, "_"))
}
