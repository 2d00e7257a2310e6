package git

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/samefind/samefind/thread"
)

// MergeBase returns the commit at which head left base. If there is none, as in
// a clone that is too shallow, the error wraps [ErrNoMergeBase].
func (r *Repo) MergeBase(ctx context.Context, base, head string) (string, error) {
	baseID, headID, err := r.resolveRange(ctx, base, head)
	if err != nil {
		return "", err
	}
	out, err := run(ctx, r.dir, "merge-base", baseID, headID)
	if exitedWith(err, 1) {
		err = fmt.Errorf("%w of %.12s and %.12s: if the clone is shallow, run git fetch --unshallow", ErrNoMergeBase, baseID, headID)
	}
	return strings.TrimSpace(string(out)), err
}

// Diff returns the change from the merge base of base and head to head, as a pull
// request shows it. An empty head gives the tracked files of the work tree.
func (r *Repo) Diff(ctx context.Context, base, head string) ([]byte, error) {
	baseID, headID, err := r.resolveRange(ctx, base, head)
	if err != nil {
		return nil, err
	}
	from, err := r.MergeBase(ctx, baseID, headID)
	if err != nil {
		return nil, err
	}
	sides := []string{from, headID}
	if r.isWorkTree(head) {
		sides = sides[:1]
	}
	patch := []string{
		"--patch", "--unified=3", "--inter-hunk-context=0", "--diff-algorithm=myers", "--indent-heuristic",
		"--find-renames=50%", "-l1000", "--full-index", "--src-prefix=a/", "--dst-prefix=b/", "--submodule=short",
	}
	return run(ctx, r.dir, diffArgs(patch, sides...)...)
}

// Commits lists the commits that head has and base has not, newest first. Where a
// shallow clone ends, a commit has no parents.
func (r *Repo) Commits(ctx context.Context, base, head string) ([]thread.Commit, error) {
	baseID, headID, err := r.resolveRange(ctx, base, head)
	if err != nil {
		return nil, err
	}
	out, err := run(ctx, r.dir, "rev-list", "--topo-order", "--parents", headID, "^"+baseID, "--")
	if err != nil {
		return nil, err
	}
	var commits []thread.Commit
	for line := range strings.Lines(string(out)) {
		id, parents, _ := strings.Cut(strings.TrimSpace(line), " ")
		commits = append(commits, thread.Commit{ID: id, Parents: strings.Fields(parents)})
	}
	return commits, nil
}

// Commit implements [provider.CommitSource]. The empty revision is HEAD.
func (r *Repo) Commit(ctx context.Context, rev string) (thread.Commit, error) {
	found, err := r.peel(ctx, rev, "commit")
	commit := thread.Commit{ID: found.id}
	header, _, _ := strings.Cut(string(found.data), "\n\n")
	for line := range strings.SplitSeq(header, "\n") {
		if parent, ok := strings.CutPrefix(line, "parent "); ok {
			commit.Parents = append(commit.Parents, parent)
		}
	}
	return commit, err
}

func (r *Repo) resolveRange(ctx context.Context, base, head string) (baseID, headID string, err error) {
	if baseID, err = r.Resolve(ctx, base); err != nil {
		return "", "", err
	}
	headID, err = r.Resolve(ctx, head)
	return baseID, headID, err
}

// diffArgs returns a git diff command that compares two objects, or one with the
// work tree, and runs no external diff or text converter.
func diffArgs(options []string, ids ...string) []string {
	pinned := []string{"diff", "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", "-O" + os.DevNull}
	return slices.Concat(pinned, options, ids, []string{"--"})
}
