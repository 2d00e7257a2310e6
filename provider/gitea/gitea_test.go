package gitea_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strconv"
	"testing"
	"time"

	sdk "code.gitea.io/sdk/gitea"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/internal/testkit/forgetest"
	"github.com/samefind/samefind/internal/testkit/giteatest"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/gitea"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

type files = providertest.Files

func connect(t *testing.T, pr *giteatest.PullRequest, url string) *gitea.Forge {
	forge, err := gitea.Open(url, pr.Token, pr.Project, pr.Number)
	require.NoError(t, err)
	return forge
}

func TestForgeOnARealServer(t *testing.T) {
	t.Parallel()
	providertest.TestForge(t, func(t *testing.T, base, head files) providertest.ForgeFixture {
		pr := giteatest.NewBy(t, giteatest.Guest, base, head)
		actAs := func(user string) func(thread.Write) error {
			forge, err := gitea.New(gitea.Client{URL: pr.URL, Options: []sdk.ClientOption{sdk.SetBasicAuth(user, giteatest.Password)}}, pr.Project, pr.Number)
			require.NoError(t, err)
			return func(w thread.Write) error {
				if w.Action == thread.Resolve || w.Action == thread.Reopen {
					pr.ResolveAs(user, w.Thread, w.Action == thread.Resolve)
					return nil
				}
				return forge.Apply(t.Context(), w)
			}
		}
		return providertest.ForgeFixture{
			URL: pr.URL, Token: pr.Token, Push: pr.Push,
			PushTarget: func(files files) string {
				pr.Git("switch", "main")
				defer pr.Git("switch", "topic")
				defer pr.Git("push", "origin", "main")
				return pr.Edit(files)
			},
			Connect: func(url string, wait func(context.Context, time.Duration) error) provider.Forge {
				forge := connect(t, pr, url)
				forge.Wait = wait
				return forge
			},
			Person: actAs("dev"), Stranger: actAs(giteatest.Guest),
			React: func(comment string, up bool) {
				id, err := strconv.ParseInt(comment, 10, 64)
				require.NoError(t, err)
				for _, user := range []string{"dev", "bot"} { // our own does not count
					_, _, err = pr.As(user).PostIssueCommentReaction("dev", pr.Name, id, map[bool]string{true: "+1", false: "-1"}[up])
					require.NoError(t, err)
				}
			},
		}
	})
}

func TestRepliesOnARealServer(t *testing.T) {
	t.Parallel()
	pr := giteatest.New(t, files{"a": "1\n"}, files{"a": "2\n"})
	forge := connect(t, pr, pr.URL)
	open := func(as *gitea.Forge) {
		require.NoError(t, as.Apply(t.Context(), thread.Write{Action: thread.Open, Head: pr.Git("rev-parse", "HEAD"), Anchor: thread.Anchor{Path: "a", NewLine: 1}, Body: "text"}))
	}
	threads := func() []thread.Thread {
		discussion, err := forge.Discussion(t.Context())
		require.NoError(t, err)
		return discussion.Threads
	}
	open(forge)
	pr.Push(files{"a": "3\n"})
	dev, err := gitea.New(gitea.Client{URL: pr.URL, Options: []sdk.ClientOption{sdk.SetBasicAuth("dev", giteatest.Password)}}, pr.Project, pr.Number)
	require.NoError(t, err)
	open(dev)
	require.Len(t, threads(), 2, "other code has that line's number now")

	open(forge)
	open(forge)
	pr.Reply("dev", threads()[2].ID, "an answer")
	assert.Equal(t, "an answer", threads()[2].Comments[1].Body)
	open(dev)
	assert.Len(t, threads(), 5, "it could answer either of two")
}

