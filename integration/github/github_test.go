package github_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	sdk "github.com/google/go-github/v93/github"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/testkit/forgetest"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/github"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

type files = providertest.Files

func (s *server) connect(url, token string) *github.Forge {
	forge, err := github.Open(url, token, forgetest.Project, forgetest.Number)
	require.NoError(s.t, err)
	forge.Wait = s.Wait
	return forge
}

func (s *server) bot() *github.Forge { return s.connect(s.URL, forgetest.BotToken) }

func (s *server) opening(line int, body string) thread.Write {
	return thread.Write{Action: thread.Open, Head: s.Head(), Anchor: thread.Anchor{Path: "a", OldPath: "a", NewLine: line}, Body: body}
}

func smallServer(t *testing.T) *server { return newServer(t, files{"a": "1\n"}, files{"a": "2\n"}) }

func TestForge(t *testing.T) {
	t.Parallel()
	providertest.TestForge(t, func(t *testing.T, base, head files) providertest.ForgeFixture {
		s := newServer(t, base, head)
		person := s.connect(s.URL, forgetest.PersonToken)
		return providertest.ForgeFixture{
			URL: s.URL, Token: forgetest.BotToken, Advance: s.Advance, Push: s.Push, PushTarget: s.PushTarget, React: s.react,
			Connect: func(url string, wait func(context.Context, time.Duration) error) provider.Forge {
				forge := s.connect(url, forgetest.BotToken)
				forge.Wait = wait
				return forge
			},
			Stranger: func(w thread.Write) error { return s.connect(s.URL, forgetest.StrangerToken).Apply(t.Context(), w) },
			Person:   func(w thread.Write) error { return person.Apply(t.Context(), w) },
		}
	})
}

func TestAnAppIsNotThePersonWithItsName(t *testing.T) {
	s := smallServer(t)
	s.comments = []*comment{{id: 1, author: "dev[bot]"}, {id: 2, author: "dev"}}
	discussion, err := s.bot().Discussion(t.Context())
	require.NoError(t, err)
	assert.Equal(t, thread.Account{Name: "dev[bot]"}, discussion.Comments[0].Author)
	assert.Equal(t, thread.Account{Name: "dev", CanWrite: true}, discussion.Comments[1].Author)
}

func TestSource(t *testing.T) {
	t.Parallel()
	providertest.TestSource(t, func(t *testing.T, before, after files) (provider.Source, string, string) {
		s := newServer(t, before, forgetest.Edits(before, after))
		return s.bot(), "main", s.Head()
	})
}

func TestAnUnchangedFileIsFetchedOnce(t *testing.T) {
	s := newServer(t, files{"dir/same": "same\n", "a": "1\n"}, files{"a": "2\n"})
	forge := s.bot()
	for _, commit := range []string{s.Base(), s.Head(), s.Head()} {
		_, err := forge.Read(t.Context(), commit, "dir/same")
		require.NoError(t, err)
	}
	assert.Len(t, s.Requests, 6, "two commits, two roots, one directory, one file")
}

func TestReadsGrowWithPages(t *testing.T) {
	s := smallServer(t)
	forge := s.bot()
	for n := range 250 {
		require.NoError(t, forge.Apply(t.Context(), s.opening(1, fmt.Sprint(n))))
	}
	assert.Len(t, s.Requests, 250, "a write needs no read")
	s.Requests = nil
	discussion, err := forge.Discussion(t.Context())
	require.NoError(t, err)
	assert.Len(t, discussion.Threads, 250)
	assert.Len(t, s.Requests, 3)
}

func TestTheHourlyLimit(t *testing.T) {
	s := smallServer(t)
	s.writesPerHour = 20
	forge := s.bot()
	for range 20 {
		require.NoError(t, forge.Apply(t.Context(), s.opening(1, "in time")))
	}
	for range 2 {
		var limit *provider.RateLimitError
		require.ErrorAs(t, forge.Apply(t.Context(), s.opening(1, "too many")), &limit)
		assert.InDelta(t, time.Hour, limit.RetryAfter, float64(5*time.Minute))
	}
	assert.Len(t, s.Requests, 21, "nothing is sent while the limit lasts")
}

func TestAGraphQLAnswerWithHoles(t *testing.T) {
	pull := func(answer object) object {
		return answer["data"].(object)["repository"].(object)["pullRequest"].(object)
	}
	threads := func(answer object) []any { return pull(answer)["reviewThreads"].(object)["nodes"].([]any) }
	for name, tamper := range map[string]func(object){
		"data with an error": func(a object) { a["errors"] = []object{{"message": "Something went wrong"}} },
		"no data":            func(a object) { a["data"] = nil },
		"a null list":        func(a object) { pull(a)["comments"] = nil },
		"a null thread":      func(a object) { threads(a)[0] = nil },
		"null comments":      func(a object) { threads(a)[0].(object)["comments"].(object)["nodes"] = nil },
		"a null comment":     func(a object) { threads(a)[0].(object)["comments"].(object)["nodes"] = []any{nil} },
	} {
		s := smallServer(t)
		require.NoError(t, s.bot().Apply(t.Context(), s.opening(1, "bug")))
		s.tamper = tamper
		discussion, err := s.bot().Discussion(t.Context())
		assert.Error(t, err, name)
		assert.Zero(t, discussion, name)
	}
}

