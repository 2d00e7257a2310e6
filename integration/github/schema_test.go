package github_test

import (
	"maps"
	"os"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/samefind/samefind/thread"
)

// publishedSchema is GitHub's GraphQL schema, or nil if there is none at hand.
var publishedSchema = sync.OnceValues(func() (*ast.Schema, error) {
	path := os.Getenv("SAMEFIND_TEST_GITHUB_SCHEMA")
	if path == "" {
		return nil, nil
	}
	source, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return gqlparser.LoadSchema(&ast.Source{Name: path, Input: string(source)})
})

// checkDocuments ends every test, so no document of the adapter escapes the schema.
func (s *server) checkDocuments() {
	if schema, err := publishedSchema(); assert.NoError(s.t, err) && schema != nil {
		for _, document := range s.documents {
			_, problems := gqlparser.LoadQueryWithRules(schema, document, nil)
			assert.Empty(s.t, problems, document)
		}
	}
}

func TestDocumentsFitThePublishedSchema(t *testing.T) {
	schema, err := publishedSchema()
	require.NoError(t, err)
	if schema == nil {
		t.Skip("set SAMEFIND_TEST_GITHUB_SCHEMA to schema.graphql from npm's @octokit/graphql-schema")
	}
	_, problems := gqlparser.LoadQueryWithRules(schema, `{ viewer { noSuchField } }`, nil)
	assert.NotEmpty(t, problems, "the check can fail")

	s := smallServer(t)
	s.threads = []*reviewThread{{comments: slices.Repeat([]*comment{{id: 1, author: bot}}, 101)}}
	forge := s.bot()
	discussion, err := forge.Discussion(t.Context())
	require.NoError(t, err)
	for _, action := range []thread.Action{thread.Resolve, thread.Reopen} {
		require.NoError(t, forge.Apply(t.Context(), thread.Write{Action: action, Thread: discussion.Threads[0].ID}))
	}
	assert.Subset(t, slices.Collect(maps.Keys(s.documents)), []string{"Discussion", "Replies", "Resolve", "Reopen"})
}
