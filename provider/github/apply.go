package github

import (
	"context"
	"fmt"
	"net/http"
	"slices"

	"github.com/google/go-github/v93/github"

	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

var (
	aboutPendingReview = lazy.Regexp(`pending review`)
	aboutAnchor        = lazy.Regexp(`\b(line|start_line|path|position|diff|diff_hunk)\b`)
)

// Apply implements [provider.Forge]. Each comment is sent on its own, through
// REST: a batch fails whole on one bad anchor, and GraphQL can drop a comment
// without an error, or add it to a draft.
func (f *Forge) Apply(ctx context.Context, w thread.Write) error {
	err := f.send(ctx, w)
	if forgeapi.Refused(err, http.StatusUnprocessableEntity, aboutPendingReview()) {
		if err := f.discardDraft(ctx); err != nil {
			return err
		}
		err = f.send(ctx, w)
	}
	if w.Action == thread.Open && forgeapi.Refused(err, http.StatusUnprocessableEntity, aboutAnchor()) {
		return fmt.Errorf("%w: %w", provider.ErrBadAnchor, err)
	}
	return err
}

func (f *Forge) send(ctx context.Context, w thread.Write) error {
	what, pulls, issues := string(w.Action), f.client.PullRequests, f.client.Issues
	switch w.Action {
	case thread.Open:
		return f.api.Write(ctx, what, func(ctx context.Context) (any, *github.Response, error) {
			return pulls.CreateComment(ctx, f.owner, f.repo, f.number, opening(w))
		})
	case thread.Reply:
		_, first := splitThreadID(w.Thread)
		return f.api.WriteTo(ctx, what, first, func(ctx context.Context, id int64) (any, *github.Response, error) {
			return pulls.CreateCommentInReplyTo(ctx, f.owner, f.repo, f.number, w.Body, id)
		})
	case thread.Edit:
		return f.api.WriteTo(ctx, what, w.Comment, func(ctx context.Context, id int64) (any, *github.Response, error) {
			return pulls.UpdateComment(ctx, f.owner, f.repo, id, github.UpdatePullRequestCommentRequest{Body: w.Body})
		})
	case thread.Resolve, thread.Reopen:
		return f.resolve(ctx, w)
	case thread.PostComment:
		return f.api.Write(ctx, what, func(ctx context.Context) (any, *github.Response, error) {
			return issues.CreateComment(ctx, f.owner, f.repo, f.number, github.IssueCommentRequest{Body: w.Body})
		})
	case thread.EditComment:
		return f.api.WriteTo(ctx, what, w.Comment, func(ctx context.Context, id int64) (any, *github.Response, error) {
			return issues.UpdateComment(ctx, f.owner, f.repo, id, github.IssueCommentRequest{Body: w.Body})
		})
	case thread.PostReview:
		return f.api.Write(ctx, what, func(ctx context.Context) (any, *github.Response, error) {
			// With no event, it would stay a draft.
			return pulls.CreateReview(ctx, f.owner, f.repo, f.number, &github.PullRequestReviewRequest{CommitID: &w.Head, Body: &w.Body, Event: new("COMMENT")})
		})
	case thread.SetCheck:
		return f.setCheck(ctx, w.Head, w.Check)
	default:
		return f.api.Fail(what, provider.ErrNotPermitted)
	}
}

func opening(w thread.Write) github.CreatePullRequestCommentRequest {
	comment := github.CreatePullRequestCommentRequest{Body: w.Body, CommitID: w.Head, Path: w.Anchor.Path}
	switch {
	case w.Anchor.NewLine != 0:
		comment.Line, comment.Side = &w.Anchor.NewLine, new("RIGHT")
	case w.Anchor.OldLine != 0:
		comment.Line, comment.Side = &w.Anchor.OldLine, new("LEFT")
	default:
		comment.SubjectType = new("file")
	}
	if w.EndLine != 0 {
		comment.StartLine, comment.StartSide, comment.Line = comment.Line, comment.Side, &w.EndLine
	}
	return comment
}

func (f *Forge) resolve(ctx context.Context, w thread.Write) error {
	type answer struct {
		Result struct{ Thread *struct{ IsResolved bool } }
	}
	node, _ := splitThreadID(w.Thread)
	mutation := resolveMutation
	if w.Action == thread.Reopen {
		mutation = reopenMutation
	}
	return f.api.Write(ctx, string(w.Action), func(ctx context.Context) (any, *github.Response, error) {
		got, resp, err := graphQL[answer](f, mutation, map[string]any{"thread": node})(ctx)
		if after := got.Result.Thread; err == nil && (after == nil || after.IsResolved != (w.Action == thread.Resolve)) {
			err = errHoles
		}
		return nil, resp, err
	})
}

// discardDraft removes our pending review, which blocks every new comment on code.
// GitHub shows a pending review to its author alone.
func (f *Forge) discardDraft(ctx context.Context) error {
	const what = "discard a pending review"
	reviews, err := list(ctx, f, what, func(ctx context.Context, page github.ListOptions) ([]*github.PullRequestReview, *github.Response, error) {
		return f.client.PullRequests.ListReviews(ctx, f.owner, f.repo, f.number, &page)
	})
	at := slices.IndexFunc(reviews, func(review *github.PullRequestReview) bool { return review.GetState() == pending })
	if at < 0 {
		return err
	}
	draft := reviews[at]
	comments, err := list(ctx, f, what, func(ctx context.Context, page github.ListOptions) ([]*github.PullRequestComment, *github.Response, error) {
		return f.client.PullRequests.ListReviewComments(ctx, f.owner, f.repo, f.number, draft.GetID(), &page)
	})
	if err != nil {
		return err
	}
	texts := []string{draft.GetBody()}
	for _, comment := range comments {
		texts = append(texts, comment.GetBody())
	}
	if err := forgeapi.CheckLeftover(texts); err != nil {
		return f.api.Fail(what, err)
	}
	return f.api.Write(ctx, what, func(ctx context.Context) (any, *github.Response, error) {
		return f.client.PullRequests.DeletePendingReview(ctx, f.owner, f.repo, f.number, draft.GetID())
	})
}
