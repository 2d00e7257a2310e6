package review_test

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/review"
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

func TestSchemaIsPortable(t *testing.T) { assertPortable(t, review.Schema(nil)) }
