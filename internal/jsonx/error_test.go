package jsonx_test

import (
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
)

// Cursor, Object and Isolate are tested through the readers in package report.

func TestUnmarshal(t *testing.T) {
	type file struct {
		Entries []finding.Location `json:"entries"`
		Extra   any                `json:"extra"`
	}
	var got file
	require.NoError(t, jsonx.Unmarshal([]byte(`{"entries": [{"line": 3}]}`), &got))
	assert.Equal(t, file{Entries: []finding.Location{{Line: 3}}}, got)

	for text, want := range map[string]string{
		``: "line 1, column 1: the JSON is cut off: produce the file again",
		"{\"entries\": [{},\n{\"line\": \"3\"}]}": "line 2, column 10 (entries[1].line): found text: write a whole number",
		`{"entries": [{"line": 1.5}]}`:            "found 1.5: write a whole number",
		`{"entries": [{"path": 1}]}`:              "found a number: write text in quotes",
		`{"entries": [{"side": "up"}]}`:           `(entries[0].side): unknown side "up"`,
		`{"entries": {}}`:                         "found an object: write a list",
		`[]`:                                      "found a list: write an object",
		`{"entries": [], "entries": []}`:          `the key "entries" is given twice`,
		`{"\u001b": 1}`:                           `(\x1b): unknown key "\x1b"`,
		"{\"entries\": [\n<<<<<<< ours\n":         "merge conflict",
		"{\"extra\": \"caf\xe9\"}":                "save the file as UTF-8",
		`{} {}`:                                   "line 1, column 4: invalid character '{' after top-level value: correct the JSON here",
		`{"extra":` + strings.Repeat("[", 20_000): "nested more than 10,000 deep",
	} {
		assert.ErrorContains(t, jsonx.Unmarshal([]byte(text), new(file), json.RejectUnknownMembers(true)), want)
	}
}
