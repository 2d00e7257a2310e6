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
	var fromTree, toTree string
	var err error
	if from != "" {
		if fromTree, err = r.treeID(ctx, from); err != nil {
			return nil, err
		}
	}
	if !r.isWorkTree(to) {
		if toTree, err = r.treeID(ctx, to); toTree == "" {
			return nil, err
		}
	}

	names := []string{"-z", "--name-only", "--no-renames", "--diff-filter=d"}
	untracked := []string{"ls-files", "-z", "--others", "--exclude-standard"}
	var commands [][]string
	switch {
	case fromTree == "" && toTree == "":
		commands = [][]string{append(untracked, "--cached")}
	case fromTree == "":
		commands = [][]string{{"ls-tree", "-z", "-r", "--name-only", toTree}}
	case toTree == "":
		commands = [][]string{diffArgs(names, fromTree), untracked}
	default:
		commands = [][]string{diffArgs(names, fromTree, toTree)}
	}
	var paths []string
	for _, args := range commands {
		listed, err := list(ctx, r.dir, args...)
		if err != nil {
			return nil, err
		}
		paths = append(paths, listed...)
	}
	return filetree.Paths(paths), nil
}
