package gitea

import (
	"cmp"
	"context"
	"math"
	"slices"
	"strconv"
	"strings"

	"code.gitea.io/sdk/gitea"
	"golang.org/x/sync/errgroup"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

// Discussion implements [provider.Forge]. Gitea lists the comments on code only
// review by review, so this takes a request for each review that has some.
func (f *Forge) Discussion(ctx context.Context) (thread.Discussion, error) {
	us, err := f.us(ctx)
	if err != nil {
		return thread.Discussion{}, err
	}
	comments, err := list(ctx, f, "list the comments", func(c *gitea.Client, page gitea.ListOptions) ([]*gitea.Comment, *gitea.Response, error) {
		return c.ListIssueComments(f.owner, f.repo, f.number, gitea.ListIssueCommentOptions{ListOptions: page})
	})
	if err != nil {
		return thread.Discussion{}, err
	}
	reviews, draft, err := f.reviews(ctx, us)
	if err != nil {
		return thread.Discussion{}, err
	}
	f.noDraft.Store(draft == nil)
	onCode, err := f.reviewComments(ctx, reviews...)
	if err != nil {
		return thread.Discussion{}, err
	}

	discussion := thread.Discussion{Threads: us.threads(reviews, onCode)}
	for _, comment := range comments {
		discussion.Comments = append(discussion.Comments, us.comment(comment.ID, comment.Poster, comment.Body))
	}
	for _, review := range reviews {
		if review.Body != "" {
			discussion.Reviews = append(discussion.Reviews, us.comment(review.ID, review.Reviewer, review.Body))
		}
	}
	return forgeapi.WithAccess(ctx, discussion, f.writers())
}

// reviews returns the submitted reviews, and our pending one if there is one.
func (f *Forge) reviews(ctx context.Context, us account) (submitted []*gitea.PullReview, draft *gitea.PullReview, err error) {
	all, err := list(ctx, f, "list the reviews", func(c *gitea.Client, page gitea.ListOptions) ([]*gitea.PullReview, *gitea.Response, error) {
		return c.ListPullReviews(f.owner, f.repo, f.number, gitea.ListPullReviewsOptions{ListOptions: page})
	})
	for _, review := range all {
		switch {
		case review.State != gitea.ReviewStatePending:
			submitted = append(submitted, review)
		case us.is(review.Reviewer):
			draft = review
		}
	}
	return submitted, draft, err
}

// reviewComments returns the comments of these reviews, oldest first.
func (f *Forge) reviewComments(ctx context.Context, reviews ...*gitea.PullReview) ([]*gitea.PullReviewComment, error) {
	byReview := make([][]*gitea.PullReviewComment, len(reviews))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(forgeapi.ParallelReads)
	for i, review := range reviews {
		if review.CodeCommentsCount == 0 {
			continue
		}
		group.Go(func() (err error) {
			byReview[i], err = read(ctx, f, "list a review's comments", func(c *gitea.Client) ([]*gitea.PullReviewComment, *gitea.Response, error) {
				return c.ListPullReviewComments(f.owner, f.repo, f.number, review.ID)
			})
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	comments := slices.Concat(byReview...)
	slices.SortFunc(comments, func(a, b *gitea.PullReviewComment) int { return cmp.Compare(a.ID, b.ID) })
	return comments, nil
}

// An account is the ID of the user that we write as.
type account int64

func (f *Forge) us(ctx context.Context) (account, error) {
	const what = "read the token's account"
	return f.account.Get(struct{}{}, func() (account, error) {
		user, err := read(ctx, f, what, (*gitea.Client).GetMyUserInfo)
		switch {
		case err != nil:
			return 0, err
		case user.ID == 0:
			return 0, f.api.Fail(what, forgeapi.ErrNotAForge)
		}
		return account(user.ID), nil
	})
}

func (a account) is(user *gitea.User) bool { return user != nil && account(user.ID) == a }

func (a account) comment(id int64, author *gitea.User, body string) thread.Comment {
	return thread.Comment{ID: strconv.FormatInt(id, 10), Ours: a.is(author), Author: thread.Account{Name: nameOf(author)}, Body: body}
}

// threads groups comments into conversations as the pull request's own page does:
// by review and line, with a reply in the review that it answers. The page of
// files groups by line alone, but by that rule a new finding on the line of a
// resolved one would count as resolved by somebody who never saw it. So that page's
// rule holds only for another account's comment under a single one of ours.
func (a account) threads(reviews []*gitea.PullReview, comments []*gitea.PullReviewComment) []thread.Thread {
	// A comment's line is that of its review's commit. Its own commit is the line's blame.
	commits := make(map[int64]string, len(reviews))
	for _, review := range reviews {
		commits[review.ID] = review.CommitID
	}
	type conversation struct {
		review int64
		at     finding.Location
	}
	type line struct {
		at   finding.Location
		text string
	}
	var threads []thread.Thread
	started, oursOn := map[conversation]int{}, map[line][]int{}
	for _, c := range comments {
		comment, at := a.comment(c.ID, c.Reviewer, c.Body), placeOf(c)
		hunk := strings.TrimRight(c.DiffHunk, "\n") // it ends with the comment's line
		in, on := conversation{c.ReviewID, at}, line{at, hunk[strings.LastIndexByte(hunk, '\n')+1:]}
		i, answers := started[in]
		if !answers && len(oursOn[on]) == 1 {
			i, answers = oursOn[on][0], true
		}
		// We never reply, so each comment of ours starts a thread.
		if answers && !comment.Ours {
			started[in], threads[i].Comments = i, append(threads[i].Comments, comment)
			continue
		}
		if started[in] = len(threads); comment.Ours {
			oursOn[on] = append(oursOn[on], len(threads))
		}
		threads = append(threads, thread.Thread{
			ID: comment.ID, URL: c.HTMLURL, Place: at, Commit: commits[c.ReviewID], Comments: []thread.Comment{comment},
			Resolved: c.Resolver != nil, Resolver: thread.Account{Name: nameOf(c.Resolver)}, ResolvedByOther: c.Resolver != nil && !a.is(c.Resolver),
		})
	}
	return threads
}

func placeOf(c *gitea.PullReviewComment) finding.Location {
	at := finding.Location{Path: c.Path, Line: int(min(cmp.Or(c.LineNum, c.OldLineNum), math.MaxInt32))}
	if c.OldLineNum > 0 {
		at.Side = finding.OldSide
	}
	return at
}
