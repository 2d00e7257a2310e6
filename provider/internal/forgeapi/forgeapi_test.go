package forgeapi

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/provider"
)

func TestBadArguments(t *testing.T) {
	for _, address := range []string{"", "example.com", "ftp://example.com", "https://", "https://me:s3cret@example.com", "https://example.com?token=s3cret", "https://s3cret\x7f"} {
		_, err := ParseServer(address)
		require.Error(t, err, address)
		assert.NotContains(t, err.Error(), "s3cret")
	}
	for _, token := range []string{"", " \n", "two words", "caf\u00e9"} {
		_, err := ParseToken(token)
		assert.Error(t, err, token)
	}
	for _, project := range []string{"", "shop", "acme/", "acme/..", "../shop", "acme/shop/x", "acme/shop?x", "acme/sh op"} {
		_, _, err := SplitProject(project)
		assert.Error(t, err, project)
	}
	assert.Error(t, CheckNumber(0))

	_, name, err := SplitProject("acme-inc/.github")
	require.NoError(t, err)
	assert.Equal(t, ".github", name)
}

// A response is what an SDK would return.
type response struct{ *http.Response }

func newCaller(spacing time.Duration) *Caller[response] {
	return NewCaller(Options[response]{Forge: "test", Spacing: spacing, Wait: Sleep, Response: func(r response) *http.Response { return r.Response }})
}

func TestWhatAFailedWriteMeans(t *testing.T) {
	const noon, noonInSeconds = "Fri, 01 Jan 2027 12:00:00 GMT", "1798804800"
	failed := errors.New("failed")
	for _, tt := range []struct {
		why       string
		status    int
		header    map[string]string
		err, want error
		retry     time.Duration
	}{
		{why: "no connection, so nothing was sent", err: &net.OpError{Op: "dial", Err: failed}},
		{why: "the connection broke", err: &net.OpError{Op: "read", Err: failed}, want: provider.ErrUncertain},
		{why: "time ran out", err: context.DeadlineExceeded, want: provider.ErrUncertain},
		{why: "a refusal", status: 422, err: failed},
		{why: "a bad token is not a missing permission", status: 401, err: failed},
		{why: "an old server", status: 405, err: failed, want: provider.ErrNotPermitted},
		{why: "forbidden, with quota left", status: 403, header: map[string]string{"X-RateLimit-Remaining": "9"}, err: failed, want: provider.ErrNotPermitted},
		{why: "GitHub's primary limit, by the server's clock", status: 403, err: failed, retry: time.Minute, header: map[string]string{
			"X-RateLimit-Remaining": "0", "X-RateLimit-Reset": noonInSeconds, "Date": "Fri, 01 Jan 2027 11:59:00 GMT",
		}},
		{why: "GitLab's limit", status: 429, err: failed, retry: time.Second, header: map[string]string{
			"RateLimit-Remaining": "0", "RateLimit-Reset": noonInSeconds, "Date": noon,
		}},
		{why: "Retry-After as a date", status: 429, err: failed, retry: time.Hour, header: map[string]string{"Retry-After": noon, "Date": "Fri, 01 Jan 2027 11:00:00 GMT"}},
	} {
		var resp *http.Response
		if tt.status != 0 {
			resp = &http.Response{StatusCode: tt.status, Header: http.Header{}}
			for name, value := range tt.header {
				resp.Header.Set(name, value)
			}
		}
		err := newCaller(0).Write(t.Context(), "write", func(context.Context) (any, response, error) { return nil, response{resp}, tt.err })
		require.Error(t, err, tt.why)
		for _, kind := range []error{provider.ErrUncertain, provider.ErrNotPermitted} {
			assert.Equal(t, errors.Is(tt.want, kind), errors.Is(err, kind), "%s: %v", tt.why, kind)
		}
		pause, _ := retryAfter(err)
		assert.Equal(t, tt.retry, pause, tt.why)
	}
}

func TestConcurrentWritesAreSpaced(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		caller, start := newCaller(time.Second), time.Now()
		var times []time.Duration
		var writers sync.WaitGroup
		for range 3 {
			writers.Go(func() {
				assert.NoError(t, caller.Write(t.Context(), "write", func(context.Context) (any, response, error) {
					times = append(times, time.Since(start))
					return nil, response{}, nil
				}))
			})
		}
		writers.Wait()
		assert.Equal(t, []time.Duration{0, time.Second, 2 * time.Second}, times)
	})
}

func TestAListThatNeverEnds(t *testing.T) {
	page := func(context.Context) ([]*int, response, error) { return []*int{new(1)}, response{}, nil }
	items, err := List(t.Context(), newCaller(0), "list", page, func(response, int) bool { return true })
	assert.ErrorIs(t, err, ErrEndless)
	assert.Empty(t, items)
}
