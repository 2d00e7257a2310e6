package main

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/testkit/lintertest"
)

// placesIn returns where identify puts a run's findings.
func placesIn(t *testing.T, run string, args ...string) (places []string) {
	t.Helper()
	var out struct{ Findings []finding.Location }
	invoke(t, run, append([]string{"identify", "-", "--format", "json"}, args...)...).decode(t, exitDone, &out)
	for _, at := range out.Findings {
		places = append(places, at.String())
	}
	return places
}

func TestPathsCountFromWhereTheFlagsOrTheDirectorySay(t *testing.T) {
	r := newRepo(t)
	r.commit(map[string]string{"a.py": pricingSource, "pay/a.py": pricingSource, "pay/b.py": pricingSource, "api/b.py": pricingSource})
	t.Chdir(filepath.Join(r.dir, "pay"))

	assert.Equal(t, []string{"pay/b.py:3"}, placesIn(t, "b.py:3:1: S307 eval"))
	assert.Equal(t, []string{"a.py:3"}, placesIn(t, r.git("rev-parse", "--show-toplevel")+"/a.py"+":3:1: S307 eval"))
	assert.Equal(t, []string{"a.py:3"}, placesIn(t, "a.py:3:1: S307 eval", "--path-prefix", "."))
	assert.Equal(t, []string{"api/b.py:3"}, placesIn(t, "/code/b.py:3:1: S307 eval", "--strip-prefix", "/code", "--path-prefix", "api"))

	ambiguous := invoke(t, "a.py:3:1: S307 eval", "check", "-")
	assert.Equal(t, exitError, ambiguous.status)
	assert.Contains(t, ambiguous.stderr, `"a.py" may mean "a.py" or "pay/a.py"`)
}

func TestFlagsThatSayHowToReadARun(t *testing.T) {
	const failed = `{"runs": [{"invocations": [{"executionSuccessful": false}], "results": []}]}`
	dir := t.TempDir()
	checkIn(t, dir, exitDone, "", "--input-format", "flake8")
	checkIn(t, dir, exitDone, failed, "--ignore-tool-failure")
	checkIn(t, dir, exitGateClosed, "E at a.py, line 3: bad", "--errorformat", "%t at %f, line %l: %m")
}

func TestWhatCannotBeReadIsNamedOnStandardError(t *testing.T) {
	got := invoke(t, `{"findings": [{"title": "t", "path": "a.py", "line": "N/A"}]}`, "identify", "-", "--repo", t.TempDir())
	assert.Equal(t, exitDone, got.status)
	assert.Contains(t, got.stderr, "standard input: line 1, column 54 (findings[0].line)")
}

func TestRealRuffOnANotebook(t *testing.T) {
	var cells []map[string]any
	for _, source := range []string{"import os\n", "", "%%bash\nls", "%%time\neval(a)", "\n%%sql\nselect 1", "!ls\neval(b)\n\n", "pip install x", "run = 1", "eval(c)"} {
		cells = append(cells, map[string]any{"cell_type": "code", "metadata": struct{}{}, "outputs": []any{}, "source": strings.SplitAfter(source, "\n")})
	}
	data, err := json.MarshalIndent(map[string]any{"cells": cells, "metadata": struct{}{}, "nbformat": 4, "nbformat_minor": 4}, "", " ")
	require.NoError(t, err)
	var want []string
	for i, line := range strings.Split(string(data), "\n") {
		if strings.Contains(line, "eval(") {
			want = append(want, fmt.Sprint("n.ipynb:", i+1))
		}
	}

	ruff, dir := lintertest.Ruff(), lintertest.TempDir(t)
	ruff.File = "n.ipynb"
	ruff.Write(t, dir, string(data))
	for _, format := range []string{"sarif", "concise"} {
		ruff.Args = []string{"check", "--isolated", "--no-cache", "--select=S307", "--output-format=" + format}
		assert.Equal(t, want, placesIn(t, ruff.Run(t, dir), "--repo", dir), format)
	}
}
