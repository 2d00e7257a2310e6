package github

import (
	"net/url"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"
)

func TestDocumentsFitThePublishedSchema(t *testing.T) {
	path := os.Getenv("SAMEFIND_TEST_GITHUB_SCHEMA")
	if path == "" {
		t.Skip("set SAMEFIND_TEST_GITHUB_SCHEMA to schema.graphql from npm's @octokit/graphql-schema")
	}
	source, err := os.ReadFile(path)
	require.NoError(t, err)
	schema, err := gqlparser.LoadSchema(&ast.Source{Name: path, Input: string(source)})
	require.NoError(t, err)

	for _, document := range []string{discussionQuery, repliesQuery, resolveMutation, reopenMutation} {
		_, problems := gqlparser.LoadQueryWithRules(schema, document, nil)
		assert.Empty(t, problems, document)
	}
	_, problems := gqlparser.LoadQueryWithRules(schema, `{ viewer { noSuchField } }`, nil)
	assert.NotEmpty(t, problems, "the check can fail")
}

func TestAPIURL(t *testing.T) {
	for site, want := range map[string]string{
		"https://github.com":                  "https://api.github.com/",
		"https://GitHub.com/acme/shop":        "https://api.github.com/",
		"https://api.github.com":              "https://api.github.com/",
		"https://acme.ghe.com":                "https://api.acme.ghe.com/",
		"https://api.acme.ghe.com":            "https://api.acme.ghe.com/",
		"https://git.example.com":             "https://git.example.com/api/v3/",
		"https://git.example.com:8443/api/v3": "https://git.example.com:8443/api/v3/",
		"https://github.com.example.com":      "https://github.com.example.com/api/v3/",
	} {
		parsed, err := url.Parse(site)
		require.NoError(t, err)
		assert.Equal(t, want, apiURL(*parsed), site)
	}
}
