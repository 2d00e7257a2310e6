package main

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/internal/testkit/gittest"
	"github.com/samefind/samefind/policy"
)

func TestTheOracleNamesEachMistake(t *testing.T) {
	d, err := diff.Parse([]byte("--- a/a.py\n+++ b/a.py\n@@ -0,0 +1 @@\n+new\n@@ -3 +4 @@\n-before\n+after\n"))
	require.NoError(t, err)
	at := func(line int, title string, state policy.State) ruling {
		return ruling{Path: "a.py", Line: line, Rule: "R", Title: title, State: state}
	}
	var got tally
	mistakes := got.add(
		[]ruling{at(1, "kept", ""), at(2, "size 5", ""), at(3, "edited", "")},
		[]ruling{at(1, "new", policy.Baselined), at(2, "kept", policy.Active), at(3, "size 6", policy.Active), at(4, "edited", policy.Active)}, d)
	assert.Equal(t, tally{commits: 1, blamedCommits: 1, old: 2, blamed: 1, added: 1, hidden: 1, edited: 1, returned: 1}, got)
	assert.Equal(t, []string{"blamed a.py:2:0 R kept", "hidden a.py:1:0 R new"}, mistakes)
}

func TestReplaysAHistory(t *testing.T) {
	command := filepath.Join(t.TempDir(), "samefind.exe")
	output, err := exec.CommandContext(t.Context(), "go", "build", "-o", command, "../../cmd/samefind").CombinedOutput()
	require.NoError(t, err, string(output))
	repo := gittest.New(t)
	for _, source := range []string{"eval(a)\n", "import os\neval(a)\n", "import os\neval(a)\nprint(eval(b))\n"} {
		repo.Commit(map[string]string{"a.py": source})
	}

	var out strings.Builder
	o := options{Project: repo.Dir, Cache: t.TempDir(), Files: "*.py", Commits: 2, Until: "HEAD", Samefind: command}
	o.Linter = []string{"git", "grep", "--line-number", "--column", "eval", "--", "*.py"}
	require.NoError(t, o.run(t.Context(), &out))
	assert.Contains(t, out.String(), "0 of 2 commits blamed, for 0 of 2 old findings; 0 of 1 new findings hidden")
}
