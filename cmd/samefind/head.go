package main

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/thread"
)

// requireReviewed fails if a run is of another commit than the checkout, so that a review
// of older code cannot pass for one of this. A head that is no commit, such as a build's
// number, says nothing of that.
func (w *workspace) requireReviewed(ctx context.Context, runs []finding.Run) error {
	first := slices.IndexFunc(runs, hasHead)
	if first < 0 || w.repo == nil {
		return nil
	}
	head := runs[first].Head // The Tracker refuses runs whose heads differ.
	checkout, err := w.repo.Commit(ctx, "HEAD")
	if err != nil || checkout.ID == "" || checkout.ID == head || mergesIn(checkout, head) {
		return err
	}
	reviewed, err := w.repo.Commit(ctx, head)
	if err != nil || mergesIn(checkout, reviewed.ID) || mergesIn(reviewed, checkout.ID) {
		return err
	}
	mismatch := fmt.Errorf("the run is of %.12s, and the checkout is at %.12s: review the checkout, or check that commit out", head, checkout.ID)
	if reviewed.ID == "" {
		// A whole ID that names nothing here is a commit that a shallow clone or a force-push left out.
		if _, unknown := w.repo.Resolve(ctx, head); unknown != nil && len(head) == len(checkout.ID) && objectID().MatchString(strings.ToLower(head)) {
			return mismatch
		}
		return nil
	}
	if differ, err := w.codeDiffers(ctx, reviewed.ID, checkout.ID); err != nil || !differ {
		return err
	}
	return mismatch
}

// codeDiffers reports whether two commits differ in more than samefind's own settings.
func (w *workspace) codeDiffers(ctx context.Context, a, b string) (bool, error) {
	changed, changedErr := w.repo.Changed(ctx, a, b)
	deleted, deletedErr := w.repo.Changed(ctx, b, a)
	isCode := func(name string) bool { return path.Dir(name) != path.Dir(samefind.BaselinePath) }
	return slices.ContainsFunc(append(changed, deleted...), isCode), cmp.Or(changedErr, deletedErr)
}

func hasHead(run finding.Run) bool { return run.Head != "" }

// mergesIn reports whether a commit merges another into its first parent, as the one that
// CI checks out does with a pull request's head.
func mergesIn(merge thread.Commit, id string) bool { return slices.Index(merge.Parents, id) > 0 }
