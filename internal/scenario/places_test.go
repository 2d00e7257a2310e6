package scenario_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
)

func trackerOn(files providertest.Files) samefind.Tracker {
	return samefind.Tracker{Source: providertest.Source{"": files}, Root: "/repo"}
}

func lintAt(places ...string) finding.Run {
	run := finding.Run{Producer: "lint", Deterministic: true}
	for _, at := range places {
		run.Findings = append(run.Findings, finding.Finding{Location: finding.Location{Path: at}, RuleID: "R1", Severity: finding.High, Title: "A problem"})
	}
	return run
}

func placesOf(t *testing.T, tracker samefind.Tracker, run finding.Run) string {
	t.Helper()
	identities, err := tracker.Identify(t.Context(), run, samefind.Scope{})
	if err != nil {
		return err.Error()
	}
	var places []string
	for _, identity := range identities {
		places = append(places, identity.Finding.String())
	}
	return strings.Join(places, " ")
}

func TestPathsAreResolved(t *testing.T) {
	files := providertest.Files{}
	for name := range strings.FieldsSeq("main.go util.go src/util.go api/main.go api/server.go api/db.go pay/main.go pay/db.go pay/charge.go web/app/util.go") {
		files[name] = "package x\n"
	}
	const ambiguous = "may mean"
	for _, test := range []struct {
		reason, dir, written, linter, model string
	}{
		{"a path that exists", "", "main.go", "main.go", "main.go"},
		{"a folder too few", "", "server.go", "api/server.go", "api/server.go"},
		{"a folder too many", "", "shop/api/main.go", "api/main.go", "api/main.go"},
		{"a container's prefix", "", "file:///work/space/api/main.go", "api/main.go", "api/main.go"},
		{"a container's prefix that is a folder too", "", "/src/util.go", ambiguous, "/src/util.go"},
		{"the run's other paths decide that", "", "/src/util.go /src/api/db.go", "util.go api/db.go", "/src/util.go api/db.go"},
		{"and place a file that git ignores", "", "/src/gen/x.go /src/api/db.go", "gen/x.go api/db.go", "/src/gen/x.go api/db.go"},
		{"two files end that way", "", "db.go", ambiguous, "db.go"},
		{"the run's other paths decide that too", "", "db.go charge.go", "pay/db.go pay/charge.go", "db.go pay/charge.go"},
		{"from the working directory", "pay", "db.go ../api/db.go", "pay/db.go api/db.go", "pay/db.go api/db.go"},
		{"from there or from the top", "pay", "main.go", ambiguous, "main.go"},
		{"from the top, as another path shows", "pay", "main.go api/db.go", "main.go api/db.go", "main.go api/db.go"},
		{"absolute, so not from the working directory", "pay", "/repo/main.go", "main.go", "main.go"},
		{"a container that had only that directory", "pay", "/code/db.go", "pay/db.go", "pay/db.go"},
		{"a path that leaves the repository", "", "../main.go", "../main.go", "../main.go"},
		{"a Windows machine's prefix", "", `D:\a\api\db.go`, "api/db.go", "api/db.go"},
		{"a file that is gone from its folder", "", "api/util.go", "api/util.go", "api/util.go"},
		{"a system's file beside the repository's", "", "/usr/lib/main.go api/db.go", "/usr/lib/main.go api/db.go", "main.go api/db.go"},
		{"an image", "", "host:5000/acme/api:v1.2 acme/web@sha256:0a1b", "host:5000/acme/api acme/web", "host:5000/acme/api:v1.2 acme/web@sha256:0a1b"},
	} {
		run := lintAt(strings.Fields(test.written)...)
		run.Dir = test.dir
		if got := placesOf(t, trackerOn(files), run); test.linter == ambiguous {
			assert.Contains(t, got, ambiguous, test.reason)
		} else {
			assert.Equal(t, test.linter, got, test.reason)
		}
		run.Deterministic = false
		assert.Equal(t, test.model, placesOf(t, trackerOn(files), run), "a model: "+test.reason)
	}

	exact := lintAt("db.go")
	exact.PathsExact = true
	assert.Equal(t, "db.go", placesOf(t, trackerOn(files), exact))
}

