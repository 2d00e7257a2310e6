package git_test

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/internal/testkit/gittest"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/git"
	"github.com/samefind/samefind/provider/providertest"
)

type files = providertest.Files

var (
	unknown = code.Content{}
	absent  = code.Content{Presence: code.Absent}
)

func present(text string) code.Content {
	return code.Content{Presence: code.Present, Data: []byte(text)}
}

func open(t testing.TB, dir string) *git.Repo {
	t.Helper()
	repo, err := git.Open(t.Context(), dir)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, repo.Close()) })
	return repo
}

func read(t testing.TB, repo *git.Repo, rev, path string) code.Content {
	t.Helper()
	content, err := repo.Read(t.Context(), rev, path)
	require.NoError(t, err, "%q at %q", path, rev)
	return content
}

func changed(t *testing.T, repo *git.Repo, from, to string) []string {
	t.Helper()
	paths, err := repo.Changed(t.Context(), from, to)
	require.NoError(t, err)
	return paths
}

func TestConformance(t *testing.T) {
	// Each kind of repository gives the directory to open and the later revision.
	for kind, finish := range map[string]func(r *gittest.Repo) (dir, to string){
		"commits":      func(r *gittest.Repo) (string, string) { return r.Dir, r.Commit(nil) },
		"SHA-256":      func(r *gittest.Repo) (string, string) { return r.Dir, r.Commit(nil) },
		"work tree":    func(r *gittest.Repo) (string, string) { return r.Dir, "" },
		"subdirectory": func(r *gittest.Repo) (string, string) { return filepath.Join(r.Dir, "api"), "" },
		"the index's tree": func(r *gittest.Repo) (string, string) {
			r.Git("add", "--all")
			return r.Dir, strings.TrimSpace(r.Git("write-tree"))
		},
		"bare": func(r *gittest.Repo) (string, string) {
			r.Commit(nil)
			r.Git("clone", "--bare", ".", "bare.git")
			return filepath.Join(r.Dir, "bare.git"), ""
		},
	} {
		t.Run(kind, func(t *testing.T) {
			providertest.TestSource(t, func(t *testing.T, before, after files) (provider.Source, string, string) {
				var options []string
				if kind == "SHA-256" {
					options = []string{"--object-format=sha256"}
				}
				r := gittest.New(t, options...)
				from := r.Commit(before)
				for path := range before {
					require.NoError(t, os.Remove(filepath.Join(r.Dir, path)))
				}
				r.Write(after)
				dir, to := finish(r)
				return open(t, dir), from, to
			})
		})
	}
}

func TestLinks(t *testing.T) {
	r := gittest.New(t)
	outside := filepath.Join(t.TempDir(), "secret")
	require.NoError(t, os.WriteFile(outside, []byte("secret"), 0o600))
	relative, err := filepath.Rel(r.Dir, outside)
	require.NoError(t, err)
	r.Write(files{"src/deep/a.go": "a", "src/b.go": "b"})
	for link, target := range map[string]string{
		"file": "src/b.go", "dir": "src/deep/", "src/deep/up": "../b.go", "through": "dir/../b.go",
		"absolute": outside, "relative": relative, "parent": filepath.Dir(relative),
		"config": ".git/config", "git": "src/../.git", "loop": "loop", "dangling": "nothing",
	} {
		if err := os.Symlink(target, filepath.Join(r.Dir, link)); err != nil {
			t.Skipf("cannot make links here: %v", err)
		}
	}
	head := r.Commit(nil)
	repo := open(t, r.Dir)

	for path, want := range map[string]code.Content{
		"file": present("b"), "dir/a.go": present("a"), "dir/up": present("b"), "through": present("b"),
		"absolute": unknown, "relative": unknown, "parent/secret": unknown,
		"config": unknown, "git/config": unknown, "loop": unknown, "dangling": unknown,
	} {
		assert.Equal(t, want, read(t, repo, "", path), "%s in the work tree", path)
		assert.Equal(t, want, read(t, repo, head, path), "%s in a commit", path)
	}
}