func TestARateLimitWithStatus200(t *testing.T) {
	s := smallServer(t)
	s.tamper = func(answer object) {
		answer["data"], answer["errors"] = nil, []object{{"type": "RATE_LIMITED", "message": "API rate limit exceeded"}}
	}
	_, err := s.bot().Discussion(t.Context())
	assert.ErrorAs(t, err, new(*provider.RateLimitError))
	assert.GreaterOrEqual(t, time.Until(s.Now()), time.Minute, "it waited before it tried again")
}

func TestResolvingFails(t *testing.T) {
	s := smallServer(t)
	forge := s.bot()
	require.NoError(t, forge.Apply(t.Context(), s.opening(1, "bug")))
	discussion, err := forge.Discussion(t.Context())
	require.NoError(t, err)
	resolve := thread.Write{Action: thread.Resolve, Thread: discussion.Threads[0].ID}

	s.mayResolve = false
	assert.ErrorIs(t, forge.Apply(t.Context(), resolve), provider.ErrNotPermitted)

	s.mayResolve, s.tamper = true, func(answer object) { answer["data"] = object{"result": object{"thread": nil}} }
	assert.ErrorIs(t, forge.Apply(t.Context(), resolve), provider.ErrUncertain, "a null thread is not a success")
}

func TestRefusedComments(t *testing.T) {
	s := smallServer(t)
	forge := s.bot()
	assert.ErrorIs(t, forge.Apply(t.Context(), s.opening(99, "outside the diff")), provider.ErrBadAnchor)
	err := forge.Apply(t.Context(), s.opening(1, strings.Repeat("x", 70_000)))
	assert.ErrorContains(t, err, "too long")
	assert.NotErrorIs(t, err, provider.ErrBadAnchor)
}

func TestAPendingReview(t *testing.T) {
	for _, tt := range []struct {
		why, draft, wantErr string
		action              thread.Action
	}{
		{why: "a leftover of ours gives way to a comment", draft: "bug <!-- samefind -->", action: thread.Open},
		{why: "and to a review", draft: "bug <!-- samefind -->", action: thread.PostReview},
		{why: "what a person typed is kept", draft: "my own thoughts", action: thread.Open, wantErr: "submit or discard it"},
	} {
		s := smallServer(t)
		s.reviews = []*comment{{id: 1, author: bot, state: "PENDING"}}
		s.threads = []*reviewThread{{comments: []*comment{{id: 2, author: bot, body: tt.draft, state: "PENDING"}}}}
		forge := s.bot()
		discussion, err := forge.Discussion(t.Context())
		require.NoError(t, err)
		assert.Zero(t, discussion, "drafts are left out")

		write := s.opening(1, "published")
		write.Action = tt.action
		err = forge.Apply(t.Context(), write)
		if tt.wantErr != "" {
			assert.ErrorContains(t, err, tt.wantErr, tt.why)
			assert.Equal(t, tt.draft, s.threads[0].comments[0].body, tt.why)
			continue
		}
		require.NoError(t, err, tt.why)
		discussion, err = forge.Discussion(t.Context())
		require.NoError(t, err)
		assert.Equal(t, 1, len(discussion.Threads)+len(discussion.Reviews), tt.why)
	}
}

func TestAUserSetsAStatusInsteadOfACheckRun(t *testing.T) {
	s := smallServer(t)
	s.isApp = false
	check := thread.Check{Name: "samefind", ExternalID: strings.Repeat("k", 64), State: thread.Errored, Title: strings.Repeat("t", 70)}
	require.NoError(t, s.bot().Apply(t.Context(), thread.Write{Action: thread.SetCheck, Head: s.Head(), Check: check}))
	checks, err := s.bot().Checks(t.Context(), s.Head())
	require.NoError(t, err)
	assert.Equal(t, []thread.Check{check}, checks)
}

func TestADiffThatGitHubRefuses(t *testing.T) {
	t.Parallel()
	base, head := forgetest.EveryKindOfChange()
	head["long"] = strings.Repeat("line\n", 20_001)
	s := newServer(t, base, head)
	got, err := s.bot().Diff(t.Context())
	require.NoError(t, err)
	forgetest.AssertSameDiff(t, s.Diff(), got)

	s.maxPatchBytes = 1000
	_, err = s.bot().Diff(t.Context())
	assert.ErrorIs(t, err, provider.ErrTruncated, "a patch is left out")

	many := files{}
	for n := range 3001 {
		many[fmt.Sprint("many/", n)] = "same\n"
	}
	_, err = newServer(t, base, many).bot().Diff(t.Context())
	assert.ErrorIs(t, err, provider.ErrTruncated, "the list of files is cut")
}

type bearer struct{}

func (bearer) RoundTrip(req *http.Request) (*http.Response, error) {
	req = req.Clone(req.Context())
	req.Header.Set("Authorization", "Bearer "+forgetest.BotToken)
	return http.DefaultTransport.RoundTrip(req)
}

// An app's transport signs every request, wherever it goes.
func TestTheCallersClientStaysOnItsServer(t *testing.T) {
	s := smallServer(t)
	redirector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, s.URL+r.URL.RequestURI(), http.StatusTemporaryRedirect)
	}))
	defer redirector.Close()
	pullRequest := func(url string) error {
		client, err := sdk.NewClient(sdk.WithEnterpriseURLs(url, url), sdk.WithTransport(bearer{}))
		require.NoError(t, err)
		forge, err := github.New(client, forgetest.Project, forgetest.Number)
		require.NoError(t, err)
		_, err = forge.PullRequest(t.Context())
		return err
	}
	assert.ErrorContains(t, pullRequest(redirector.URL), "a redirect that is not followed")
	assert.Empty(t, s.Requests)
	assert.NoError(t, pullRequest(s.URL))
}
