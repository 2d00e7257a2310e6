package forgeapi

import (
	"context"
	"fmt"
	"net/http"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/samefind/samefind/thread"
)

// ParallelReads is how many reads an adapter has under way at once.
const ParallelReads = 4

// WithAccess returns a discussion with the write access of each resolver, and of each
// author but us. It asks once for each account. One that the token may not look up has
// none, and any other failure is an error.
func WithAccess(ctx context.Context, d thread.Discussion, canWrite func(ctx context.Context, name string) (bool, error)) (thread.Discussion, error) {
	accounts := map[string][]*thread.Account{}
	authors := func(comments []thread.Comment) {
		for i := range comments {
			if c := &comments[i]; !c.Ours {
				accounts[c.Author.Name] = append(accounts[c.Author.Name], &c.Author)
			}
		}
	}
	for i := range d.Threads {
		t := &d.Threads[i]
		accounts[t.Resolver.Name] = append(accounts[t.Resolver.Name], &t.Resolver)
		authors(t.Comments)
	}
	authors(d.Comments)
	authors(d.Reviews)
	delete(accounts, "")

	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(ParallelReads)
	for name, mentions := range accounts {
		group.Go(func() error {
			can, err := canWrite(ctx, name)
			for _, account := range mentions {
				account.CanWrite = can && err == nil
			}
			return UnlessHidden(err)
		})
	}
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

// Reactions counts thumbs up and down on the comment that has an ID. The list names the
// emoji of other accounts' reactions. A comment that is gone has none.
func Reactions(comment, up, down string, list func(id int64) ([]string, error)) (ups, downs int, err error) {
	id, err := strconv.ParseInt(comment, 10, 64)
	if err != nil {
		return 0, 0, fmt.Errorf("%q is not an ID from this forge's discussion", comment)
	}
	emoji, err := list(id)
	count := map[string]int{}
	for _, name := range emoji {
		count[name]++
	}
	return count[up], count[down], UnlessHidden(err)
}
