// Package gitlab is a [provider.Forge] for GitLab's merge requests.
package gitlab

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"sync"
	"time"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/internal/forgeapi"
	"github.com/samefind/samefind/thread"
)

// A Forge is one merge request on GitLab. It makes its writes one at a time. It
// is safe for concurrent use.
type Forge struct {
	// Wait sleeps after a rate limit, and before a read is sent again. A test can
	// replace it before the first use.
	Wait func(context.Context, time.Duration) error

	client  *gitlab.Client
	project string
	number  int64

	api      *forgeapi.Caller[*gitlab.Response]
	files    forgeapi.Files
	account  forgeapi.Memo[struct{}, int64]
	webURL   forgeapi.Memo[struct{}, string]
	versions forgeapi.Memo[string, *gitlab.MergeRequestDiffVersion] // by head
	diffs    forgeapi.Memo[string, *diff.Diff]                      // by head
}

var _ provider.Forge = (*Forge)(nil)

// Open returns merge request number of a project, given by its path or ID, on the
// server at url, such as "https://gitlab.com". It makes no request.
func Open(url, token, project string, number int) (*Forge, error) {
	server, badServer := forgeapi.ParseServer(url)
	token, badToken := forgeapi.ParseToken(token)
	if err := cmp.Or(badServer, badToken); err != nil {
		return nil, fmt.Errorf("gitlab: %w", err)
	}
	client, err := gitlab.NewClient(token, gitlab.WithBaseURL(server.String()), gitlab.WithHTTPClient(forgeapi.NewHTTPClient()))
	if err != nil {
		return nil, fmt.Errorf("gitlab: %w", err)
	}
	return New(client, project, number)
}

// New is like [Open], through the caller's client, whose own retries it does not use.
//
// The SDK would send the token after a redirect to any server, and its client
// cannot be copied. So New gives the client's HTTP client a redirect policy, if
// it has none, that holds back this package's requests and no others.
func New(client *gitlab.Client, project string, number int) (*Forge, error) {
	switch err := forgeapi.CheckNumber(number); {
	case err != nil:
		return nil, fmt.Errorf("gitlab: %w", err)
	case project == "":
		return nil, errors.New("gitlab: no project: give its path, as GROUP/NAME, or its ID")
	case client == nil:
		return nil, errors.New("gitlab: the client is nil")
	}
	guardRedirects(client.HTTPClient())
	f := &Forge{Wait: forgeapi.Sleep, client: client, project: project, number: int64(number)}
	f.api = forgeapi.NewCaller(forgeapi.Options[*gitlab.Response]{
		Forge:    "gitlab",
		Wait:     func(ctx context.Context, pause time.Duration) error { return f.Wait(ctx, pause) },
		Response: func(resp *gitlab.Response) *http.Response { return cmp.Or(resp, new(gitlab.Response)).Response },
		Explain:  explain,
	})
	f.files = forgeapi.Files{Commit: f.commit, Tree: f.tree, Blob: f.blob}
	return f, nil
}

// guarding lets workers call New at once with one client.
var guarding sync.Mutex

func guardRedirects(web *http.Client) {
	guarding.Lock()
	defer guarding.Unlock()
	if web.CheckRedirect == nil {
		web.CheckRedirect = forgeapi.StayOnServer
	}
}

// PullRequest implements [provider.Forge].
func (f *Forge) PullRequest(ctx context.Context) (thread.PullRequest, error) {
	request, err := f.mergeRequest(ctx)
	if err != nil {
		return thread.PullRequest{}, err
	}
	// The diff's own start_sha stays behind until the next push to the merge request.
	tip, err := f.commit(ctx, "refs/heads/"+request.TargetBranch)
	if err != nil {
		return thread.PullRequest{}, err
	}
	return thread.PullRequest{
		ID:           forgeapi.PullRequestID(request.WebURL),
		Head:         request.DiffRefs.HeadSha,
		Base:         request.DiffRefs.BaseSha,
		Target:       cmp.Or(tip, request.DiffRefs.StartSha), // the branch may be gone
		Capabilities: thread.Capabilities{Resolve: true, Reply: true, FileThreads: true, Ranges: true, CountedSuggestions: true},
	}, nil
}

// mergeRequest returns the merge request once its diff is that of its head.
func (f *Forge) mergeRequest(ctx context.Context) (*gitlab.MergeRequest, error) {
	const what = "read the merge request"
	var request *gitlab.MergeRequest
	err := f.api.Await(ctx, what, func() (ready bool, err error) {
		request, err = forgeapi.Read(ctx, f.api, what, func(ctx context.Context) (*gitlab.MergeRequest, *gitlab.Response, error) {
			return f.client.MergeRequests.GetMergeRequest(f.project, f.number, nil, once(ctx)...)
		})
		if err != nil {
			return false, err
		}
		if request == nil || request.WebURL == "" {
			return false, f.api.Fail(what, forgeapi.ErrNotAForge)
		}
		return request.SHA != "" && request.DiffRefs.HeadSha == request.SHA, nil
	})
	return request, err
}

// Diff implements [provider.Forge].
func (f *Forge) Diff(ctx context.Context) ([]byte, error) {
	const what = "read the diff"
	const diffsPerPage = 30 // GitLab 17.9 answers 500 to more
	request, err := f.mergeRequest(ctx)
	if err != nil {
		return nil, err
	}
	// Past GitLab's limits, the count reads like "1000+".
	count, err := strconv.Atoi(cmp.Or(request.ChangesCount, "0"))
	if err != nil {
		return nil, f.api.Fail(what, provider.ErrTruncated)
	}
	files, err := list(ctx, f, what, func(options ...gitlab.RequestOptionFunc) ([]*gitlab.MergeRequestDiff, *gitlab.Response, error) {
		return f.client.MergeRequests.ListMergeRequestDiffs(f.project, f.number, nil, append(options, pageSize(diffsPerPage))...)
	})
	if err != nil {
		return nil, err
	}
	if len(files) < count {
		return nil, f.api.Fail(what, provider.ErrTruncated)
	}
	patches := make([]forgeapi.Patch, len(files))
	for i, file := range files {
		patches[i] = forgeapi.Patch{OldPath: file.OldPath, NewPath: file.NewPath, Hunks: file.Diff}
		switch {
		case file.NewFile:
			patches[i].OldPath = ""
		case file.DeletedFile:
			patches[i].NewPath = ""
		}
	}
	return f.files.Diff(ctx, request.DiffRefs.BaseSha, request.DiffRefs.HeadSha, patches)
}

// Commits implements [provider.Forge].
func (f *Forge) Commits(ctx context.Context) ([]thread.Commit, error) {
	request, err := f.mergeRequest(ctx)
	if err != nil {
		return nil, err
	}
	// A merge request's own list of commits can come without their parents.
	span := &gitlab.ListCommitsOptions{RefName: new(request.DiffRefs.BaseSha + ".." + request.DiffRefs.HeadSha)}
	listed, err := list(ctx, f, "list the commits", func(options ...gitlab.RequestOptionFunc) ([]*gitlab.Commit, *gitlab.Response, error) {
		return f.client.Commits.ListCommits(f.project, span, options...)
	})
	var commits []thread.Commit
	for _, commit := range listed {
		commits = append(commits, thread.Commit{ID: commit.ID, Parents: commit.ParentIDs})
	}
	return commits, err
}
