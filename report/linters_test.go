package report_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/testkit/lintertest"
)

func TestRealLinters(t *testing.T) {
	for _, linter := range lintertest.All() {
		t.Run(linter.Name, func(t *testing.T) {
			dir := lintertest.TempDir(t)
			linter.Write(t, dir, linter.Accepted)

			run := read(t, linter.Run(t, dir)).Clean(dir)
			assert.Equal(t, linter.Name, run.Producer)
			assert.True(t, run.Deterministic)
			assert.Empty(t, run.Incomplete)
			require.Len(t, run.Findings, 1)
			f := run.Findings[0]
			assert.Equal(t, linter.File, f.Path)
			assert.Equal(t, linter.Line, f.Line)
			assert.Equal(t, linter.Rule, f.RuleID)
			assert.Equal(t, finding.High, f.Severity)
			assert.Contains(t, f.Title, "spare")

			linter.Write(t, dir, linter.Clean)
			run = read(t, linter.Run(t, dir))
			assert.Empty(t, run.Incomplete)
			assert.Empty(t, run.Findings)
		})
	}
}

func TestRealESLintThatCannotParse(t *testing.T) {
	linter, dir := lintertest.ESLint(), lintertest.TempDir(t)
	linter.Write(t, dir, "function (\n")
	assert.Contains(t, read(t, linter.Run(t, dir)).Incomplete, filepath.Base(linter.File)+":1: Parsing error")
}

func TestRealRuffAgreesInSARIFAndRDJSON(t *testing.T) {
	linter, dir := lintertest.Ruff(), lintertest.TempDir(t)
	linter.Write(t, dir, linter.Accepted+linter.Added)
	want := read(t, linter.Run(t, dir)).Clean(dir)
	require.Len(t, want.Findings, 2)
	assert.NotEmpty(t, want.Version)
	want.Version = "" // which rdjson lacks
	for i := range want.Findings {
		want.Findings[i].Severity = finding.Medium // ruff grades the two differently
	}

	linter.Args[len(linter.Args)-1] = "--output-format=rdjson"
	assert.Equal(t, want, read(t, linter.Run(t, dir)).Clean(dir))
}
