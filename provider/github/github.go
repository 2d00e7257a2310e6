// Package github is a [provider.Forge] for GitHub and GitHub Enterprise.
package github

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/google/go-github/v93/github"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

// A Forge is one pull request on GitHub. It makes its writes one at a time, a
// second apart, as GitHub asks. It is safe for concurrent use.
type Forge struct {
	// Wait sleeps between writes, and before a read is sent again. A test can
	// replace it before the first use.
	Wait func(context.Context, time.Duration) error

	client      *github.Client
	owner, repo string
	number      int

	api        *forgeapi.Caller[*github.Response]
	files      forgeapi.Files
	mergeBases forgeapi.Memo[[2]string, string]
}

var _ provider.Forge = (*Forge)(nil)

// Open returns pull request number of the project "owner/name". The url is that
// of the site, such as "https://github.com", or of its REST API. It makes no request.
func Open(url, token, project string, number int) (*Forge, error) {
	server, badServer := forgeapi.ParseServer(url)
	token, badToken := forgeapi.ParseToken(token)
	if err := cmp.Or(badServer, badToken); err != nil {
		return nil, fmt.Errorf("github: %w", err)
	}
	api := apiURL(*server)
	client, err := github.NewClient(github.WithURLs(&api, &api), github.WithAuthToken(token), github.WithHTTPClient(forgeapi.NewHTTPClient()))
	if err != nil {
		return nil, fmt.Errorf("github: %w", err)
	}
	return New(client, project, number)
}

// apiURL finds the REST API: on a host of its own where GitHub runs the site,
// and under /api/v3 on an Enterprise Server.
func apiURL(server url.URL) string {
	host := strings.ToLower(server.Host)
	switch {
	case host == "github.com", strings.HasSuffix(host, ".ghe.com"), host == "api.github.com":
		server.Scheme, server.Host, server.Path = "https", "api."+strings.TrimPrefix(host, "api."), ""
	case !strings.HasSuffix(server.Path, "/api/v3"):
		server.Path += "/api/v3"
	}
	return server.String() + "/"
}

// New is like [Open], through a copy of the caller's client that follows no
// redirect to another server.
func New(client *github.Client, project string, number int) (*Forge, error) {
	owner, repo, badProject := forgeapi.SplitProject(project)
	if err := cmp.Or(badProject, forgeapi.CheckNumber(number)); err != nil {
		return nil, fmt.Errorf("github: %w", err)
	}
	if client == nil {
		return nil, errors.New("github: the client is nil")
	}
	web := client.Client()
	web.CheckRedirect = forgeapi.StayOnServer
	// The SDK would keep a second account of the rate limit beside ours.
	client, err := client.Clone(github.WithHTTPClient(web), github.WithDisableRateLimitCheck())
	if err != nil {
		return nil, fmt.Errorf("github: %w", err)
	}
	f := &Forge{Wait: forgeapi.Sleep, client: client, owner: owner, repo: repo, number: number}
	f.api = forgeapi.NewCaller(forgeapi.Options[*github.Response]{
		Forge:    "github",
		Spacing:  time.Second,
		Wait:     func(ctx context.Context, pause time.Duration) error { return f.Wait(ctx, pause) },
		Response: func(resp *github.Response) *http.Response { return cmp.Or(resp, new(github.Response)).Response },
		Explain:  explain,
	})
	f.files = forgeapi.Files{Commit: f.commit, Tree: f.tree, Blob: f.blob}
	return f, nil
}

// PullRequest implements [provider.Forge]. It offers every capability: only
// trying shows whether the token may resolve threads.
func (f *Forge) PullRequest(ctx context.Context) (thread.PullRequest, error) {
	pull, err := f.pull(ctx)
	if err != nil {
		return thread.PullRequest{}, err
	}
	base, err := f.mergeBase(ctx, pull)
	if err != nil {
		return thread.PullRequest{}, err
	}
	// The pull request's own base.sha stays behind until its next push.
	tip, err := f.commit(ctx, "heads/"+pull.GetBase().GetRef())
	if err != nil {
		return thread.PullRequest{}, err
	}
	return thread.PullRequest{
		ID:           forgeapi.PullRequestID(pull.GetHTMLURL()),
		Head:         pull.GetHead().GetSHA(),
		Base:         base,
		Target:       cmp.Or(tip, pull.GetBase().GetSHA()), // the branch may be gone
		Capabilities: thread.Capabilities{Resolve: true, Reply: true, FileThreads: true, Ranges: true},
	}, nil
}

