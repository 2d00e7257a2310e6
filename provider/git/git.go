// Package git reads a local repository through the git program. A [Repo] is a
// provider.Source, and also gives the diffs and commits that a review needs.
//
// Every option that shapes an answer is pinned, so a user's configuration changes
// nothing. Revisions reach git's command line only as object IDs.
package git

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

var (
	// ErrNotRepository means that a directory is in no git repository.
	ErrNotRepository = errors.New("not in a git repository")
	// ErrUnknownRevision means that the repository does not have a revision.
	ErrUnknownRevision = errors.New("unknown revision")
	// ErrNoMergeBase means that two revisions have no ancestor in common here.
	ErrNoMergeBase = errors.New("no merge base")
)

// A Repo is an open repository. It is safe for concurrent use.
//
// Paths are relative to its top directory. The empty revision is the work tree,
// or HEAD in a bare repository.
type Repo struct {
	dir         string    // where git runs
	work        *workTree // nil in a bare repository
	objects     *objects
	directories directories
}

// Open opens the repository that holds dir, which may be bare or have no commit
// yet. Close it to end the git process that it keeps.
func Open(ctx context.Context, dir string) (*Repo, error) {
	absolute, err := filepath.Abs(dir)
	if err == nil {
		absolute, err = filepath.EvalSymlinks(absolute)
	}
	if err != nil {
		return nil, fmt.Errorf("open repository: %w", err)
	}
	r := &Repo{dir: absolute, objects: &objects{sending: newLock(), dir: absolute}, directories: directories{loading: newLock()}}
	_, _ = r.objects.running(ctx) // It starts while the top is sought. Its first request reports any error.
	if err := r.findTop(ctx); err != nil {
		r.objects.close()
		return nil, err
	}
	r.objects.dir = r.dir
	return r, nil
}

// findTop moves to the top of the work tree, if there is one.
func (r *Repo) findTop(ctx context.Context) error {
	out, err := run(ctx, r.dir, "rev-parse", "--is-inside-work-tree", "--show-cdup")
	if err != nil {
		if strings.Contains(err.Error(), "not a git repository") {
			err = ErrNotRepository
		}
		return fmt.Errorf("%s: %w", r.dir, err)
	}
	if up, inside := strings.CutPrefix(string(out), "true\n"); inside {
		r.dir = filepath.Join(r.dir, strings.TrimSpace(up))
		root, err := os.OpenRoot(r.dir)
		if err != nil {
			return fmt.Errorf("open repository: %w", err)
		}
		r.work = &workTree{root: root}
	}
	return nil
}

// Root returns the absolute path of the work tree's top directory, or "" for a
// bare repository.
func (r *Repo) Root() string {
	if r.work == nil {
		return ""
	}
	return r.dir
}

// Close ends the git process. The Repo cannot be read afterwards.
func (r *Repo) Close() error {
	r.objects.close()
	if r.work == nil {
		return nil
	}
	return r.work.root.Close()
}

func (r *Repo) isWorkTree(rev string) bool { return rev == "" && r.work != nil }