func TestUnicodeForms(t *testing.T) {
	r := gittest.New(t)
	head := r.Commit(files{"cafe\u0301/the\u0301.go": "decomposed", "\u00e9e\u0301.go": "mixed"})
	repo := open(t, r.Dir)
	for _, rev := range []string{"", head} {
		assert.Equal(t, present("decomposed"), read(t, repo, rev, "caf\u00e9/th\u00e9.go"))
		assert.Equal(t, present("mixed"), read(t, repo, rev, "\u00e9\u00e9.go"))
		assert.Equal(t, absent, read(t, repo, rev, "caf\u00e9/\u00e9.go"))
		assert.Equal(t, absent, read(t, repo, rev, strings.Repeat("long", 100)))
		assert.Equal(t, []string{"caf\u00e9/th\u00e9.go", "\u00e9\u00e9.go"}, changed(t, repo, "", rev))
	}
}

func TestRevisionsAreOnlyRevisions(t *testing.T) {
	r := gittest.New(t)
	r.Commit(files{"a": "1", "dir/a": "inner"})
	r.Git("tag", "--annotate", "--message=One", "v1")
	r.Commit(files{"a": "2"})
	repo := open(t, r.Dir)

	for _, rev := range []string{"v1", "HEAD~", "main@{1}", "v1^{tree}"} {
		assert.Equal(t, present("1"), read(t, repo, rev, "a"), rev)
	}
	written := filepath.Join(r.Dir, "written")
	for _, rev := range []string{"--output=written", "-h", "HEAD\nHEAD", "HEAD:dir", ":/shop", "HEAD a", "v1..HEAD", "@{upstream}", "HEAD@{99}"} {
		assert.Equal(t, unknown, read(t, repo, rev, "a"), rev)
		assert.Empty(t, changed(t, repo, "HEAD", rev), rev)
		assert.Len(t, changed(t, repo, rev, "HEAD"), 2, rev)
		_, err := repo.Diff(t.Context(), rev, "HEAD")
		assert.ErrorIs(t, err, git.ErrUnknownRevision, rev)
	}
	assert.NoFileExists(t, written)

	assert.Equal(t, present("2"), read(t, repo, "main", "a"))
	r.Commit(files{"a": "3"})
	assert.Equal(t, present("3"), read(t, repo, "main", "a"), "a branch moves while the repository is open")
}

func TestNoCommitYet(t *testing.T) {
	r := gittest.New(t)
	r.Write(files{".gitignore": "*.log\n", "a.go": "a", "b.log": "b"})
	r.Git("add", "a.go")
	repo := open(t, r.Dir)
	assert.Equal(t, present("a"), read(t, repo, "", "a.go"))
	assert.Equal(t, absent, read(t, repo, "", "b.go"))
	assert.Equal(t, unknown, read(t, repo, "HEAD", "a.go"))
	assert.Equal(t, []string{".gitignore", "a.go"}, changed(t, repo, "HEAD", ""))
}

func TestNotCheckedOutIsNotDeleted(t *testing.T) {
	r := gittest.New(t)
	first := r.Commit(files{"in/a": "a", "in/deleted": "d", "out/b": "b"})
	r.Git("update-index", "--add", "--cacheinfo", "160000,"+first+",vendor/lib")
	r.Git("commit", "--message=Add a submodule")
	r.Git("sparse-checkout", "set", "in", "vendor")
	require.NoError(t, os.Remove(filepath.Join(r.Dir, "in", "deleted")))
	repo := open(t, r.Dir)

	assert.Equal(t, unknown, read(t, repo, "", "out/b"))
	assert.Equal(t, unknown, read(t, repo, "", "vendor/lib/c"))
	assert.Equal(t, unknown, read(t, repo, "HEAD", "vendor/lib/c"))
	assert.Equal(t, absent, read(t, repo, "", "in/deleted"))
}

func TestSizeLimit(t *testing.T) {
	r := gittest.New(t)
	r.Commit(files{"huge": strings.Repeat("x", code.MaxFileBytes+1), "small": "12345"})
	repo := open(t, r.Dir)
	for _, rev := range []string{"", "HEAD"} {
		assert.Equal(t, code.Content{Presence: code.Present}, read(t, repo, rev, "huge"))
		for limit, want := range map[int]code.Content{4: {Presence: code.Present}, 5: present("12345")} {
			content, err := repo.ReadFile(t.Context(), rev, "small", limit)
			require.NoError(t, err)
			assert.Equal(t, want, content)
		}
	}
}

