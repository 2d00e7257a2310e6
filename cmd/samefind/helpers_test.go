package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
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
	t   *testing.T
	dir string
}

func newRepo(t *testing.T) testRepo {
	t.Helper()
	r := testRepo{t, t.TempDir()}
	r.git("init", "--quiet", "--initial-branch=main")
	return r
}

// git runs git in the repository and returns its output, trimmed.
func (r testRepo) git(args ...string) string {
	r.t.Helper()
	identity := []string{"-C", r.dir, "-c", "user.name=test", "-c", "user.email=test@example.com"}
	cmd := exec.CommandContext(r.t.Context(), "git", append(identity, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	require.NoError(r.t, err, "%s", out)
	return strings.TrimSpace(string(out))
}

// write puts files in the work tree. Empty content removes the file.
func (r testRepo) write(files map[string]string) {
	r.t.Helper()
	for name, content := range files {
		path := filepath.Join(r.dir, name)
		if content == "" {
			require.NoError(r.t, os.Remove(path))
			continue
		}
		require.NoError(r.t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(r.t, os.WriteFile(path, []byte(content), 0o600))
	}
}

// commit writes files, commits the work tree, and returns the commit's ID.
func (r testRepo) commit(files map[string]string) string {
	r.t.Helper()
	r.write(files)
	r.git("add", "--all")
	r.git("commit", "--quiet", "--allow-empty", "--message=change")
	return r.git("rev-parse", "HEAD")
}
