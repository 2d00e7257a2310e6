package schema_test

import (
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/report"
)

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func validate(t *testing.T, schema *jsonschema.Schema, document string) error {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(document))
	require.NoError(t, err)
	return schema.Validate(value)
}

// saying returns a result with the same text in every field.
func saying(text string) policy.Result {
	place := finding.Location{Path: text, Line: 1}
	e := evolution.Entry{Finding: finding.Finding{Location: place, RuleID: text, Title: text, Body: text}}
	e.ID, e.Status, e.Reason, e.AlsoAt = text, evolution.Unresolved, text, []finding.Location{place, place}
	e.Record.Location, e.Record.Rule, e.Record.Symbol = place, text, text
	return policy.Result{
		Rulings:      []policy.Ruling{{Entry: e, State: policy.Active}, {Entry: e, State: policy.Ignored, Why: text}},
		Violations:   []policy.Violation{{Key: text, Message: text}},
		Notices:      []policy.Notice{{Location: place, Message: text}},
		AddedIgnores: []policy.Ignore{{Location: place, Scopes: []string{text}, Reason: text}},
	}
}

func TestSARIFMeetsItsSchema(t *testing.T) {
	path := os.Getenv("SAMEFIND_TEST_SARIF_SCHEMA")
	if path == "" {
		t.Skip("set SAMEFIND_TEST_SARIF_SCHEMA to the path of the SARIF 2.1.0 JSON schema")
	}
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile(path)
	require.NoError(t, err)

	for _, format := range []report.Format{report.SARIF, report.GitHubSARIF} {
		// Package report's tests hold its writers to these files, which have every kind of result.
		golden := readFile(t, "../../report/testdata/golden/check."+string(format))
		assert.NoError(t, validate(t, schema, golden), format)
		assert.Error(t, validate(t, schema, strings.ReplaceAll(golden, `"error"`, `"dire"`)), "the schema is in force")

		for _, result := range []policy.Result{saying("a b#?%:{\\\x1b\xff"), {Passed: true}} {
			var log strings.Builder
			require.NoError(t, report.WriteCheck(&log, format, result))
			assert.NoError(t, validate(t, schema, log.String()), format)
		}
	}
}