func TestEarlierRunWithNoCodeIsPlacedByTheLaterFiles(t *testing.T) {
	tracker := trackerOn(providertest.Files{"a.py": "eval(x)\n", "api/b.py": "x = 1\n", "web/b.py": "y = 1\n"})
	result, err := tracker.Compare(t.Context(), lintAt("/src/a.py:1"), lintAt("/src/a.py:1"), samefind.Scope{})
	require.NoError(t, err)
	require.Len(t, result.Entries, 1)

	_, err = tracker.Compare(t.Context(), lintAt("b.py:1"), lintAt(), samefind.Scope{})
	assert.NoError(t, err, "b.py may have been deleted")
}

// passesAfter accepts one run's findings, and reports whether a later run then passes the gate.
func passesAfter(t *testing.T, before samefind.Tracker, accepted finding.Run, after samefind.Tracker, run finding.Run) bool {
	t.Helper()
	update, err := before.Baseline(t.Context(), finding.Review{Runs: []finding.Run{accepted}}, samefind.BaselineOptions{Baseline: &baseline.Baseline{}, Accept: true})
	require.NoError(t, err)
	checked, err := after.Check(t.Context(), finding.Review{Runs: []finding.Run{run}}, samefind.CheckOptions{Gate: samefind.Gate{Baseline: &update.Baseline}})
	require.NoError(t, err)
	return checked.Passed
}

func TestEntryStoredUnderAContainersPathStillMatches(t *testing.T) {
	run := lintAt("/src/a.py:2")
	assert.True(t, passesAfter(t, samefind.Tracker{}, run, trackerOn(providertest.Files{"a.py": "def f(t):\n    return eval(t)\n"}), run))
}

func TestImageIsKnownByItsName(t *testing.T) {
	tracker := trackerOn(providertest.Files{"Dockerfile": "FROM scratch\n"})
	assert.True(t, passesAfter(t, tracker, lintAt("acme/api:3fa9c1d:1"), tracker, lintAt("acme/api:b77e012:1")))
	assert.False(t, passesAfter(t, tracker, lintAt("acme/api:3fa9c1d:1"), tracker, lintAt("acme/web:3fa9c1d:1")))
}

func TestScanOfHistory(t *testing.T) {
	const value, other = "made-up-value-0001", "made-up-value-0002"
	line := func(value string) string { return `KEY = "` + value + `"` }
	on := func(text string) samefind.Tracker {
		return trackerOn(providertest.Files{"cfg.py": "import os\n" + text + "\nDEBUG = False\n"})
	}
	leaked, cleaned := on(line(value)), on(`KEY = os.environ["KEY"]`)
	deleted := trackerOn(providertest.Files{"lib/cfg.py": "import os\nx = 1\n", "web/cfg.py": "y = 2\n"})
	for shape, show := range map[string]func(string) string{"the line": line, "the value": func(v string) string { return v }} {
		scan := func(value string) finding.Run {
			run := lintAt("cfg.py:2")
			run.Findings[0].RuleID, run.Findings[0].Snippet = "generic-api-key", show(value)
			return run
		}
		assert.True(t, passesAfter(t, leaked, scan(value), cleaned, scan(value)), "cleaned up; the snippet is %s", shape)
		assert.True(t, passesAfter(t, leaked, scan(value), deleted, scan(value)), "deleted; the snippet is %s", shape)
		assert.True(t, passesAfter(t, leaked, scan(value), on("import re\n\n"+line(value)), scan(value)), "moved; the snippet is %s", shape)
		assert.True(t, passesAfter(t, cleaned, scan(value), on("KEY = load()"), scan(value)), "long gone; the snippet is %s", shape)
		assert.False(t, passesAfter(t, leaked, scan(value), cleaned, scan(other)), "another secret; the snippet is %s", shape)
		assert.False(t, passesAfter(t, cleaned, scan(value), cleaned, scan(other)), "another, both gone; the snippet is %s", shape)
	}

	redacted := lintAt("cfg.py:2")
	redacted.Findings[0].RuleID, redacted.Findings[0].Snippet = "generic-api-key", "REDACTED"
	assert.False(t, passesAfter(t, leaked, redacted, on(line(other)), redacted))
}