func TestOneProcessReadsEveryFile(t *testing.T) {
	r := gittest.New(t)
	tree := manyFiles(50)
	head := r.Commit(tree)
	trace := filepath.Join(t.TempDir(), "trace")
	t.Setenv("GIT_TRACE", trace)
	repo := open(t, r.Dir)
	for path, text := range tree {
		assert.Equal(t, present(text), read(t, repo, head, path))
	}
	log, err := os.ReadFile(trace)
	require.NoError(t, err)
	assert.Equal(t, 2, strings.Count(string(log), "built-in: git"), "one finds the top, and one reads")
}

func TestAReadOutlastsOthersThatEndTheProcess(t *testing.T) {
	r := gittest.New(t)
	tree := manyFiles(20)
	head := r.Commit(tree)
	repo := open(t, r.Dir)
	var readers sync.WaitGroup
	for path, text := range tree {
		readers.Go(func() {
			content, err := repo.Read(t.Context(), head, path)
			assert.NoError(t, err)
			assert.Equal(t, present(text), content)
		})
		readers.Go(func() {
			content, err := repo.ReadFile(t.Context(), head, path, 10)
			assert.NoError(t, err)
			assert.Equal(t, code.Content{Presence: code.Present}, content, "it is past the limit")
		})
		readers.Go(func() {
			_, err := repo.Resolve(t.Context(), "HEAD@{99}") // git dies of it
			assert.ErrorIs(t, err, git.ErrUnknownRevision)
		})
		readers.Go(func() {
			ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
			defer cancel()
			if _, err := repo.Read(ctx, head, path); err != nil {
				assert.ErrorIs(t, err, context.DeadlineExceeded)
			}
		})
	}
	readers.Wait()
}

func TestCancelInMidRead(t *testing.T) {
	r := gittest.New(t)
	r.Commit(files{"large": strings.Repeat("x", 4<<20), "small": "small"})
	repo := open(t, r.Dir)
	for wait := 10 * time.Microsecond; wait < 20*time.Millisecond; wait *= 2 {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		if content, err := repo.Read(ctx, "HEAD", "large"); err != nil {
			assert.ErrorIs(t, err, context.DeadlineExceeded)
		} else {
			assert.Len(t, content.Data, 4<<20)
		}
		cancel()
		assert.Equal(t, present("small"), read(t, repo, "HEAD", "small"), "never the rest of another answer")
	}
}

func TestOpenAndClose(t *testing.T) {
	outside := t.TempDir()
	t.Setenv("GIT_CEILING_DIRECTORIES", filepath.Dir(outside))
	_, err := git.Open(t.Context(), outside)
	assert.ErrorIs(t, err, git.ErrNotRepository)
	_, err = git.Open(t.Context(), filepath.Join(outside, "mistyped"))
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.Empty(t, open(t, gittest.New(t, "--bare").Dir).Root())

	r := gittest.New(t)
	r.Commit(files{"sub/dir/a": "a"})
	t.Setenv("GIT_DIR", filepath.Join(gittest.New(t).Dir, ".git")) // as in another repository's hook
	repo, err := git.Open(t.Context(), filepath.Join(r.Dir, "sub", "dir"))
	require.NoError(t, err)
	assert.Equal(t, r.Dir, repo.Root())
	assert.Equal(t, present("a"), read(t, repo, "HEAD", "sub/dir/a"))

	require.NoError(t, repo.Close())
	for _, rev := range []string{"", "HEAD"} {
		_, err = repo.Read(t.Context(), rev, "sub/dir/a")
		assert.ErrorIs(t, err, fs.ErrClosed)
	}
}

func manyFiles(count int) files {
	tree := files{}
	for i := range count {
		tree[fmt.Sprintf("src/pkg%d/file%d.go", i%50, i)] = strings.Repeat(fmt.Sprintf("const a%d = \"some forty bytes of source\"\n", i), 200)
	}
	return tree
}

// BenchmarkRead opens a packed repository, reads each of its files, and closes it.
func BenchmarkRead(b *testing.B) {
	for _, count := range []int{20, 5000} {
		r := gittest.New(b)
		tree := manyFiles(count)
		head := r.Commit(tree)
		r.Git("gc", "--quiet")
		for name, rev := range map[string]string{"commit": head, "worktree": ""} {
			b.Run(fmt.Sprintf("%s/%dfiles", name, count), func(b *testing.B) {
				for b.Loop() {
					repo, err := git.Open(b.Context(), r.Dir)
					require.NoError(b, err)
					for path := range tree {
						read(b, repo, rev, path)
					}
					require.NoError(b, repo.Close())
				}
			})
		}
	}
}
