package source_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/provider/source"
)

// bare hides a file system's optional methods, and with them its links.
type bare struct{ fs.FS }

func inMemory(files providertest.Files) fstest.MapFS {
	fsys := fstest.MapFS{}
	for path, text := range files {
		fsys[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

func TestFSConformance(t *testing.T) {
	for kind, as := range map[string]func(*testing.T, fs.FS) fs.FS{
		"in memory": func(_ *testing.T, fsys fs.FS) fs.FS { return fsys },
		"only Open": func(_ *testing.T, fsys fs.FS) fs.FS { return bare{fsys} },
		"on disk": func(t *testing.T, fsys fs.FS) fs.FS {
			dir := t.TempDir()
			require.NoError(t, os.CopyFS(dir, fsys))
			return os.DirFS(dir)
		},
	} {
		t.Run(kind, func(t *testing.T) {
			providertest.TestSource(t, func(t *testing.T, before, after providertest.Files) (provider.Source, string, string) {
				return source.FS{"v1": as(t, inMemory(before)), "": as(t, inMemory(after))}, "v1", ""
			})
		})
	}
}

func TestFSNeverFollowsALinkOut(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, inMemory(providertest.Files{"secret": "secret", "repo/a": "a", "repo/.git/config": "token"})))
	for link, target := range map[string]string{"in": "a", "out": "../secret", "up": "..", "absolute": filepath.Join(dir, "secret")} {
		if err := os.Symlink(target, filepath.Join(dir, "repo", link)); err != nil {
			t.Skipf("cannot make links here: %v", err)
		}
	}
	repo := os.DirFS(filepath.Join(dir, "repo"))
	src := source.FS{"": repo, "bare": bare{repo}}
	for rev := range src {
		for _, path := range []string{"out", "up/secret", "absolute"} {
			content, err := src.Read(t.Context(), rev, path)
			require.NoError(t, err)
			assert.Zero(t, content, "%s at %q", path, rev)
		}
		all, err := src.Changed(t.Context(), "", rev)
		require.NoError(t, err)
		assert.Equal(t, []string{"a"}, all)
	}
	content, err := src.Read(t.Context(), "", "in")
	require.NoError(t, err)
	assert.Equal(t, "a", string(content.Data))
}

func TestFSThatIsMissingHasNotLostItsFiles(t *testing.T) {
	_, err := source.FS{"": os.DirFS(filepath.Join(t.TempDir(), "mistyped"))}.Read(t.Context(), "", "a.go")
	assert.ErrorIs(t, err, fs.ErrNotExist)
}

func TestDiff(t *testing.T) {
	d, err := diff.Parse([]byte(`--- a/old.go
+++ b/new.go
@@ -3 +3 @@
-a
+b
--- /dev/null
+++ b/added.go
@@ -0,0 +1,2 @@
+one
+two
--- a/deleted.go
+++ /dev/null
@@ -1 +0,0 @@
-gone
diff --git a/kept.go b/copy.go
copy from kept.go
copy to copy.go
`))
	require.NoError(t, err)
	src := source.Diff{Diff: d, From: "base", To: "head"}
	absent := code.Content{Presence: code.Absent}
	for _, test := range []struct {
		reason, rev, path string
		want              code.Content
	}{
		{"modified", "head", "new.go", code.Content{Presence: code.Present, Patch: d.Files[0]}},
		{"before it was modified", "base", "old.go", code.Content{Presence: code.Present, Patch: d.Files[0], OldSide: true}},
		{"an added file is whole", "", "added.go", code.Content{Presence: code.Present, Patch: d.Files[1], Data: []byte("one\ntwo\n")}},
		{"so is a deleted one", "base", "deleted.go", code.Content{Presence: code.Present, Patch: d.Files[2], OldSide: true, Data: []byte("gone\n")}},
		{"renamed away", "head", "old.go", absent},
		{"deleted", "", "deleted.go", absent},
		{"not yet added", "base", "added.go", absent},
		{"a copy's original is not deleted", "head", "kept.go", code.Content{}},
		{"not in the diff", "head", "other.go", code.Content{}},
		{"another revision", "older", "old.go", code.Content{}},
	} {
		content, err := src.Read(t.Context(), test.rev, test.path)
		require.NoError(t, err)
		assert.Equal(t, test.want, content, test.reason)
	}

	changed, err := src.Changed(t.Context(), "base", "head")
	require.NoError(t, err)
	assert.Equal(t, []string{"added.go", "copy.go", "new.go"}, changed)
}