// notebookOf writes cells as Jupyter does. One that starts with "#" is Markdown.
func notebookOf(t *testing.T, executed bool, sources ...string) samefind.Tracker {
	t.Helper()
	var cells []map[string]any
	for _, source := range sources {
		cell := map[string]any{"cell_type": "code", "outputs": []any{}, "source": strings.SplitAfter(source, "\n")}
		if strings.HasPrefix(source, "#") {
			cell["cell_type"] = "markdown"
		} else if executed {
			cell["outputs"] = []any{map[string]any{"text": []string{"row\n", "row\n"}}}
		}
		cells = append(cells, cell)
	}
	data, err := json.MarshalIndent(map[string]any{"cells": cells}, "", " ")
	require.NoError(t, err)
	return trackerOn(providertest.Files{"n.ipynb": string(data)})
}

func TestNotebook(t *testing.T) {
	const first, flagged = "import ast\nraw = input()", "a = 1\nlimit = eval(raw)"
	book := notebookOf(t, false, first, "# Title", "%%bash\nls", flagged)
	assert.Equal(t, "n.ipynb:31 n.ipynb:31", placesOf(t, book, lintAt("n.ipynb:4", "n.ipynb:cell 4:2")))
	assert.Equal(t, "n.ipynb:4 n.ipynb:31", placesOf(t, book, lintAt("n.ipynb:4", "n.ipynb:31")), "lines of the file")

	identities, err := notebookOf(t, false, "def load(raw):\n    return eval(raw)").Identify(t.Context(), lintAt("n.ipynb:2"), samefind.Scope{})
	require.NoError(t, err)
	assert.Equal(t, "load", identities[0].Record.Symbol)

	accepted := lintAt("n.ipynb:4")
	assert.True(t, passesAfter(t, book, accepted, notebookOf(t, true, first, flagged), accepted), "executed")
	assert.True(t, passesAfter(t, book, accepted, notebookOf(t, false, "x = 1", first, flagged+"\nb = 2"), lintAt("n.ipynb:5")), "code around it")
	assert.False(t, passesAfter(t, book, accepted, notebookOf(t, false, first, "a = 1\njob = eval(fetch(url).text)"), accepted), "another eval")
}

func TestFileThatCouldNotBeParsedIsNotCovered(t *testing.T) {
	const source = "def load(raw):\n    return eval(raw)\n"
	tracker := samefind.Tracker{Source: providertest.Source{
		"1": {"a.py": source, "b.py": source},
		"2": {"a.py": source + "def broken(:\n", "b.py": "def load(raw):\n    return raw\n"},
	}}
	for rule, want := range map[string][]evolution.Status{
		"invalid-syntax":       {evolution.Unresolved, evolution.Resolved},
		"E999":                 {evolution.Unresolved, evolution.Resolved},
		"typecheck":            {evolution.Unresolved, evolution.Unresolved},
		"no-restricted-syntax": {evolution.Resolved, evolution.Resolved},
	} {
		after := lintAt("a.py:3")
		after.Findings[0].RuleID = rule
		result, err := tracker.Compare(t.Context(), lintAt("a.py:2", "b.py:2"), after, samefind.Scope{From: "1", To: "2"})
		require.NoError(t, err)
		got := make([]evolution.Status, 2)
		for _, entry := range result.Entries {
			for _, position := range entry.Previous {
				got[position] = entry.Status
			}
		}
		assert.Equal(t, want, got, rule)
	}
}
