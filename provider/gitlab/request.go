package gitlab

import (
	"context"
	"errors"
	"net/http"
	"strconv"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/provider/internal/forgeapi"
)

// once sends a request under ctx, and one time only. Left alone, the SDK repeats
// a write after a 5xx status, when the server may have made it.
func once(ctx context.Context, more ...gitlab.RequestOptionFunc) []gitlab.RequestOptionFunc {
	never := func(context.Context, *http.Response, error) (bool, error) { return false, nil }
	return append(more, gitlab.WithContext(ctx), gitlab.WithRequestRetry(never))
}

func pageSize(n int) gitlab.RequestOptionFunc {
	return gitlab.WithKeysetPaginationParameters("?per_page=" + strconv.Itoa(n)) // it sets any parameter
}

// list reads pages for as long as the server names a next one: it filters a page
// after cutting it, so a short one is not the end. Of a Link header, the SDK
// takes only the query.
func list[T any](ctx context.Context, f *Forge, what string, do func(...gitlab.RequestOptionFunc) ([]*T, *gitlab.Response, error)) ([]*T, error) {
	size := pageSize(100)
	var page gitlab.RequestOptionFunc
	request := func(ctx context.Context) ([]*T, *gitlab.Response, error) { return do(once(ctx, size, page)...) }
	return forgeapi.List(ctx, f.api, what, request, func(resp *gitlab.Response, _ int) (more bool) {
		page, more = gitlab.WithNext(resp)
		return more
	})
}

// explain keeps what GitLab said, without the URL.
func explain(err error) error {
	if refusal, ok := errors.AsType[*gitlab.ErrorResponse](err); ok {
		return &forgeapi.StatusError{Status: refusal.StatusCode, Message: refusal.Message}
	}
	return err
}
