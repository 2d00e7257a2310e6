package review_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/review"
	"github.com/samefind/samefind/taxonomy"
)

// assertPortable checks that a schema keeps to what all three vendors accept.
func assertPortable(t *testing.T, data []byte) {
	t.Helper()
	var schema struct {
		Type, Description    string
		Enum, Required       []string
		Properties           map[string]json.RawMessage
		Items                json.RawMessage
		AdditionalProperties *bool
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	require.NoError(t, decoder.Decode(&schema))

	for _, value := range schema.Enum {
		assert.Equal(t, strings.ToLower(value), value)
	}
	switch schema.Type {
	case "object":
		assert.Equal(t, new(false), schema.AdditionalProperties)
		assert.ElementsMatch(t, slices.Collect(maps.Keys(schema.Properties)), schema.Required)
		for _, property := range schema.Properties {
			assertPortable(t, property)
		}
	case "array":
		assertPortable(t, schema.Items)
	default:
		assert.Contains(t, []string{"string", "integer", "boolean"}, schema.Type)
	}
}

func validate(t *testing.T, schema []byte, answer string) error {
	t.Helper()
	var document, instance any
	require.NoError(t, json.Unmarshal(schema, &document))
	require.NoError(t, json.Unmarshal([]byte(answer), &instance))
	compiler := jsonschema.NewCompiler()
	require.NoError(t, compiler.AddResource("review.json", document))
	return compiler.MustCompile("review.json").Validate(instance)
}

func TestSchema(t *testing.T) {
	schema := review.Schema(nil)
	assertPortable(t, schema)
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

	assert.Contains(t, prompt.System, "house.style: Our way")
	assert.NotContains(t, prompt.System, "sec.injection")
	assert.Error(t, validate(t, prompt.Schema, fullAnswer))
	assert.NoError(t, validate(t, prompt.Schema, strings.Replace(fullAnswer, "sec.injection", "house.style", 1)))
}
