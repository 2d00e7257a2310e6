package report_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/report"
)

func TestNamedFormat(t *testing.T) {
	formats := map[string]report.Format{
		"run.json": report.JSON, "lint.sarif": report.SARIF, "lint.rdjson": "rdjson", "lint.rdjsonl": "rdjsonl",
		"lint.checkstyle": "checkstyle", "lint.codeclimate": report.CodeQuality, "lint.eslint": "eslint", "lint.txt": report.Text,
	}
	for name, own := range formats {
		for _, format := range formats {
			_, err := report.Reader{Format: format}.Run([]byte(fixture(t, name)))
			assert.Equal(t, format == own, err == nil, "%s as %s: %v", name, format, err)
		}
	}
	_, err := report.Reader{Format: "junit"}.Run(nil)
	assert.ErrorContains(t, err, "name one of json sarif")
}

func TestCleanRunInEachFormat(t *testing.T) {
	for _, text := range []string{
		`{"source": {"name": "lint"}}`,
		`[{"filePath": "a.js", "messages": []}]`,
		"<checkstyle/>\n0 issues.\n",
		"\n> shop@1.0.0 lint\n> eslint -f json\n\n[{\"filePath\": \"a.js\", \"messages\": []}]\n",
	} {
		run := read(t, text)
		assert.Empty(t, run.Findings, text)
		assert.Empty(t, run.Incomplete, text)
		assert.True(t, run.Deterministic, text)
	}
}

func TestAnEmptyListIsCleanOnlyIfItsFormatIsNamed(t *testing.T) {
	for _, text := range []string{"[]", " [\n]\n", `"[]"`, "> lint\n\n[]"} {
		_, err := report.ReadRun([]byte(text))
		require.ErrorContains(t, err, "--input-format codequality", text)
	}
	for _, format := range []report.Format{report.CodeQuality, "eslint"} {
		for text, clean := range map[string]bool{"[]": true, "[]\nKilled\n": false, `[] [{"description": "a second report"}]`: false} {
			run, err := report.Reader{Format: format}.Run([]byte(text))
			require.NoError(t, err)
			assert.Equal(t, clean, run.Incomplete == "", text)
		}
	}
}

func TestFailureInEachFormat(t *testing.T) {
	for _, text := range []string{
		`<checkstyle><file name="A.java"><exception>NullPointerException</exception></file></checkstyle>`,
		"<checkstyle/>\nSegmentation fault\n",
		fixture(t, "lint.rdjsonl") + "panic: oh\n",
	} {
		assert.NotEmpty(t, read(t, text).Incomplete, text)
	}
}

func TestRefusalNamesAFormatThatWorks(t *testing.T) {
	for text, want := range map[string]string{
		`{"version": "1.9", "results": [], "errors": [], "paths": {}}`:      "Semgrep in a format that is not read: run it with --sarif",
		`{"SchemaVersion": 2, "ArtifactName": "a", "Results": []}`:          "--format sarif",
		`{"diagnostics": [{"message": "a", "location": {"span": [1, 2]}}]}`: "have the tool write SARIF",
		`{"violations": [{"file": "a"}]}`:                                   "have the tool write SARIF",
		`<?xml version="1.0"?><testsuites/>`:                                "have the tool write SARIF",
		`{"source": {"name": "a"}, "problems": [1]}`:                        "have the tool write SARIF",
	} {
		_, err := report.ReadRun([]byte(text))
		require.ErrorContains(t, err, want, text)
		assert.NotContains(t, err.Error(), `"findings"`, text)
	}
}
