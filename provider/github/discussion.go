package github

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

const readDiscussion = "read the discussion"

// Discussion implements [provider.Forge].
func (f *Forge) Discussion(ctx context.Context) (thread.Discussion, error) {
	all, viewer, err := f.discussion(ctx)
	if err != nil {
		return thread.Discussion{}, err
	}
	discussion := thread.Discussion{
		Comments: published(all.Comments.Nodes),
		// GitHub wraps each comment on code in a review with no text.
		Reviews: slices.DeleteFunc(published(all.Reviews.Nodes), func(c thread.Comment) bool { return c.Body == "" }),
	}
	for _, node := range all.ReviewThreads.Nodes {
		if err := f.readReplies(ctx, node); err != nil {
			return thread.Discussion{}, err
		}
		comments := published(node.Comments.Nodes)
		if len(comments) == 0 {
			continue
		}
		discussion.Threads = append(discussion.Threads, thread.Thread{
			ID:              threadID(node.ID, comments[0].ID),
			Comments:        comments,
			Resolved:        node.IsResolved,
			ResolvedByOther: node.IsResolved && node.ResolvedBy.Login != "" && !node.ResolvedBy.is(viewer),
		})
	}
	return discussion, nil
}

// A thread is resolved by its own ID, and answered by that of its first comment.
func threadID(node, firstComment string) string { return node + " " + firstComment }

func splitThreadID(id string) (node, firstComment string) {
	node, firstComment, _ = strings.Cut(id, " ")
	return node, firstComment
}

func (f *Forge) discussion(ctx context.Context) (all pullRequestNode, viewer actor, err error) {
	type answer struct {
		Viewer     actor
		Repository struct{ PullRequest pullRequestNode }
	}
	for range forgeapi.MaxPages {
		threads, comments, reviews := &all.ReviewThreads, &all.Comments, &all.Reviews
		if !threads.more() && !comments.more() && !reviews.more() {
			return all, viewer, nil
		}
		page, err := forgeapi.Read(ctx, f.api, readDiscussion, graphQL[answer](f, discussionQuery, map[string]any{
			"owner": f.owner, "repo": f.repo, "number": f.number,
			"threads": threads.more(), "threadsAfter": threads.cursor(),
			"comments": comments.more(), "commentsAfter": comments.cursor(),
			"reviews": reviews.more(), "reviewsAfter": reviews.cursor(),
		}))
		if err != nil {
			return all, viewer, err
		}
		next := page.Repository.PullRequest
		if !threads.extend(next.ReviewThreads) || !comments.extend(next.Comments) || !reviews.extend(next.Reviews) {
			return all, viewer, f.api.Fail(readDiscussion, errHoles)
		}
		viewer = page.Viewer
	}
	return all, viewer, f.api.Fail(readDiscussion, forgeapi.ErrEndless)
}

// readReplies adds to a thread the comments past its first page.
func (f *Forge) readReplies(ctx context.Context, node *threadNode) error {
	type answer struct{ Node threadNode }
	if !node.Comments.whole() {
		return f.api.Fail(readDiscussion, errHoles)
	}
	for range forgeapi.MaxPages {
		if !node.Comments.more() {
			return nil
		}
		page, err := forgeapi.Read(ctx, f.api, readDiscussion, graphQL[answer](f, repliesQuery, map[string]any{"thread": node.ID, "after": node.Comments.cursor()}))
		if err != nil {
			return err
		}
		if !node.Comments.extend(page.Node.Comments) {
			return f.api.Fail(readDiscussion, errHoles)
		}
	}
	return f.api.Fail(readDiscussion, forgeapi.ErrEndless)
}

func published(nodes []*commentNode) []thread.Comment {
	var comments []thread.Comment
	for _, node := range nodes {
		if node.State != pending {
			comments = append(comments, thread.Comment{ID: node.FullDatabaseID, Ours: node.ViewerDidAuthor, Body: node.Body})
		}
	}
	return comments
}

const pending = "PENDING"

var errHoles = errors.New("the answer has nulls where data belongs: run again")

type pullRequestNode struct {
	ReviewThreads     connection[threadNode]
	Comments, Reviews connection[commentNode]
}

type threadNode struct {
	ID         string
	IsResolved bool
	ResolvedBy actor
	Comments   connection[commentNode]
}

type commentNode struct {
	FullDatabaseID  string
	ViewerDidAuthor bool
	Body, State     string
}

type actor struct{ Login string }

// is allows for an app's login, which GitHub gives with and without "[bot]".
func (a actor) is(other actor) bool {
	return strings.TrimSuffix(a.Login, "[bot]") == strings.TrimSuffix(other.Login, "[bot]")
}

// A connection is the pages of a list that were read so far.
type connection[T any] struct {
	Nodes    []*T
	PageInfo *struct {
		HasNextPage bool
		EndCursor   *string
	}
}

func (c *connection[T]) more() bool { return c.PageInfo == nil || c.PageInfo.HasNextPage }

func (c *connection[T]) cursor() *string {
	if c.PageInfo == nil {
		return nil
	}
	return c.PageInfo.EndCursor
}

// extend adds the next page, if one was due, and reports whether it was whole.
func (c *connection[T]) extend(page connection[T]) bool {
	if !c.more() {
		return true
	}
	c.Nodes, c.PageInfo = append(c.Nodes, page.Nodes...), page.PageInfo
	return page.whole()
}

func (c *connection[T]) whole() bool {
	return c.PageInfo != nil && c.Nodes != nil && !slices.Contains(c.Nodes, nil)
}
