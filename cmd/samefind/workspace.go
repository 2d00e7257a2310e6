package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/provider/git"
	"github.com/samefind/samefind/provider/source"
)

// A workspace is a Tracker on the directory that a command was given.
type workspace struct {
	samefind.Tracker
	io.Closer
	repo *git.Repo // nil if the directory is in no repository
	// linkedRoot is Root as the user reached it, if that was through a link.
	// Linters write their absolute paths that way.
	linkedRoot string
	// dir is the folder inside Root that the command was run in or given, if any.
	dir string
}

// openRepo opens the git repository that holds dir or, if there is none, the
// directory itself. Empty means the current directory. The caller closes it.
func openRepo(ctx context.Context, dir string) (*workspace, error) {
	given, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	repo, err := git.Open(ctx, given)
	if errors.Is(err, git.ErrNotRepository) {
		root, err := os.OpenRoot(given)
		if err != nil {
			return nil, err
		}
		return &workspace{Tracker: samefind.Tracker{Source: source.FS{"": root.FS()}, Root: given}, Closer: root}, nil
	}
	if err != nil {
		return nil, err
	}
	w := &workspace{Tracker: samefind.Tracker{Source: repo, Root: repo.Root()}, Closer: repo, repo: repo}
	w.dir = cmp.Or(folderIn(w.Root, "."), folderIn(w.Root, given))
	if target, err := filepath.EvalSymlinks(given); err == nil && target != given {
		if up, err := filepath.Rel(target, w.Root); err == nil {
			w.linkedRoot = filepath.Join(given, up)
		}
	}
	return w, nil
}

// folderIn returns a directory's path from root, or "" if it is not below root.
func folderIn(root, dir string) string {
	dir, _ = filepath.Abs(dir) // On an error, these give what is below nothing.
	dir, _ = filepath.EvalSymlinks(dir)
	if folder, _ := filepath.Rel(root, dir); folder != "." && filepath.IsLocal(folder) {
		return filepath.ToSlash(folder)
	}
	return ""
}

// openIf is openRepo if code is wanted, and otherwise gives a workspace that
// reads nothing: files that happen to lie around are not the reviewed ones.
func openIf(ctx context.Context, wanted bool, dir string) (*workspace, error) {
	if wanted {
		return openRepo(ctx, dir)
	}
	root, err := filepath.Abs(dir)
	return &workspace{Tracker: samefind.Tracker{Root: root}, Closer: io.NopCloser(nil)}, err
}

// resolve returns the ID of the revision that a flag names, or "" if the flag
// was not given.
func (w *workspace) resolve(ctx context.Context, flag, rev string) (string, error) {
	if rev == "" {
		return "", nil
	}
	if w.repo == nil {
		return "", fmt.Errorf("%s: %s is %w: give --repo", flag, w.Root, git.ErrNotRepository)
	}
	id, err := w.repo.Resolve(ctx, rev)
	if err != nil {
		return "", fmt.Errorf("%s: %w", flag, err)
	}
	return id, nil
}
