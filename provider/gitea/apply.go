package gitea

import (
	"context"
	"fmt"
	"net/http"

	"code.gitea.io/sdk/gitea"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

// Apply implements [provider.Forge].
func (f *Forge) Apply(ctx context.Context, w thread.Write) error {
	what := string(w.Action)
	switch w.Action {
	case thread.Open:
		return f.open(ctx, w)
	case thread.PostReview:
		return f.review(ctx, what, gitea.CreatePullReviewOptions{CommitID: w.Head, Body: w.Body})
	case thread.PostComment:
		return f.write(ctx, what, func(c *gitea.Client) (any, *gitea.Response, error) {
			return c.CreateIssueComment(f.owner, f.repo, f.number, gitea.CreateIssueCommentOption{Body: w.Body})
		})
	case thread.Edit, thread.EditComment:
		return f.writeTo(ctx, what, w.Comment, func(c *gitea.Client, id int64) (any, *gitea.Response, error) {
			return c.EditIssueComment(f.owner, f.repo, id, gitea.EditIssueCommentOption{Body: w.Body})
		})
	case thread.Resolve, thread.Reopen:
		return f.resolve(ctx, w)
	case thread.SetCheck:
		return f.write(ctx, what, func(c *gitea.Client) (any, *gitea.Response, error) {
			return c.CreateStatus(f.owner, f.repo, w.Head, gitea.CreateStatusOption{
				Context: w.Check.Name, State: gitea.StatusState(states[w.Check.State]), Description: forgeapi.Describe(w.Check),
			})
		})
	default:
		return f.api.Fail(what, provider.ErrNotPermitted)
	}
}

// open gives each thread a review of its own, so that it is resolved on its own.
func (f *Forge) open(ctx context.Context, w thread.Write) error {
	comment := gitea.CreatePullReviewComment{Path: w.Anchor.Path, Body: w.Body, NewLineNum: int64(w.Anchor.NewLine)}
	if comment.NewLineNum == 0 {
		comment.OldLineNum = int64(w.Anchor.OldLine)
	}
	if comment.NewLineNum == 0 && comment.OldLineNum == 0 {
		// Gitea would take it, and show it on no line of the diff.
		return f.api.Fail(string(w.Action), provider.ErrBadAnchor)
	}
	return f.review(ctx, string(w.Action), gitea.CreatePullReviewOptions{CommitID: w.Head, Comments: []gitea.CreatePullReviewComment{comment}})
}

func (f *Forge) review(ctx context.Context, what string, review gitea.CreatePullReviewOptions) error {
	if !f.noDraft.Load() {
		if err := f.discardDraft(ctx); err != nil {
			return err
		}
	}
	review.State = gitea.ReviewStateComment
	err := f.write(ctx, what, func(c *gitea.Client) (any, *gitea.Response, error) {
		return c.CreatePullReview(f.owner, f.repo, f.number, review)
	})
	// Gitea drafts a review and then submits it, and can fail in between.
	f.noDraft.Store(err == nil)
	return err
}

// discardDraft removes our pending review, which the next review would publish.
func (f *Forge) discardDraft(ctx context.Context) error {
	const what = "discard a pending review"
	us, err := f.us(ctx)
	if err != nil {
		return err
	}
	_, draft, err := f.reviews(ctx, us)
	if err != nil || draft == nil {
		return err
	}
	comments, err := f.reviewComments(ctx, draft)
	if err != nil {
		return err
	}
	texts := []string{draft.Body}
	for _, comment := range comments {
		texts = append(texts, comment.Body)
	}
	if err := forgeapi.CheckLeftover(texts); err != nil {
		return f.api.Fail(what, err)
	}
	return f.write(ctx, what, func(c *gitea.Client) (any, *gitea.Response, error) {
		resp, err := c.DeletePullReview(f.owner, f.repo, f.number, draft.ID)
		return nil, resp, err
	})
}

func (f *Forge) resolve(ctx context.Context, w thread.Write) error {
	set := (*gitea.Client).ResolvePullReviewComment
	if w.Action == thread.Reopen {
		set = (*gitea.Client).UnresolvePullReviewComment
	}
	err := f.writeTo(ctx, string(w.Action), w.Thread, func(c *gitea.Client, id int64) (any, *gitea.Response, error) {
		resp, err := set(c, f.owner, f.repo, id)
		return nil, resp, err
	})
	if forgeapi.HasStatus(err, http.StatusNotFound) { // a server without the route says this, or 405
		return fmt.Errorf("%w: %w", provider.ErrNotPermitted, err)
	}
	return err
}
