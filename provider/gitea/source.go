package gitea

import (
	"context"
	"net/http"

	"code.gitea.io/sdk/gitea"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/provider/internal/forgeapi"
)

// Read implements [provider.Source]. The empty revision is the pull request's head.
func (f *Forge) Read(ctx context.Context, rev, path string) (code.Content, error) {
	return f.ReadFile(ctx, rev, path, code.MaxFileBytes)
}

// ReadFile is Read with a size limit of the caller's own.
func (f *Forge) ReadFile(ctx context.Context, rev, path string, limit int) (code.Content, error) {
	return f.files.Read(ctx, rev, path, limit)
}

// Changed implements [provider.Source].
func (f *Forge) Changed(ctx context.Context, from, to string) ([]string, error) {
	return f.files.Changed(ctx, from, to)
}

func (f *Forge) commit(ctx context.Context, rev string) (string, error) {
	if rev == "" {
		pull, err := f.PullRequest(ctx)
		return pull.Head, err
	}
	commit, err := read(ctx, f, "find a commit", func(c *gitea.Client) (*gitea.Commit, *gitea.Response, error) {
		return c.GetSingleCommit(f.owner, f.repo, rev)
	})
	switch {
	case forgeapi.HasStatus(err, http.StatusNotFound, http.StatusUnprocessableEntity):
		return "", nil
	case commit == nil || commit.CommitMeta == nil:
		return "", err
	}
	return commit.SHA, nil
}

func (f *Forge) tree(ctx context.Context, dir forgeapi.Object) ([]forgeapi.Object, error) {
	const what = "list a directory"
	var objects []forgeapi.Object
	for page := 1; page <= forgeapi.MaxPages; page++ {
		tree, err := read(ctx, f, what, func(c *gitea.Client) (*gitea.GitTreeResponse, *gitea.Response, error) {
			return c.GetTrees(f.owner, f.repo, gitea.ListTreeOptions{Ref: dir.ID, ListOptions: gitea.ListOptions{Page: page}})
		})
		if err != nil {
			return nil, err
		}
		for _, entry := range tree.Entries {
			objects = append(objects, forgeapi.Object{Path: entry.Path, ID: entry.SHA, Mode: entry.Mode, Size: entry.Size})
		}
		if len(objects) >= tree.TotalCount {
			return objects, nil
		}
	}
	return nil, f.api.Fail(what, forgeapi.ErrEndless)
}

// blob must be given a commit's ID: for a name that it does not know, Gitea
// answers from the default branch.
func (f *Forge) blob(ctx context.Context, file forgeapi.Object, limit int) ([]byte, error) {
	return read(ctx, f, "read a file", func(c *gitea.Client) ([]byte, *gitea.Response, error) {
		body, resp, err := c.GetFileReader(f.owner, f.repo, file.Commit, file.Path)
		if err != nil {
			return nil, resp, err
		}
		data, err := forgeapi.ReadBlob(body, limit)
		return data, resp, err
	})
}
