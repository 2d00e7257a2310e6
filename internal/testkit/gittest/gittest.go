// Package gittest makes throwaway git repositories.
package gittest

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// A Repo is a repository in a test's temporary directory, on the branch "main".
type Repo struct {
	Dir string

	t testing.TB
}

// New returns a repository with no commit. Options go to git init.
func New(t testing.TB, options ...string) *Repo {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	r := &Repo{Dir: dir, t: t}
	r.Git(append([]string{"init", "--initial-branch=main"}, options...)...)
	return r
}

// Git runs git with none of the user's settings, and returns all that it prints.
func (r *Repo) Git(args ...string) string {
	r.t.Helper()
	settings := []string{"-C", r.Dir, "-c", "user.name=dev", "-c", "user.email=dev@example.com", "-c", "gc.auto=0", "-c", "maintenance.auto=false"}
	cmd := exec.CommandContext(r.t.Context(), "git", append(settings, args...)...)
	cmd.Env = slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "GIT_") })
	cmd.Env = append(cmd.Env, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	require.NoError(r.t, err, "git %s: %s", args[0], &stderr)
	return string(out)
}

// Write puts files, by path, into the work tree.
func (r *Repo) Write(files map[string]string) {
	r.t.Helper()
	for name, text := range files {
		path := filepath.Join(r.Dir, filepath.FromSlash(name))
		require.NoError(r.t, os.MkdirAll(filepath.Dir(path), 0o750))
		require.NoError(r.t, os.WriteFile(path, []byte(text), 0o600))
	}
}

// Commit writes files, commits the whole work tree, and returns the commit's ID.
func (r *Repo) Commit(files map[string]string) string {
	r.t.Helper()
	r.Write(files)
	r.Git("add", "--all")
	r.Git("commit", "--quiet", "--allow-empty", "--message=Change the shop")
	return strings.TrimSpace(r.Git("rev-parse", "HEAD"))
}
