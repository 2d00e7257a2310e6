package main

import (
	"context"
	"fmt"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/publish"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// setHead gives a head to runs, unless one of them names its own.
func (c *publishCommand) setHead(ctx context.Context, runs []finding.Run, w *workspace, forge provider.Forge, jobHead string) (err error) {
	switch {
	case slices.ContainsFunc(runs, hasHead):
	case c.Head != "":
		runs[0].Head = c.Head
	case w.repo == nil:
		runs[0].Head = jobHead
	default:
		runs[0].Head, err = c.headOfCheckout(ctx, w, forge, jobHead)
	}
	return err
}

// headOfCheckout returns the commit that a run made in the checkout is about. A clone of
// another project, such as the bot's own, says nothing of that.
func (c *publishCommand) headOfCheckout(ctx context.Context, w *workspace, forge provider.Forge, jobHead string) (string, error) {
	checkout, err := w.repo.Commit(ctx, "HEAD")
	if err != nil || checkout.ID == "" {
		return jobHead, err
	}
	pr, err := forge.PullRequest(ctx)
	switch {
	case err != nil:
		return "", err
	case checkout.ID == pr.Head, publish.Merges(checkout, pr.Head):
		return checkout.ID, nil
	case checkout.ID == jobHead, publish.Merges(checkout, jobHead): // a newer push has overtaken this job
		return jobHead, nil
	}
	ours, err := isOfProject(ctx, checkout, w, forge, pr)
	if err != nil || !ours && c.Repo == "" {
		return jobHead, err
	}
	return "", fmt.Errorf("the checkout is at %.12s, and the pull request at %.12s: check that out and review it, or give --head if the run is about it", checkout.ID, pr.Head)
}

// isOfProject reports whether the clone and the forge have a commit in common.
func isOfProject(ctx context.Context, checkout thread.Commit, w *workspace, forge provider.Forge, pr thread.PullRequest) (bool, error) {
	for _, id := range []string{pr.Head, pr.Base, pr.Target} {
		if commit, err := w.repo.Commit(ctx, id); err != nil || commit.ID != "" {
			return true, err
		}
	}
	// A shallow clone has none of those. Of a commit that it has, a forge knows every path.
	for _, id := range append([]string{checkout.ID}, checkout.Parents...) {
		if content, err := forge.Read(ctx, id, "any-path"); err != nil || content.Presence != code.Unknown {
			return true, err
		}
	}
	return false, nil
}
