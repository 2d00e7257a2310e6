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
	tree, err := r.treeID(ctx, rev)
	if tree == "" {
		return code.Content{}, err
	}
	return filetree.Read(treeWalk{ctx: ctx, objects: r.objects, ids: map[string]string{".": tree}}, path, limit)
}

// Changed lists the files of revision to that were added or modified since from,
// or all of them if it does not have from. The work tree's files include those
// that are untracked and not ignored.
func (r *Repo) Changed(ctx context.Context, from, to string) ([]string, error) {
	var fromTree string
	if from != "" {
		var err error
		if fromTree, err = r.treeID(ctx, from); err != nil {
			return nil, err
		}
	}
	if r.isWorkTree(to) {
		paths, err := r.work.changed(ctx, fromTree)
		return filetree.Paths(paths), err
	}
	toTree, err := r.treeID(ctx, to)
	if toTree == "" {
		return nil, err
	}
	args := []string{"ls-tree", "-z", "-r", "--name-only", toTree}
	if fromTree != "" {
		args = changedArgs(fromTree, toTree)
	}
	paths, err := list(ctx, r.dir, args...)
	return filetree.Paths(paths), err
}

// changedArgs returns a git command that lists added and modified files.
func changedArgs(ids ...string) []string {
	return diffArgs([]string{"-z", "--name-only", "--no-renames", "--diff-filter=d"}, ids...)
}
