package git_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/internal/testkit/gittest"
	"github.com/samefind/samefind/provider/git"
	"github.com/samefind/samefind/thread"
)

func TestARangeStartsAtTheMergeBase(t *testing.T) {
	ctx := t.Context()
	r := gittest.New(t)
	fork := r.Commit(files{"a": "1\n", "b": "1\n"})
	r.Git("branch", "topic")
	r.Commit(files{"on main": "1\n"})
	r.Git("switch", "topic")
	first, second := r.Commit(files{"a": "2\n"}), r.Commit(files{"a": "3\n"})
	r.Write(files{"b": "not committed\n", "untracked": "1\n"})
	repo := open(t, r.Dir)

	head, err := repo.Resolve(ctx, "")
	require.NoError(t, err)
	assert.Equal(t, second, head)
	base, err := repo.MergeBase(ctx, "main", "topic")
	require.NoError(t, err)
	assert.Equal(t, fork, base)
	commits, err := repo.Commits(ctx, "main", "topic")
	require.NoError(t, err)
	assert.Equal(t, []thread.Commit{{ID: second, Parents: []string{first}}, {ID: first, Parents: []string{fork}}}, commits)

	for head, want := range map[string][]string{"topic": {"a"}, "": {"a", "b"}} {
		patch, err := repo.Diff(ctx, "main", head)
		require.NoError(t, err)
		d, err := diff.Parse(patch)
		require.NoError(t, err)
		var paths []string
		for _, f := range d.Files {
			paths = append(paths, f.NewPath)
		}
		assert.Equal(t, want, paths, head)
	}

	r.Git("clone", "--depth=1", "--no-single-branch", "--no-local", ".", "shallow")
	_, err = open(t, filepath.Join(r.Dir, "shallow")).Diff(ctx, "origin/main", "origin/topic")
	assert.ErrorIs(t, err, git.ErrNoMergeBase, "never an empty diff")
	assert.ErrorContains(t, err, "--unshallow")
}

func TestConfigurationChangesNothing(t *testing.T) {
	long := strings.Repeat("line\n\n", 6)
	r := gittest.New(t)
	r.Commit(files{"café.txt": "a\n" + long + "b\n", "old": long + "1\n", "z.md": "z\n"})
	r.Git("rm", "old")
	r.Commit(files{"café.txt": "A\n" + long + "B\n", "new": long + "2\n", "z.md": "Z\n"})
	r.Write(files{"untracked.md": "u\n", "z.md": "Z\n"})
	answers := func() (string, []string) {
		repo := open(t, r.Dir)
		patch, err := repo.Diff(t.Context(), "HEAD~", "")
		require.NoError(t, err)
		return string(patch), changed(t, repo, "HEAD", "")
	}
	wantPatch, wantChanged := answers()
	require.Contains(t, wantPatch, "rename from old")
	require.Equal(t, []string{"untracked.md"}, wantChanged)

	markdown := filepath.Join(t.TempDir(), "patterns")
	require.NoError(t, os.WriteFile(markdown, []byte("*.md\n"), 0o600))
	attributes := filepath.Join(t.TempDir(), "attributes")
	require.NoError(t, os.WriteFile(attributes, []byte("*.md -diff\n"), 0o600))
	for key, value := range map[string]string{
		"color.ui": "always", "core.abbrev": "20", "core.quotePath": "false", "core.bigFileThreshold": "1",
		"core.attributesFile": attributes, "core.excludesFile": markdown, "diff.orderFile": markdown,
		"diff.noprefix": "true", "diff.mnemonicPrefix": "true", "diff.context": "0", "diff.interHunkContext": "99",
		"diff.renames": "false", "diff.renameLimit": "1", "diff.algorithm": "patience", "diff.external": "false",
		"diff.suppressBlankEmpty": "true", "diff.autoRefreshIndex": "false", "diff.relative": "true",
	} {
		r.Git("config", key, value)
	}
	t.Setenv("GIT_DIFF_OPTS", "--unified=9")
	r.Write(files{"z.md": "Z\n"}) // the same text, at a later time

	patch, paths := answers()
	assert.Equal(t, wantPatch, patch)
	assert.Equal(t, wantChanged, paths)
}
