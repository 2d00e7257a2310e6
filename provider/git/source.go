package git

import (
	"context"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/internal/filetree"
)

// Read returns what is known about a path at a revision, which is anything that
// names a commit or a tree.
func (r *Repo) Read(ctx context.Context, rev, path string) (code.Content, error) {
	return r.ReadFile(ctx, rev, path, code.MaxFileBytes)
}

// ReadFile is Read with a size limit of the caller's own.
func (r *Repo) ReadFile(ctx context.Context, rev, path string, limit int) (code.Content, error) {
	if err := ctx.Err(); err != nil {
		return code.Content{}, err
	}
	if r.isWorkTree(rev) {
		return r.work.read(ctx, path, limit)
	}
	top, err := r.objectID(ctx, rev)
	if top == "" {
		return code.Content{}, err
	}
	return filetree.Read(treeWalk{ctx: ctx, repo: r, ids: map[string]string{".": top}}, path, limit)
}

// Changed lists the files of revision to that were added or modified since from,
// or all of them if it does not have from. The work tree's files include those
// that are untracked and not ignored.
func (r *Repo) Changed(ctx context.Context, from, to string) ([]string, error) {
	var fromID string
	if from != "" {
		var err error
		if fromID, err = r.objectID(ctx, from); err != nil {
			return nil, err
		}
	}
	if r.isWorkTree(to) {
		paths, err := r.work.changed(ctx, fromID)
		return filetree.Paths(paths), err
	}
	toID, err := r.objectID(ctx, to)
	if toID == "" {
		return nil, err
	}
	args := []string{"ls-tree", "-z", "-r", "--name-only", toID}
	if fromID != "" {
		args = changedArgs(fromID, toID)
	}
	paths, err := list(ctx, r.dir, args...)
	return filetree.Paths(paths), err
}

// changedArgs returns a git command that lists added and modified files.
func changedArgs(ids ...string) []string {
	return diffArgs([]string{"-z", "--name-only", "--no-renames", "--diff-filter=d"}, ids...)
}
