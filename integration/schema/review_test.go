package schema_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/review"
	"github.com/samefind/samefind/taxonomy"
)

// answerFile uses all of the schema. Package review's tests read every field of it.
const answerFile = "../../review/testdata/answer.json"

func compile(t *testing.T, schema []byte) *jsonschema.Schema {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(schema))
	require.NoError(t, err)
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("review.json", document))
	return compiler.MustCompile("review.json")
}

func TestReviewSchema(t *testing.T) {
	schema, fullAnswer := compile(t, review.Schema(nil)), readFile(t, answerFile)
	assert.NoError(t, validate(t, schema, fullAnswer))
	for _, test := range []struct{ reason, from, to string }{
		{"the rule is one of the taxonomy's", "sec.injection", "sec.made-up"},
		{"the rule is required", `"rule_id": "sec.injection",`, ""},
		{"info is not offered", `"high"`, `"info"`},
		{"dispositions are required", "priorFindingDispositions", "other"},
	} {
		assert.Error(t, validate(t, schema, strings.Replace(fullAnswer, test.from, test.to, 1)), test.reason)
	}
}

func TestHostsOwnTaxonomy(t *testing.T) {
	rules, err := taxonomy.New([]taxonomy.Rule{{ID: "house.style", Description: "Our way"}})
	require.NoError(t, err)
	prompt := review.Request{Taxonomy: rules}.Prompt()
	schema, fullAnswer := compile(t, prompt.Schema), readFile(t, answerFile)

	assert.Contains(t, prompt.System, "house.style: Our way")
	assert.NotContains(t, prompt.System, "sec.injection")
	assert.Error(t, validate(t, schema, fullAnswer))
	assert.NoError(t, validate(t, schema, strings.Replace(fullAnswer, "sec.injection", "house.style", 1)))
}
