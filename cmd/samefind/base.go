package main

import (
	"context"
	"errors"

	"github.com/samefind/samefind/provider/git"
)

// base returns the commit that --base names, and the one at which the work tree's change
// left it. That is empty if a shallow clone cannot tell.
func (w *workspace) base(ctx context.Context, rev string) (tip, fork string, err error) {
	// An unset variable in a job must not let a change bring its own gate.
	if rev == "" {
		return "", "", errors.New("--base is empty: name a revision, or leave the flag out")
	}
	if tip, err = w.resolve(ctx, "--base", rev); err != nil {
		return "", "", err
	}
	fork, err = w.repo.MergeBase(ctx, tip, "HEAD")
	if errors.Is(err, git.ErrNoMergeBase) || errors.Is(err, git.ErrUnknownRevision) {
		return tip, "", nil
	}
	return tip, fork, err
}

// defaultBranches are the names under which a clone may have the branch that changes go into.
var defaultBranches = []string{"origin/HEAD", "origin/main", "origin/master", "main", "master"}

// defaultBase returns the commit at which the work tree left the default branch or, if it is
// that branch with no edits, the commit before. It is empty if the clone cannot tell.
func (w *workspace) defaultBase(ctx context.Context) (string, error) {
	if w.repo == nil {
		return "", nil
	}
	checkout, err := w.repo.Commit(ctx, "HEAD")
	if err != nil {
		return "", err
	}
	for _, branch := range defaultBranches {
		if tip, err := w.repo.Commit(ctx, branch); err != nil {
			return "", err
		} else if tip.ID == "" {
			continue
		}
		_, fork, err := w.base(ctx, branch)
		if err != nil || fork != checkout.ID || len(checkout.Parents) == 0 {
			return fork, err
		}
		edits, err := w.repo.Diff(ctx, fork, "")
		if len(edits) > 0 {
			return fork, err
		}
		return checkout.Parents[0], err
	}
	return "", nil
}