func (f *Forge) pull(ctx context.Context) (*github.PullRequest, error) {
	const what = "read the pull request"
	pull, err := forgeapi.Read(ctx, f.api, what, func(ctx context.Context) (*github.PullRequest, *github.Response, error) {
		return f.client.PullRequests.Get(ctx, f.owner, f.repo, f.number)
	})
	if err == nil && pull.GetHead().GetSHA() == "" {
		return nil, f.api.Fail(what, forgeapi.ErrNotAForge)
	}
	return pull, err
}

func (f *Forge) mergeBase(ctx context.Context, pull *github.PullRequest) (string, error) {
	target, head := pull.GetBase().GetSHA(), pull.GetHead().GetSHA()
	return f.mergeBases.Get([2]string{target, head}, func() (string, error) {
		comparison, err := forgeapi.Read(ctx, f.api, "find the merge base", func(ctx context.Context) (*github.CommitsComparison, *github.Response, error) {
			return f.client.Repositories.CompareCommits(ctx, f.owner, f.repo, target, head, &github.ListOptions{PerPage: 1})
		})
		return comparison.GetMergeBaseCommit().GetSHA(), err
	})
}

// Diff implements [provider.Forge]. Past 300 files or 20,000 lines GitHub refuses
// a diff, which is then put together from the list of files, up to 3,000.
func (f *Forge) Diff(ctx context.Context) ([]byte, error) {
	diff, err := forgeapi.Read(ctx, f.api, "read the diff", func(ctx context.Context) (string, *github.Response, error) {
		return f.client.PullRequests.GetRaw(ctx, f.owner, f.repo, f.number, github.RawOptions{Type: github.Diff})
	})
	switch {
	case forgeapi.HasStatus(err, http.StatusNotAcceptable, http.StatusUnprocessableEntity):
		return f.diffByFile(ctx)
	case err != nil:
		return nil, err
	}
	return []byte(diff), nil
}

func (f *Forge) diffByFile(ctx context.Context) ([]byte, error) {
	const what, maxFiles = "list the changed files", 3000
	pull, err := f.pull(ctx)
	if err != nil {
		return nil, err
	}
	if pull.GetChangedFiles() > maxFiles {
		return nil, f.api.Fail(what, provider.ErrTruncated)
	}
	files, err := list(ctx, f, what, func(ctx context.Context, page github.ListOptions) ([]*github.CommitFile, *github.Response, error) {
		return f.client.PullRequests.ListFiles(ctx, f.owner, f.repo, f.number, &page)
	})
	switch {
	case forgeapi.HasStatus(err, http.StatusUnprocessableEntity), err == nil && (len(files) == 0 || len(files) != pull.GetChangedFiles()):
		return nil, f.api.Fail(what, provider.ErrTruncated)
	case err != nil:
		return nil, err
	}
	patches := make([]forgeapi.Patch, len(files))
	for i, file := range files {
		patches[i] = forgeapi.Patch{OldPath: cmp.Or(file.GetPreviousFilename(), file.GetFilename()), NewPath: file.GetFilename(), Hunks: file.GetPatch()}
		switch file.GetStatus() {
		case "added":
			patches[i].OldPath = ""
		case "removed":
			patches[i].NewPath = ""
		}
	}
	base, err := f.mergeBase(ctx, pull)
	if err != nil {
		return nil, err
	}
	return f.files.Diff(ctx, base, pull.GetHead().GetSHA(), patches)
}

// Commits implements [provider.Forge]. GitHub lists at most 250.
func (f *Forge) Commits(ctx context.Context) ([]thread.Commit, error) {
	listed, err := list(ctx, f, "list the commits", func(ctx context.Context, page github.ListOptions) ([]*github.RepositoryCommit, *github.Response, error) {
		return f.client.PullRequests.ListCommits(ctx, f.owner, f.repo, f.number, &page)
	})
	var commits []thread.Commit
	for _, c := range listed {
		commit := thread.Commit{ID: c.GetSHA()}
		for _, parent := range c.Parents {
			commit.Parents = append(commit.Parents, parent.GetSHA())
		}
		commits = append(commits, commit)
	}
	return commits, err
}
