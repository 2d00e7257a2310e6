package providertest

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// A fault answers a request in place of the server, to which it may pass it on.
type fault func(w http.ResponseWriter, r *http.Request, server http.Handler)

// through returns an adapter whose requests meet a fault, and the time it has waited.
func (c *forgeCase) through(meet fault) (provider.Forge, func() time.Duration) {
	target, err := url.Parse(c.URL)
	require.NoError(c, err)
	server := &httputil.ReverseProxy{
		Rewrite:      func(r *httputil.ProxyRequest) { r.SetURL(target) },
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) { w.WriteHeader(http.StatusBadGateway) },
	}
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { meet(w, r, server) }))
	c.Cleanup(proxy.Close)
	// A new adapter does not know when the one before it last wrote.
	require.NoError(c, c.wait(c.Context(), time.Second))
	var waited atomic.Int64
	forge := c.Connect(proxy.URL, func(ctx context.Context, pause time.Duration) error {
		waited.Add(int64(pause))
		return c.wait(ctx, pause)
	})
	return forge, func() time.Duration { return time.Duration(waited.Load()) }
}

// onWrites lets reads through, and counts the other requests.
func onWrites(writes *atomic.Int32, meet fault) fault {
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if r.Method == http.MethodGet {
			server.ServeHTTP(w, r)
			return
		}
		writes.Add(1)
		meet(w, r, server)
	}
}

// elsewhere returns the URL of a server that no request may reach.
func (c *forgeCase) elsewhere() string {
	other := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		c.Errorf("%s %s went to a server that was not named", r.Method, r.URL)
	}))
	c.Cleanup(other.Close)
	return other.URL
}

// everyMethod calls each method that reads, and makes one write.
func (c *forgeCase) everyMethod(forge provider.Forge) map[string]error {
	ctx, errs := c.Context(), make(map[string]error)
	_, errs["PullRequest"] = forge.PullRequest(ctx)
	_, errs["Diff"] = forge.Diff(ctx)
	_, errs["Commits"] = forge.Commits(ctx)
	_, errs["Discussion"] = forge.Discussion(ctx)
	_, errs["Checks"] = forge.Checks(ctx, c.pull.Head)
	_, errs["Read"] = forge.Read(ctx, c.pull.Head, cart)
	_, errs["Changed"] = forge.Changed(ctx, c.pull.Base, c.pull.Head)
	errs["Apply"] = forge.Apply(ctx, thread.Write{Action: thread.PostComment, Body: "never made"})
	return errs
}

func (c *forgeCase) faults() {
	if c.URL == "" {
		c.Skip("the forge has no server")
	}
	run := func(name string, test func(*forgeCase)) {
		c.Run(name, func(t *testing.T) { test(&forgeCase{t, c.ForgeFixture, c.forge, c.pull}) })
	}
	run("a write whose answer is lost", (*forgeCase).lostAnswer)
	run("a write that is refused", (*forgeCase).refusedWrite)
	run("a rate limit", (*forgeCase).rateLimit)
	run("a redirect", (*forgeCase).redirect)
	run("an error that echoes the token", (*forgeCase).echo)
	run("a server that is not a forge", (*forgeCase).garbled)
}

func (c *forgeCase) lostAnswer() {
	for name, answer := range map[string]func(http.ResponseWriter){
		"status 502":          func(w http.ResponseWriter) { w.WriteHeader(http.StatusBadGateway) },
		"a broken connection": func(http.ResponseWriter) { panic(http.ErrAbortHandler) },
		"half an answer":      func(w http.ResponseWriter) { fmt.Fprint(w, `{"id":`) },
	} {
		var writes atomic.Int32
		forge, _ := c.through(onWrites(&writes, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			server.ServeHTTP(httptest.NewRecorder(), r)
			answer(w)
		}))
		assert.ErrorIs(c, forge.Apply(c.Context(), c.opening(name)), provider.ErrUncertain, name)
		opened := c.thread(name)
		edit := thread.Write{Action: thread.Edit, Thread: opened.ID, Comment: opened.Comments[0].ID, Body: name + ", edited"}
		assert.ErrorIs(c, forge.Apply(c.Context(), edit), provider.ErrUncertain, name)
		assert.EqualValues(c, 2, writes.Load(), "%s: no write is sent again", name)
	}
}

func (c *forgeCase) refusedWrite() {
	var writes atomic.Int32
	forge, _ := c.through(onWrites(&writes, func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
		http.Error(w, `{"message":"no"}`, http.StatusForbidden)
	}))
	err := forge.Apply(c.Context(), c.opening("refused"))
	assert.ErrorIs(c, err, provider.ErrNotPermitted)
	assert.NotErrorIs(c, err, provider.ErrUncertain)
	assert.EqualValues(c, 1, writes.Load())
}

