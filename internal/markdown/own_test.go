package markdown_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/markdown"
)

func TestOwnLines(t *testing.T) {
	for comment, own := range map[string]bool{
		"/do it":                       true,
		"  /do it  \r\n":               true,
		"Hello.\n/do it\nBye.":         true,
		"> a quote\n\n/do it":          true,
		">>>\na quote\n>>>\n/do it":    true,
		"```\ncode\n```\n/do it":       true,
		"/do it\n\n<sub>by mail</sub>": true,

		"> /do it":                                 false,
		"> a quote\n/do it":                        false,
		">>>\n\n/do it\n\n>>>":                     false,
		"- /do it":                                 false,
		"- item\n\n  /do it":                       false,
		"    /do it":                               false,
		"~~~\n/do it\n~~~":                         false,
		"```\n>>> x\n>>> y\n>>> z\n/do it\n```":    false,
		"```\n>>> x\n```\n```\n>>> y\n/do it\n```": false,
		"`a\n/do it\n`":                            false,
		"~~a\n/do it\nb~~":                         false,
		"<!--\n\n/do it\n\n-->":                    false,
		"<blockquote>\n\n/do it\n\n</blockquote>":  false,
		"He said <q>\n/do it\n</q>":                false,
	} {
		assert.Equal(t, own, slices.Contains(markdown.OwnLines(comment), "/do it"), "%q", comment)
	}
}

func FuzzOwnLines(f *testing.F) {
	f.Add("a\n>>>\n/b\n>>>\n<p>")
	f.Fuzz(func(t *testing.T, comment string) {
		for _, line := range markdown.OwnLines(comment) {
			assert.Contains(t, comment, line)
		}
		if !strings.Contains(comment, "\r") {
			assert.Empty(t, markdown.OwnLines("> "+strings.ReplaceAll(comment, "\n", "\n> ")))
		}
	})
}
