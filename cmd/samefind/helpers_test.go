package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/testkit/gittest"
)

// An invocation is what one command line gave.
type invocation struct {
	status         int
	stdout, stderr string
}

// invoke runs the command in this process, with an empty environment.
func invoke(t *testing.T, stdin string, args ...string) invocation {
	t.Helper()
	var stdout, stderr strings.Builder
	con := &console{stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr, getenv: func(string) string { return "" }}
	status := run(t.Context(), args, con)
	return invocation{status, stdout.String(), stderr.String()}
}

// decode requires an exit status, and reads the output as JSON.
func (i invocation) decode(t *testing.T, status int, into any) {
	t.Helper()
	require.Equal(t, status, i.status, i.stderr)
	require.NoError(t, json.Unmarshal([]byte(i.stdout), into), i.stdout)
}

// tempFile writes a file outside any repository and returns its path.
func tempFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// A testRepo is a real git repository.
type testRepo struct {
	repo *gittest.Repo
	t    *testing.T
	dir  string
}

func newRepo(t *testing.T) testRepo {
	t.Helper()
	repo := gittest.New(t)
	return testRepo{repo, t, repo.Dir}
}

// git runs git in the repository and returns its output, trimmed.
func (r testRepo) git(args ...string) string { return strings.TrimSpace(r.repo.Git(args...)) }

// write puts files in the work tree. Empty content removes the file.
func (r testRepo) write(files map[string]string) {
	r.t.Helper()
	r.repo.Write(files)
	for name, content := range files {
		if content == "" {
			require.NoError(r.t, os.Remove(filepath.Join(r.dir, name)))
		}
	}
}

// commit writes files, commits the work tree, and returns the commit's ID.
func (r testRepo) commit(files map[string]string) string { return r.repo.Edit(files) }