func (c *forgeCase) rateLimit() {
	limitOnce := func(seconds string) fault {
		var limited atomic.Bool
		return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
			if limited.Swap(true) {
				server.ServeHTTP(w, r)
				return
			}
			w.Header().Set("Retry-After", seconds)
			http.Error(w, `{"message":"slow down"}`, http.StatusTooManyRequests)
		}
	}
	forge, waited := c.through(limitOnce("30"))
	_, err := forge.Discussion(c.Context())
	assert.NoError(c, err, "a read waits out a short limit")
	assert.GreaterOrEqual(c, waited(), 30*time.Second)

	forge, waited = c.through(limitOnce(""))
	if _, err = forge.Discussion(c.Context()); err == nil {
		assert.Positive(c, waited(), "a limit that names no time is waited out")
	} else {
		assert.ErrorAs(c, err, new(*provider.RateLimitError), "or else reported as one")
	}

	forge, waited = c.through(limitOnce("3600"))
	_, err = forge.Discussion(c.Context())
	assert.ErrorAs(c, err, new(*provider.RateLimitError), "a read does not wait for an hour")
	assert.Zero(c, waited())

	var writes atomic.Int32
	var limit *provider.RateLimitError
	forge, waited = c.through(onWrites(&writes, limitOnce("30")))
	err = forge.Apply(c.Context(), c.opening("limited"))
	require.ErrorAs(c, err, &limit)
	assert.Equal(c, 30*time.Second, limit.RetryAfter)
	assert.NotErrorIs(c, err, provider.ErrUncertain)
	assert.EqualValues(c, 1, writes.Load())
	require.NoError(c, forge.Apply(c.Context(), c.opening("limited")))
	assert.Positive(c, waited(), "the next write honours the limit")
	c.thread("limited")
}

func (c *forgeCase) redirect() {
	other := c.elsewhere()
	for _, status := range []int{http.StatusFound, http.StatusTemporaryRedirect} {
		forge, _ := c.through(func(w http.ResponseWriter, r *http.Request, _ http.Handler) {
			http.Redirect(w, r, other+r.URL.RequestURI(), status)
		})
		for method, err := range c.everyMethod(forge) {
			assert.Error(c, err, method)
		}
	}

	const moved = "/moved"
	forge, _ := c.through(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if strings.HasPrefix(r.URL.Path, moved) {
			http.StripPrefix(moved, server).ServeHTTP(w, r)
			return
		}
		http.Redirect(w, r, moved+r.URL.RequestURI(), http.StatusMovedPermanently)
	})
	_, err := forge.PullRequest(c.Context())
	assert.NoError(c, err, "a read follows a project that moved on the same server")
	c.apply(thread.Write{Action: thread.PostComment, Body: "before the move"})
	err = forge.Apply(c.Context(), thread.Write{Action: thread.EditComment, Comment: c.discussion().Comments[0].ID, Body: "after"})
	assert.Error(c, err, "a write that a redirect would turn into a GET is not a success")
}

func (c *forgeCase) echo() {
	require.NotEmpty(c, c.Token, "the fixture has a URL and no Token")
	for _, status := range []int{http.StatusUnauthorized, http.StatusForbidden, http.StatusInternalServerError} {
		forge, _ := c.through(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) {
			http.Error(w, fmt.Sprintf(`{"message":"no such token: %s"}`, c.Token), status)
		})
		for method, err := range c.everyMethod(forge) {
			require.Error(c, err, "%s, status %d", method, status)
			assert.NotContains(c, fmt.Sprintf("%v %+v %#v", err, err, err), c.Token, method)
		}
	}
}

func (c *forgeCase) garbled() {
	for _, body := range []string{``, `null`, `{}`, `[null]`, `[{}]`, `<html>Sign in</html>`} {
		forge, _ := c.through(func(w http.ResponseWriter, _ *http.Request, _ http.Handler) { fmt.Fprint(w, body) })
		errs := c.everyMethod(forge)
		assert.Error(c, errs["PullRequest"], body)
		assert.Error(c, errs["Discussion"], "%s is not an empty discussion", body)
	}
}

// pagingFaults checks a discussion that takes several requests to read.
func (c *forgeCase) pagingFaults(want thread.Discussion) {
	other := c.elsewhere()
	var requests atomic.Int32
	forge, _ := c.through(func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		requests.Add(1)
		answer := httptest.NewRecorder()
		server.ServeHTTP(answer, r)
		for name, values := range answer.Header() {
			w.Header().Set(name, strings.ReplaceAll(strings.Join(values, ", "), c.URL, other))
		}
		w.WriteHeader(answer.Code)
		_, _ = answer.Body.WriteTo(w)
	})
	got, err := forge.Discussion(c.Context())
	require.NoError(c, err)
	assert.Equal(c, want, got, "a Link header that names another server gives only the page")

	const most = 8
	for broken := range min(int(requests.Load()), most) {
		forge, _ := c.through(failRequest(broken))
		got, err := forge.Discussion(c.Context())
		assert.Error(c, err, "request %d fails", broken+1)
		assert.Zero(c, got, "request %d fails", broken+1)
	}
}

// failRequest fails the request at a position, from 0, however often it is sent.
func failRequest(position int) fault {
	var mu sync.Mutex
	var seen []string
	return func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		body, err := io.ReadAll(r.Body)
		r.Body = io.NopCloser(bytes.NewReader(body))
		request := r.URL.String() + string(body)
		mu.Lock()
		if !slices.Contains(seen, request) {
			seen = append(seen, request)
		}
		broken := slices.Index(seen, request) == position
		mu.Unlock()
		if broken || err != nil {
			http.Error(w, `{"message":"broken"}`, http.StatusInternalServerError)
			return
		}
		server.ServeHTTP(w, r)
	}
}
