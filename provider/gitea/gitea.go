// Package gitea is a [provider.Forge] for Gitea and Forgejo.
package gitea

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"code.gitea.io/sdk/gitea"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

// A Forge is one pull request on Gitea or Forgejo. It is safe for concurrent use.
type Forge struct {
	// Wait sleeps before a request is sent again. A test can replace it before
	// the first use.
	Wait func(context.Context, time.Duration) error

	server      string
	options     []gitea.ClientOption
	owner, repo string
	number      int64

	api     *forgeapi.Caller[*gitea.Response]
	files   forgeapi.Files
	account forgeapi.Memo[struct{}, account]
	version forgeapi.Memo[struct{}, string]
	// noDraft is true while our account is known to have no pending review.
	noDraft atomic.Bool
}

var _ provider.Forge = (*Forge)(nil)

// Open returns pull request number of the project "owner/name" on the server at
// url, such as "https://codeberg.org". It makes no request.
func Open(url, token, project string, number int) (*Forge, error) {
	token, err := forgeapi.ParseToken(token)
	if err != nil {
		return nil, fmt.Errorf("gitea: %w", err)
	}
	return New(Client{URL: url, Options: []gitea.ClientOption{gitea.SetToken(token)}}, project, number)
}

// A Client says how to reach a server. It stands in for the SDK's own client,
// which holds one context for all its calls.
type Client struct {
	URL string
	// HTTP sends the requests, and follows no redirect to another server. Nil is
	// a client with a timeout.
	HTTP *http.Client
	// Options authenticate, as with [gitea.SetToken].
	Options []gitea.ClientOption
}

// New is like [Open], through the caller's client.
func New(client Client, project string, number int) (*Forge, error) {
	server, badServer := forgeapi.ParseServer(client.URL)
	owner, repo, badProject := forgeapi.SplitProject(project)
	if err := cmp.Or(badServer, badProject, forgeapi.CheckNumber(number)); err != nil {
		return nil, fmt.Errorf("gitea: %w", err)
	}
	web := *cmp.Or(client.HTTP, forgeapi.NewHTTPClient())
	web.CheckRedirect = forgeapi.StayOnServer
	if web.Transport == nil {
		web.Transport = http.DefaultTransport
	}
	web.Transport = asciiJSON{web.Transport}
	f := &Forge{
		Wait:   forgeapi.Sleep,
		server: strings.TrimSuffix(server.String(), "/api/v1"),
		// With no version, the SDK does not ask for it before each call.
		options: slices.Concat([]gitea.ClientOption{gitea.SetGiteaVersion("")}, client.Options, []gitea.ClientOption{gitea.SetHTTPClient(&web)}),
		owner:   owner, repo: repo, number: int64(number),
	}
	f.api = forgeapi.NewCaller(forgeapi.Options[*gitea.Response]{
		Forge: "gitea",
		Wait:  func(ctx context.Context, pause time.Duration) error { return f.Wait(ctx, pause) },
		Response: func(resp *gitea.Response) *http.Response {
			return cmp.Or(resp, new(gitea.Response)).Response
		},
	})
	f.files = forgeapi.Files{Commit: f.commit, Tree: f.tree, Blob: f.blob}
	return f, nil
}

// PullRequest implements [provider.Forge]. Threads can be resolved from Gitea
// 1.26 on. There are no replies, and no threads on a whole file.
func (f *Forge) PullRequest(ctx context.Context) (thread.PullRequest, error) {
	const what = "read the pull request"
	var pull *gitea.PullRequest
	err := f.api.Await(ctx, what, func() (ready bool, err error) {
		pull, err = read(ctx, f, what, func(c *gitea.Client) (*gitea.PullRequest, *gitea.Response, error) {
			return c.GetPullRequest(f.owner, f.repo, f.number)
		})
		if err != nil {
			return false, err
		}
		if pull.Head == nil || pull.Base == nil {
			return false, f.api.Fail(what, forgeapi.ErrNotAForge)
		}
		// The head is the branch's, but the diff is that of a ref that trails it.
		diffed, err := f.commit(ctx, fmt.Sprintf("refs/pull/%d/head", f.number))
		return diffed == pull.Head.Sha || pull.State != gitea.StateOpen, err
	})
	if err != nil {
		return thread.PullRequest{}, err
	}
	version, err := f.version.Get(struct{}{}, func() (string, error) {
		return read(ctx, f, "read the server's version", (*gitea.Client).ServerVersion)
	})
	if err != nil {
		return thread.PullRequest{}, err
	}
	return thread.PullRequest{
		ID:           forgeapi.PullRequestID(pull.HTMLURL),
		Head:         pull.Head.Sha,
		Base:         pull.MergeBase,
		Target:       cmp.Or(pull.Base.Sha, pull.MergeBase),
		Capabilities: thread.Capabilities{Resolve: canResolve(version)},
	}, nil
}

// canResolve reads a version such as "1.26.0", or Forgejo's "15.0.0+gitea-1.22.0".
func canResolve(version string) bool {
	if _, compatible, ok := strings.Cut(version, "+gitea-"); ok {
		version = compatible
	}
	var major, minor int
	_, err := fmt.Sscanf(strings.TrimPrefix(version, "v"), "%d.%d", &major, &minor)
	return err == nil && (major > 1 || major == 1 && minor >= 26)
}

// Diff implements [provider.Forge]. Gitea gives all of it, at any size.
func (f *Forge) Diff(ctx context.Context) ([]byte, error) {
	diff, err := read(ctx, f, "read the diff", func(c *gitea.Client) ([]byte, *gitea.Response, error) {
		return c.GetPullRequestDiff(f.owner, f.repo, f.number, gitea.PullRequestDiffOptions{})
	})
	// Gitea sets no limit, but what stands in front of it may.
	if forgeapi.HasStatus(err, http.StatusNotAcceptable, http.StatusRequestEntityTooLarge, http.StatusUnprocessableEntity) {
		return nil, fmt.Errorf("%w: %w", provider.ErrTruncated, err)
	}
	return diff, err
}

// Commits implements [provider.Forge].
func (f *Forge) Commits(ctx context.Context) ([]thread.Commit, error) {
	listed, err := list(ctx, f, "list the commits", func(c *gitea.Client, page gitea.ListOptions) ([]*gitea.Commit, *gitea.Response, error) {
		return c.ListPullRequestCommits(f.owner, f.repo, f.number, gitea.ListPullRequestCommitsOptions{ListOptions: page})
	})
	var commits []thread.Commit
	for _, c := range listed {
		commit := thread.Commit{ID: cmp.Or(c.CommitMeta, new(gitea.CommitMeta)).SHA}
		for _, parent := range c.Parents {
			commit.Parents = append(commit.Parents, parent.SHA)
		}
		commits = append(commits, commit)
	}
	return commits, err
}

var states = forgeapi.States{thread.Passed: "success", thread.Failed: "failure", thread.Errored: "error"}

// Checks implements [provider.Forge].
func (f *Forge) Checks(ctx context.Context, head string) ([]thread.Check, error) {
	statuses, err := list(ctx, f, "list the statuses", func(c *gitea.Client, page gitea.ListOptions) ([]*gitea.Status, *gitea.Response, error) {
		return c.ListStatuses(f.owner, f.repo, head, gitea.ListStatusesOption{ListOptions: page})
	})
	var checks []thread.Check
	for _, status := range forgeapi.NewestFirst(statuses, func(s *gitea.Status) int64 { return s.ID }) {
		checks = append(checks, states.Check(status.Context, string(status.State), status.Description))
	}
	return forgeapi.FirstOfEachName(checks), err
}
