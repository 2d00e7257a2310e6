package forgeapi

import (
	"context"
	"net/http"

	"golang.org/x/sync/errgroup"

	"github.com/samefind/samefind/thread"
)

// ParallelReads is how many reads an adapter has under way at once.
const ParallelReads = 4

// People holds the requests for what a forge's lists of comments leave out.
type People struct {
	// CanWrite reports whether an account may push to the repository.
	CanWrite func(ctx context.Context, name string) (bool, error)
	// Thumbs counts other accounts' reactions to a comment. It is nil if the lists do.
	Thumbs func(ctx context.Context, comment string) (up, down int, err error)
}

// Complete returns a discussion with the write access of each resolver and of each
// author but us, and with the reactions to our comments in threads. What the token may
// not see counts as no access and no reaction. Any other failure is an error.
func (p People) Complete(ctx context.Context, d thread.Discussion) (thread.Discussion, error) {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(ParallelReads)
	var access Memo[string, bool]
	lookUp := func(account *thread.Account) {
		if account.Name == "" {
			return
		}
		group.Go(func() (err error) {
			account.CanWrite, err = access.Get(account.Name, func() (bool, error) {
				can, err := p.CanWrite(ctx, account.Name)
				return can && err == nil, UnlessHidden(err)
			})
			return err
		})
	}
	complete := func(comments []thread.Comment, inThread bool) {
		for i := range comments {
			if c := &comments[i]; !c.Ours {
				lookUp(&c.Author)
			} else if inThread && p.Thumbs != nil {
				group.Go(func() (err error) {
					c.ThumbsUp, c.ThumbsDown, err = p.Thumbs(ctx, c.ID)
					return UnlessHidden(err)
				})
			}
		}
	}
	for i := range d.Threads {
		lookUp(&d.Threads[i].Resolver)
		complete(d.Threads[i].Comments, true)
	}
	complete(d.Comments, false)
	complete(d.Reviews, false)
	if err := group.Wait(); err != nil {
		return thread.Discussion{}, err
	}
	return d, nil
}

// UnlessHidden returns err, or nil if it only says that the thing asked for does not
// exist or is not for this token to see.
func UnlessHidden(err error) error {
	if _, limited := retryAfter(err); !limited && HasStatus(err, http.StatusForbidden, http.StatusNotFound, http.StatusMethodNotAllowed) {
		return nil
	}
	return err
}
