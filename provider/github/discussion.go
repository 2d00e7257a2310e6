package github

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/google/go-github/v93/github"

	"github.com/samefind/samefind/finding"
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
		if comments := published(node.Comments.Nodes); len(comments) > 0 {
			discussion.Threads = append(discussion.Threads, node.thread(comments, viewer))
		}
	}
	return forgeapi.WithAccess(ctx, discussion, f.canWrite)
}

// canWrite asks for the permission itself. A comment's authorAssociation would not do:
// a collaborator or a member may have only read access.
func (f *Forge) canWrite(ctx context.Context, login string) (bool, error) {
	level, err := forgeapi.Read(ctx, f.api, "read who has write access", func(ctx context.Context) (*github.RepositoryPermissionLevel, *github.Response, error) {
		return f.client.Repositories.GetPermissionLevel(ctx, f.owner, f.repo, url.PathEscape(login))
	})
	return level.GetPermission() == "write" || level.GetPermission() == "admin", err
}

func (n *threadNode) thread(comments []thread.Comment, viewer actor) thread.Thread {
	t := thread.Thread{ID: threadID(n.ID, comments[0].ID), Comments: comments, Resolved: n.IsResolved}
	if n.IsResolved && n.ResolvedBy.Login != "" {
		t.Resolver, t.ResolvedByOther = n.ResolvedBy.account(), !n.ResolvedBy.is(viewer)
	}
	side := finding.NewSide
	if n.DiffSide == "LEFT" {
		side = finding.OldSide
	}
	t.Place = forgeapi.Place(n.Path, side, n.StartLine, n.Line)
	for _, detail := range n.Opening.Nodes {
		i := slices.IndexFunc(comments, func(c thread.Comment) bool { return c.ID == detail.FullDatabaseID })
		if i < 0 {
			continue
		}
		comments[i].ThumbsUp, comments[i].ThumbsDown = detail.reactions("THUMBS_UP"), detail.reactions("THUMBS_DOWN")
		if i > 0 {
			continue
		}
		if t.URL = detail.URL; n.Line == 0 { // an outdated thread has no line at the head
			t.Place, t.Commit = forgeapi.Place(n.Path, side, n.OriginalStartLine, n.OriginalLine), detail.OriginalCommit.OID
		}
	}
	return t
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
			comments = append(comments, thread.Comment{ID: node.FullDatabaseID, Ours: node.ViewerDidAuthor, Author: node.Author.account(), Body: node.Body})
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
	Opening    struct{ Nodes []detailNode }

	Path, DiffSide                                   string
	StartLine, Line, OriginalStartLine, OriginalLine int
}

type commentNode struct {
	FullDatabaseID  string
	ViewerDidAuthor bool
	Author          actor
	Body, State     string
}

// A detailNode is what is read of the first few comments of a thread only.
type detailNode struct {
	FullDatabaseID, URL string
	OriginalCommit      struct{ OID string }
	ReactionGroups      []struct {
		Content          string
		ViewerHasReacted bool
		Reactors         struct{ TotalCount int }
	}
}

// reactions counts those of one kind, apart from our own.
func (n detailNode) reactions(content string) (count int) {
	for _, group := range n.ReactionGroups {
		if group.Content == content {
			if count = group.Reactors.TotalCount; group.ViewerHasReacted {
				count--
			}
		}
	}
	return count
}

type actor struct {
	Login string
	Type  string `json:"__typename"`
}

// account names an app as REST does, since a person may have its bare login.
func (a actor) account() thread.Account {
	if a.Type == "Bot" {
		return thread.Account{Name: strings.TrimSuffix(a.Login, "[bot]") + "[bot]"}
	}
	return thread.Account{Name: a.Login}
}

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
