package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
)

func link(t *testing.T, target string, name ...string) string {
	t.Helper()
	path := filepath.Join(name...)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	if err := os.Symlink(target, path); err != nil {
		t.Skip("this system makes no links:", err)
	}
	return path
}

func TestWritersOfOneHistoryLoseNothingWhateverTheirPath(t *testing.T) {
	const writers = 12
	repo, dir, elsewhere := t.TempDir(), t.TempDir(), t.TempDir()
	history := filepath.Join(dir, "cache", "history.json")
	paths := []string{
		history,
		filepath.Join(link(t, dir, elsewhere, "dir"), "cache", "history.json"),
		link(t, history, elsewhere, "file"),
		filepath.Join(elsewhere, "dir") + "/../" + filepath.Base(dir) + "/cache/history.json",
	}
	var group sync.WaitGroup
	for i := range writers {
		run := fmt.Sprintf(`{"producer": "lint%d", "deterministic": true, "findings": [{"rule_id": "R%[1]d", "path": "f%[1]d", "title": "t"}]}`, i)
		group.Go(func() {
			got := invoke(t, run, "check", "-", "--repo", repo, "--history", paths[i%len(paths)])
			assert.NotEqual(t, exitError, got.status, got.stderr)
		})
	}
	group.Wait()
	assert.Equal(t, writers, strings.Count(contentOf(t, history), `"record"`))
	left, err := os.ReadDir(filepath.Dir(history))
	require.NoError(t, err)
	assert.Len(t, left, 1, "no lock or draft is left")
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestHistoryIsSavedBeforeAnythingIsPrinted(t *testing.T) {
	history := filepath.Join(t.TempDir(), "history.json")
	closed := writerFunc(func([]byte) (int, error) {
		assert.FileExists(t, history)
		return 0, io.ErrClosedPipe
	})
	con := &console{stdin: strings.NewReader(evalRun("a.py:3")), stdout: closed, stderr: io.Discard}
	assert.Equal(t, exitError, run(t.Context(), []string{"check", "-", "--repo", t.TempDir(), "--history", history}, con))
	assert.Contains(t, contentOf(t, history), "Use of eval")
}

func TestEmptyHistoryFlagIsAnError(t *testing.T) {
	for _, args := range [][]string{{"check", "-", "--repo", t.TempDir()}, {"prompt"}, {"since", "--publisher", "p"}} {
		got := invoke(t, evalRun(), append(args, "--history", "")...)
		assert.Equal(t, exitError, got.status, args)
		assert.Contains(t, got.stderr, "--history is empty", args)
	}
}

func TestFailedCheckLeavesNoEarlierReport(t *testing.T) {
	dir := t.TempDir()
	failures := [][]string{
		{failedRuns["an incomplete run"], "--repo", dir},
		{failedRuns["cut-off JSON"], "--repo", dir},
		{evalRun(), "--repo", dir, "--base", "main"},
		{evalRun(), "--repo", dir, "--history", ""},
		{evalRun(), "--repo", filepath.Join(dir, "missing")},
	}
	for _, failure := range failures {
		output := tempFile(t, "new.sarif", "earlier")
		got := invoke(t, failure[0], append([]string{"check", "-", "--format", "sarif", "--output", output}, failure[1:]...)...)
		assert.Equal(t, exitError, got.status, failure)
		assert.NoFileExists(t, output, failure)
	}
}

func TestOutputReplacesNoInput(t *testing.T) {
	input := tempFile(t, "run.json", evalRun())
	for _, args := range [][]string{{input}, {"-", "--history", input}} {
		got := invoke(t, evalRun(), append([]string{"check", "--repo", t.TempDir(), "--output", input}, args...)...)
		assert.Contains(t, got.stderr, "name another file")
		assert.Equal(t, evalRun(), contentOf(t, input))
	}
}

func TestNothingIsWrittenThroughALinkThatAChangeCouldPlant(t *testing.T) {
	const precious = "precious"
	outside := tempFile(t, "report", precious)
	repo := t.TempDir()

	output := link(t, outside, repo, "report")
	assert.Equal(t, exitDone, invoke(t, evalRun(), "check", "-", "--repo", repo, "--output", output).status)
	assert.Contains(t, contentOf(t, output), "Passed")

	link(t, outside, repo, samefind.BaselinePath)
	for _, args := range [][]string{
		{"check", "--output", filepath.Join(link(t, filepath.Dir(outside), repo, "reports"), "report")},
		{"check", "--history", link(t, outside+".new", repo, "history.json")},
		{"baseline"},
	} {
		got := invoke(t, evalRun(), append(args, "-", "--repo", repo)...)
		assert.Equal(t, exitError, got.status, args)
		assert.Contains(t, got.stderr, "is a link in the work tree", args)
	}
	assert.Equal(t, precious, contentOf(t, outside))
	assert.NoFileExists(t, outside+".new")
}

func TestOutputMayBeAPipe(t *testing.T) {
	r, w, err := os.Pipe()
	require.NoError(t, err)
	defer r.Close()
	name := fmt.Sprint("/dev/fd/", w.Fd())
	if !exists(name) {
		t.Skip("this system has no /dev/fd")
	}
	assert.Equal(t, exitDone, invoke(t, evalRun(), "check", "-", "--repo", t.TempDir(), "--output", name).status)
	require.NoError(t, w.Close())
	got, err := io.ReadAll(r)
	require.NoError(t, err)
	assert.Contains(t, string(got), "Passed")
}

func TestFindingTextIsNoCommandInALog(t *testing.T) {
	const hostile = "::error::x `##[add-mask]a` ###vso[task.complete] ##teamcity[m] #\u200b#[b] \u009b31m \u202e\n::stop-commands::c"
	quoted, err := json.Marshal(hostile)
	require.NoError(t, err)
	input := tempFile(t, "run.json", fmt.Sprintf(
		`{"producer": %s, "deterministic": true, "findings": [{"path": "##[a].py", "rule_id": %[1]s, "title": %[1]s, "body": %[1]s}]}`, quoted))
	commands := [][]string{{"identify", input}, {"compare", input, input}, {"compare", input, input, "--format", "json"}, {"stability", input, input}}
	for _, format := range []string{"text", "json", "sarif", "github-sarif", "codequality", "markdown"} {
		commands = append(commands, []string{"check", input, "--format", format})
	}
	for _, args := range commands {
		got := invoke(t, "", append(args, "--repo", t.TempDir())...)
		require.NotEqual(t, exitError, got.status, got.stderr)
		assert.NotRegexp(t, `(?m)^\s*::|#\x{200b}?#\w*\[|\x{9b}|\x{202e}`, got.stdout+got.stderr, args)
	}

	var out struct{ Findings []struct{ Body string } }
	invoke(t, "", "identify", input, "--repo", t.TempDir(), "--format", "json").decode(t, exitDone, &out)
	assert.Equal(t, hostile, out.Findings[0].Body, "JSON keeps its value")
}