// Gitea lists an organisation's readers among the assignees, as if they could write.
func TestWriteAccessInAnOrganisation(t *testing.T) {
	t.Parallel()
	pr := giteatest.New(t, files{"a": "1\n"}, files{"a": "2\n"})
	for _, user := range []string{"dev", giteatest.Guest} {
		_, _, err := pr.As(user).CreateIssueComment("dev", pr.Name, int64(pr.Number), sdk.CreateIssueCommentOption{Body: "a word"})
		require.NoError(t, err)
	}
	org := "org-" + pr.Name
	_, _, err := pr.Dev.CreateOrg(sdk.CreateOrgOption{Name: org})
	require.NoError(t, err)
	_, _, err = pr.Dev.TransferRepo("dev", pr.Name, sdk.TransferRepoOption{NewOwner: org})
	require.NoError(t, err)
	join := func(mode sdk.AccessMode, users ...string) {
		team, _, err := pr.Dev.CreateTeam(org, sdk.CreateTeamOption{
			Name: string(mode), Permission: mode, IncludesAllRepositories: true, UnitsMap: map[string]string{"repo.code": string(mode), "repo.pulls": string(mode)},
		})
		require.NoError(t, err)
		for _, user := range users {
			_, err = pr.Dev.AddTeamMember(team.ID, user)
			require.NoError(t, err)
		}
	}
	canWrite := func() [2]bool {
		forge, err := gitea.Open(pr.URL, pr.Token, org+"/"+pr.Name, pr.Number)
		require.NoError(t, err)
		discussion, err := forge.Discussion(t.Context())
		require.NoError(t, err)
		return [2]bool{discussion.Comments[0].Author.CanWrite, discussion.Comments[1].Author.CanWrite}
	}
	assert.Equal(t, [2]bool{true, false}, canWrite(), "no team only reads")
	join(sdk.AccessModeRead, giteatest.Guest)
	assert.Equal(t, [2]bool{false, false}, canWrite(), "the token cannot tell them apart")
	_, err = pr.Dev.AddCollaborator(org, pr.Name, "bot", sdk.AddCollaboratorOption{Permission: new(sdk.AccessModeAdmin)})
	require.NoError(t, err)
	assert.Equal(t, [2]bool{true, false}, canWrite(), "an administrator's can")
	join(sdk.AccessModeWrite, giteatest.Guest, "bot")
	token, _, err := pr.As("bot").CreateAccessToken(sdk.CreateAccessTokenOption{Name: org, Scopes: []sdk.AccessTokenScope{"read:repository", "read:issue", "read:user", "read:organization"}})
	require.NoError(t, err)
	pr.Token = token.Token
	assert.Equal(t, [2]bool{true, true}, canWrite(), "a token that may read the organisation sees its own team")
}

func TestSourceOnARealServer(t *testing.T) {
	t.Parallel()
	providertest.TestSource(t, func(t *testing.T, before, after files) (provider.Source, string, string) {
		pr := giteatest.New(t, before, forgetest.Edits(before, after))
		return connect(t, pr, pr.URL), "main", pr.Git("rev-parse", "HEAD")
	})
}

func TestADirectoryOfSeveralPages(t *testing.T) {
	t.Parallel()
	many := files{}
	for n := range 1001 {
		many[fmt.Sprintf("big/%04d", n)] = "same\n"
	}
	pr := giteatest.New(t, many, files{"a": "1\n"})
	content, err := connect(t, pr, pr.URL).Read(t.Context(), "", "big/1000")
	require.NoError(t, err)
	assert.Equal(t, code.Present, content.Presence)
}

func TestPendingReviews(t *testing.T) {
	t.Parallel()
	pr := giteatest.New(t, files{"a": "1\n"}, files{"a": "2\n"})
	bot, err := sdk.NewClient(pr.URL, sdk.SetToken(pr.Token))
	require.NoError(t, err)
	draft := func(author *sdk.Client, body string) {
		_, _, err := author.CreatePullReview("dev", pr.Name, int64(pr.Number), sdk.CreatePullReviewOptions{
			State: sdk.ReviewStatePending, Body: body, Comments: []sdk.CreatePullReviewComment{{Path: "a", NewLineNum: 1, Body: body}},
		})
		require.NoError(t, err)
	}
	open := thread.Write{Action: thread.Open, Head: pr.Git("rev-parse", "HEAD"), Anchor: thread.Anchor{Path: "a", OldPath: "a", NewLine: 1}, Body: "bug <!-- samefind -->"}
	threads := func() int {
		discussion, err := connect(t, pr, pr.URL).Discussion(t.Context())
		require.NoError(t, err)
		assert.Empty(t, discussion.Reviews)
		return len(discussion.Threads)
	}

	draft(pr.Dev, "somebody else's draft")
	draft(bot, open.Body)
	assert.Zero(t, threads(), "drafts are left out")
	require.NoError(t, connect(t, pr, pr.URL).Apply(t.Context(), open))
	assert.Equal(t, 1, threads(), "what a broken write left is not published as a duplicate")

	draft(bot, "typed by a person who lent the token")
	assert.ErrorContains(t, connect(t, pr, pr.URL).Apply(t.Context(), open), "submit or discard it")
	assert.Equal(t, 1, threads(), "a person's draft is neither published nor lost")
}

