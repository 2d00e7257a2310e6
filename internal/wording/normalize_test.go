package wording_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/wording"
)

func TestNormalize(t *testing.T) {
	for text, want := range map[string]string{
		"Use `a ?? b`  HERE":                 "use here",
		"See https://example.com/a?b=c too":  "see too",
		"It's \"naïve\" in src/a.go:12:3":    "its naive in src/a.go",
		"nai\u0308ve\u00a0ｃode\r\n```\nx```": "naive code",
	} {
		assert.Equal(t, want, wording.Normalize(text))
	}
}

func TestTokens(t *testing.T) {
	var plain wording.Aliases
	assert.Equal(t, []string{"auth", "missing"}, plain.Tokens("Authorization, permissions and access: lacks, skips, without"))
	assert.Equal(t, []string{"author", "retri"}, plain.Tokens("The author retries 12 retried"), "an author is no authorization")
	own := wording.Aliases{"acl": "permission", "baskets": "cart"}
	assert.Equal(t, []string{"auth", "cart"}, own.Tokens("ACL baskets carts"))
}
