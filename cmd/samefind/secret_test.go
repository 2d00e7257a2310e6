package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
)

func TestSecretInAnIgnoredFileIsNotBaselined(t *testing.T) {
	const run = `{"deterministic": true, "findings": [
		{"path": ".env", "line": 1, "rule_id": "secret", "severity": "high", "title": "Secret detected"},
		{"path": "local/a.env", "line": 1, "rule_id": "order", "severity": "high", "title": "Keys are out of order"},
		{"path": "tracked.env", "line": 1, "rule_id": "secret", "severity": "high", "title": "Secret detected"}]}`
	r := newRepo(t)
	r.commit(map[string]string{"tracked.env": "PW=marlin\n"})
	r.write(map[string]string{".gitignore": "*.env\nlocal/\n", ".env": "DOOR=salmon\n", "local/a.env": "Z=1\nPW=herring\n"})

	got := invoke(t, run, "baseline", "-", "--repo", r.dir)
	require.Equal(t, exitDone, got.status, got.stderr)
	assert.Contains(t, got.stdout, "1 accepted")
	assert.Regexp(t, `(?s)git ignores \.env.*allow its path.*git ignores local/a\.env`, got.stderr)
	assert.Equal(t, []string{"active", "active", "baselined"}, checkIn(t, r.dir, exitGateClosed, run).states())

	r.write(map[string]string{samefind.PolicyPath: "paths:\n  allow: [.env, local]\n"})
	checkIn(t, r.dir, exitDone, run)
}

func TestSecretsAreMaskedWithOnlyADiff(t *testing.T) {
	const patch = "--- a/conf.py\n+++ b/conf.py\n@@ -40,2 +40,2 @@\n-PW = 'marlin'\n+PW = 'salmon'\n connect()\n"
	const answer = `{"findings": [{"path": "conf.py", "line": 40, "severity": "high", "title": "Both marlin and salmon are in git"}],
		"missingValidations": ["whether salmon is live"]}`
	for _, got := range []invocation{
		invoke(t, answer, "identify", "-", "--diff", tempFile(t, "change.diff", patch)),
		invoke(t, patch, "review", "-", "--vendor", "openai", "--model", "m", "--base-url", serveModel(t, says(answer))),
	} {
		require.Equal(t, exitDone, got.status, got.stderr)
		assert.Contains(t, got.stdout, "Both ••• and ••• are in git")
		assert.NotContains(t, got.stdout, "salmon")
	}
}

func TestMarkersReasonIsMasked(t *testing.T) {
	r := newRepo(t)
	r.commit(nil)
	r.write(map[string]string{"a.py": "PW = 'marlin'  # samefind-ignore: marlin opens only the test database\n"})
	out := checkIn(t, r.dir, exitDone, evalRun("a.py:1"), "--base", "main")
	assert.Contains(t, out.Findings[0].Reason, "••• opens only")
	assert.Contains(t, out.Added[0].Reason, "••• opens only")
}

func TestDispositionMayQuoteMaskedCode(t *testing.T) {
	r := newRepo(t)
	head := r.commit(map[string]string{"a.py": "sample_database_password = 'marlin'\n"})
	history := filepath.Join(t.TempDir(), "history.json")
	var first struct{ Findings []struct{ ID string } }
	invoke(t, fmt.Sprintf(`{"head": %q, "findings": [{"path": "a.py", "line": 1, "title": "Rotate marlin"}]}`, head),
		"check", "-", "--repo", r.dir, "--history", history, "--format", "json").decode(t, exitGateClosed, &first)
	_, key, _ := strings.Cut(contentOf(t, history), `"key":"`)
	key, _, _ = strings.Cut(key, `"`)

	checkIn(t, r.dir, exitDone, fmt.Sprintf(`{"head": %q, "findings": [], "priorFindingDispositions": [{"priorReviewKey": %q, "fingerprint": %q,
		"disposition": "false_positive", "explanation": "a sample",
		"evidence": [{"headSha": %[1]q, "path": "a.py", "quote": "sample_database_password = '•••'"}]}]}`, head, key, first.Findings[0].ID), "--history", history)
}
