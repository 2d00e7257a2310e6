package gitea

import (
	"context"
	"slices"
	"strconv"

	"code.gitea.io/sdk/gitea"

	"github.com/samefind/samefind/provider/internal/forgeapi"
)

// A call is one use of the SDK.
type call[T any] = func(*gitea.Client) (T, *gitea.Response, error)

// request gives a call a client of its own, to carry its context.
func request[T any](f *Forge, do call[T]) forgeapi.Request[T, *gitea.Response] {
	return func(ctx context.Context) (T, *gitea.Response, error) {
		client, err := gitea.NewClient(f.server, append(slices.Clip(f.options), gitea.SetContext(ctx))...)
		if err != nil {
			var none T
			return none, nil, err
		}
		return do(client)
	}
}

func read[T any](ctx context.Context, f *Forge, what string, do call[T]) (T, error) {
	return forgeapi.Read(ctx, f.api, what, request(f, do))
}

func (f *Forge) write(ctx context.Context, what string, do call[any]) error {
	return f.api.Write(ctx, what, request(f, do))
}

func (f *Forge) writeTo(ctx context.Context, what, id string, do func(*gitea.Client, int64) (any, *gitea.Response, error)) error {
	return f.api.WriteTo(ctx, what, id, func(ctx context.Context, id int64) (any, *gitea.Response, error) {
		return request(f, func(c *gitea.Client) (any, *gitea.Response, error) { return do(c, id) })(ctx)
	})
}

// list reads every page, by the total that the server gives. Some lists have no
// Link header, and some come whole whatever the page. A short or empty page is
// not the end: it may have held the drafts of other people.
func list[T any](ctx context.Context, f *Forge, what string, do func(*gitea.Client, gitea.ListOptions) ([]*T, *gitea.Response, error)) ([]*T, error) {
	page := gitea.ListOptions{Page: 1, PageSize: 50}
	longest := 1 // the server's page size is at least this
	next := request(f, func(c *gitea.Client) ([]*T, *gitea.Response, error) { return do(c, page) })
	return forgeapi.List(ctx, f.api, what, next, func(resp *gitea.Response, length int) bool {
		longest = max(longest, length)
		passed := page.Page * longest
		page.Page++
		total, err := strconv.Atoi(resp.Header.Get("X-Total-Count"))
		if err != nil {
			return length > 0
		}
		return passed < total
	})
}
