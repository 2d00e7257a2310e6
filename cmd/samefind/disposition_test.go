package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCheckNamesWhatADispositionDid(t *testing.T) {
	r := newRepo(t)
	head := r.commit(map[string]string{"a.py": "def load(untrusted):\n    return eval(untrusted)\n"})
	history := filepath.Join(t.TempDir(), "history.json")
	checkIn(t, r.dir, exitGateClosed, fmt.Sprintf(`{"head": %q, "findings": [{"path": "a.py", "line": 2, "title": "Input reaches eval"}]}`, head), "--history", history)
	first := contentOf(t, history)
	names := regexp.MustCompile(`"key":"(\w+)".*?"id":"(\w+)"`).FindStringSubmatch(first)
	dispose := func(kind, format string) string {
		run := fmt.Sprintf(`{"head": %q, "findings": [], "priorFindingDispositions": [{"priorReviewKey": %q, "fingerprint": %q, "disposition": %q,
			"explanation": "Only tests call it.", "evidence": [{"headSha": %[1]q, "path": "a.py", "quote": "return eval(untrusted)"}]}]}`, head, names[1], names[2], kind)
		return invoke(t, run, "check", "-", "--repo", r.dir, "--history", history, "--format", format).stdout
	}

	assert.Regexp(t, `(?s)is refused: .*has changed.*Failed`, dispose("resolved", "text"))
	for format, want := range map[string]string{
		"text":     `Closed by a disposition \(1\)\n.*Input reaches eval.*\n.*false positive`,
		"markdown": `(?s)### Closed by a disposition.*Input reaches eval`,
		"json":     `"resolved":\[\s*\{"id":"` + names[2] + `".*"closed_by":"disposition"`,
		"sarif":    `Input reaches eval.*"closed_by":"disposition"`,
	} {
		require.NoError(t, os.WriteFile(history, []byte(first), 0o600))
		assert.Regexp(t, want, dispose("false_positive", format))
	}
	assert.Contains(t, dispose("false_positive", "text"), "a disposition closed "+names[2], "the job is retried")
}

func TestReviewFixAndReviewInAWorkTree(t *testing.T) {
	r := newRepo(t)
	head := r.commit(map[string]string{"README": "\n"})
	history := filepath.Join(t.TempDir(), "history.json")
	review := func(want int, line, findings string) {
		t.Helper()
		r.write(map[string]string{"a.py": "def load(raw):\n    return " + line + "\n"})
		checkIn(t, r.dir, want, fmt.Sprintf(`{"head": %q, "findings": [%s]}`, head, findings), "--history", history)
	}
	review(exitGateClosed, "eval(raw)", `{"path": "a.py", "line": 2, "title": "Input reaches eval"}`)
	review(exitGateClosed, "eval(raw.strip())", "")
	review(exitDone, "json.loads(raw)", "")
	review(exitDone, "json.loads(raw)", "")
	review(exitGateClosed, "eval(raw)", "")
}