// stub answers as a server of any version would, for the pull request acme/shop#1.
func stub(t *testing.T, routes map[string]http.HandlerFunc) *gitea.Forge {
	mux := http.NewServeMux()
	for pattern, handler := range routes {
		mux.Handle("/git/api/v1"+pattern, handler)
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	forge, err := gitea.Open(server.URL+"/git/", "made-up-token\n", "acme/shop", 1)
	require.NoError(t, err)
	forge.Wait = func(context.Context, time.Duration) error { return nil }
	return forge
}

func TestARefusedDiff(t *testing.T) {
	refuse := func(w http.ResponseWriter, _ *http.Request) { http.Error(w, "too large", http.StatusNotAcceptable) }
	_, err := stub(t, map[string]http.HandlerFunc{"/repos/acme/shop/pulls/1.diff": refuse}).Diff(t.Context())
	assert.ErrorIs(t, err, provider.ErrTruncated)
}

// answers gives each body in turn, and the last one from then on.
func answers(bodies ...string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("X-Total-Count", "5")
		fmt.Fprint(w, bodies[0])
		if len(bodies) > 1 {
			bodies = bodies[1:]
		}
	}
}

func TestVersionsAndALateDiff(t *testing.T) {
	for version, resolves := range map[string]bool{
		"1.25.5": false, "1.26.0": true, "1.27.0+dev-12-gabc": true, "2.0.0": true, "15.0.0+gitea-1.22.0": false, "development": false,
	} {
		pull, err := stub(t, map[string]http.HandlerFunc{
			"/version": answers(fmt.Sprintf(`{"version":%q}`, version)),
			"/repos/acme/shop/pulls/1": answers(
				`{"state":"open","head":{"sha":"new"},"base":{},"merge_base":"stale"}`,
				`{"state":"open","head":{"sha":"new"},"base":{},"merge_base":"fresh"}`),
			"/repos/acme/shop/git/commits/": answers(`{"sha":"old"}`, `{"sha":"new"}`),
		}).PullRequest(t.Context())
		require.NoError(t, err)
		assert.Equal(t, resolves, pull.Capabilities.Resolve, version)
		assert.Equal(t, "fresh", pull.Base, "it waits for the server to take in the push")
	}
}

func TestResolvingWhereTheServerCan(t *testing.T) {
	var called []string
	forge := stub(t, map[string]http.HandlerFunc{"/repos/acme/shop/pulls/comments/7/{verb}": func(_ http.ResponseWriter, r *http.Request) {
		called = append(called, r.Method+" "+r.PathValue("verb"))
	}})
	require.NoError(t, forge.Apply(t.Context(), thread.Write{Action: thread.Resolve, Thread: "7"}))
	require.NoError(t, forge.Apply(t.Context(), thread.Write{Action: thread.Reopen, Thread: "7"}))
	assert.Equal(t, []string{"POST resolve", "POST unresolve"}, called)
}

func TestAPageOfHiddenDraftsIsNotTheEnd(t *testing.T) {
	discussion, err := stub(t, map[string]http.HandlerFunc{
		"/user":                              answers(`{"id":1}`),
		"/repos/acme/shop/issues/1/comments": answers(`[]`),
		"/repos/acme/shop/pulls/1/reviews":   answers(`[{"id":1,"body":"a"},{"id":2,"body":"b"}]`, `[]`, `[{"id":5,"body":"c"}]`),
	}).Discussion(t.Context())
	require.NoError(t, err)
	assert.Len(t, discussion.Reviews, 3)
}
