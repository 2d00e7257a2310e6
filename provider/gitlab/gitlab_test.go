package gitlab_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	sdk "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/internal/testkit/forgetest"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/gitlab"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

type files = providertest.Files

func (s *server) connect(url, token string) *gitlab.Forge {
	forge, err := gitlab.Open(url, token, forgetest.Project, forgetest.Number)
	require.NoError(s.t, err)
	forge.Wait = s.Wait
	return forge
}

func (s *server) bot() *gitlab.Forge { return s.connect(s.URL, forgetest.BotToken) }

func smallServer(t *testing.T) *server { return newServer(t, files{"a": "1\n"}, files{"a": "2\n"}) }

func TestForge(t *testing.T) {
	t.Parallel()
	providertest.TestForge(t, func(t *testing.T, base, head files) providertest.ForgeFixture {
		s := newServer(t, base, head)
		person := s.connect(s.URL+"/api/v4", forgetest.PersonToken)
		return providertest.ForgeFixture{
			URL: s.URL, Token: forgetest.BotToken, Push: s.push, PushTarget: s.PushTarget, Advance: s.Advance,
			React: s.react, ResolveOutdated: func() { s.resolveOutdated = true },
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

func TestSource(t *testing.T) {
	t.Parallel()
	providertest.TestSource(t, func(t *testing.T, before, after files) (provider.Source, string, string) {
		s := newServer(t, before, forgetest.Edits(before, after))
		return s.bot(), "main", s.Head()
	})
}

func TestADirectoryOfSeveralPagesAndASizeLimit(t *testing.T) {
	many := files{}
	for n := range 101 {
		many[fmt.Sprintf("big/%03d", n)] = "12345"
	}
	forge := newServer(t, many, nil).bot()
	for limit, want := range map[int][]byte{4: nil, 5: []byte("12345")} {
		content, err := forge.ReadFile(t.Context(), "", "big/100", limit)
		require.NoError(t, err)
		assert.Equal(t, code.Content{Presence: code.Present, Data: want}, content)
	}
}

func TestDiff(t *testing.T) {
	base, head := forgetest.EveryKindOfChange()
	head["logo.png"] = "\x89PNG\x00"
	s := newServer(t, base, head)
	got, err := s.bot().Diff(t.Context())
	require.NoError(t, err)
	forgetest.AssertSameDiff(t, s.Diff(), got)

	s.maxFiles = 2
	_, err = s.bot().Diff(t.Context())
	assert.ErrorIs(t, err, provider.ErrTruncated, "files are left out")

	s.maxFiles, s.maxPatchBytes = 1000, 10
	_, err = s.bot().Diff(t.Context())
	assert.ErrorIs(t, err, provider.ErrTruncated, "a patch is left out")
}

func TestALateDiff(t *testing.T) {
	s := smallServer(t)
	s.lateReads = 3
	pull, err := s.bot().PullRequest(t.Context())
	require.NoError(t, err)
	assert.Equal(t, s.Head(), pull.Head)

	s.lateReads = 1000
	_, err = s.bot().PullRequest(t.Context())
	assert.ErrorContains(t, err, "run again later")
}

func TestPositions(t *testing.T) {
	const text = "one\ntwo\nthree\nfour\n"
	s := newServer(t, files{"old": text}, files{"old": "", "new": "zero\n" + text})
	forge := s.bot()
	for _, tt := range []struct {
		why, head string
		anchor    thread.Anchor
		want      error
	}{
		{"a context line of a renamed file", s.Head(), thread.Anchor{OldPath: "old", Path: "new", OldLine: 1, NewLine: 2}, nil},
		{"a context line needs both numbers", s.Head(), thread.Anchor{OldPath: "old", Path: "new", NewLine: 2}, provider.ErrBadAnchor},
		{"a commit that was never the head", s.Base(), thread.Anchor{OldPath: "old", Path: "new", NewLine: 1}, provider.ErrBadAnchor},
	} {
		assert.ErrorIs(t, forge.Apply(t.Context(), thread.Write{Action: thread.Open, Head: tt.head, Anchor: tt.anchor, Body: "bug"}), tt.want, tt.why)
	}
}

func TestAnAnsweredSummaryIsStillAComment(t *testing.T) {
	s := smallServer(t)
	require.NoError(t, s.bot().Apply(t.Context(), thread.Write{Action: thread.PostComment, Body: "summary"}))
	answer := thread.Write{Action: thread.Reply, Thread: s.discussions[len(s.discussions)-1].ID, Body: "thanks"}
	require.NoError(t, s.connect(s.URL, forgetest.PersonToken).Apply(t.Context(), answer))
	discussion, err := s.bot().Discussion(t.Context())
	require.NoError(t, err)
	assert.Equal(t, thread.Discussion{Comments: []thread.Comment{
		{ID: "1", Ours: true, Author: thread.Account{Name: "bot"}, Body: "summary"},
		{ID: "2", Author: thread.Account{Name: "dev", CanWrite: true}, Body: "thanks"},
	}}, discussion)
}

func TestReadsGrowWithPages(t *testing.T) {
	s := smallServer(t)
	forge := s.bot()
	for range 250 {
		open := thread.Write{Action: thread.Open, Head: s.Head(), Anchor: thread.Anchor{Path: "a", OldPath: "a", NewLine: 1}, Body: "bug"}
		require.NoError(t, forge.Apply(t.Context(), open))
	}
	assert.Len(t, s.Requests, 1+250, "the versions, and the writes")
	s.Requests = nil
	discussion, err := forge.Discussion(t.Context())
	require.NoError(t, err)
	assert.Len(t, discussion.Threads, 250)
	assert.Len(t, s.Requests, 2+3, "the account, the merge request's address, and the pages")
}

func TestTheCallersClientStaysOnItsServer(t *testing.T) {
	s := smallServer(t)
	redirector := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, s.URL+r.URL.RequestURI(), http.StatusTemporaryRedirect)
	}))
	defer redirector.Close()
	client, err := sdk.NewClient(forgetest.BotToken, sdk.WithBaseURL(redirector.URL))
	require.NoError(t, err)
	forge, err := gitlab.New(client, forgetest.Project, forgetest.Number)
	require.NoError(t, err)

	_, err = forge.PullRequest(t.Context())
	assert.ErrorContains(t, err, "a redirect that is not followed")
	assert.Empty(t, s.Requests)

	_, _, err = client.Users.CurrentUser()
	assert.NoError(t, err, "the caller's own requests are left alone")
}
