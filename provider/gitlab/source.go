package gitlab

import (
	"context"
	"net/http"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/provider/internal/forgeapi"
)

// Read implements [provider.Source]. The empty revision is the merge request's head.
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
		request, err := f.PullRequest(ctx)
		return request.Head, err
	}
	commit, err := forgeapi.Read(ctx, f.api, "find a commit", func(ctx context.Context) (*gitlab.Commit, *gitlab.Response, error) {
		return f.client.Commits.GetCommit(f.project, rev, &gitlab.GetCommitOptions{Stats: new(false)}, once(ctx)...)
	})
	switch {
	case forgeapi.HasStatus(err, http.StatusNotFound):
		return "", nil
	case commit == nil:
		return "", err
	}
	return commit.ID, nil
}

func (f *Forge) tree(ctx context.Context, dir forgeapi.Object) ([]forgeapi.Object, error) {
	query := &gitlab.ListTreeOptions{Ref: &dir.Commit, Path: &dir.Path, ListOptions: gitlab.ListOptions{Pagination: "keyset"}}
	nodes, err := list(ctx, f, "list a directory", func(options ...gitlab.RequestOptionFunc) ([]*gitlab.TreeNode, *gitlab.Response, error) {
		return f.client.Repositories.ListTree(f.project, query, options...)
	})
	objects := make([]forgeapi.Object, len(nodes))
	for i, node := range nodes {
		objects[i] = forgeapi.Object{Path: node.Name, ID: node.ID, Mode: node.Mode}
	}
	return objects, err
}

func (f *Forge) blob(ctx context.Context, file forgeapi.Object, limit int) ([]byte, error) {
	return forgeapi.Read(ctx, f.api, "read a file", func(ctx context.Context) ([]byte, *gitlab.Response, error) {
		body, resp, err := f.client.RepositoryFiles.GetRawFileReader(f.project, file.Path, &gitlab.GetRawFileOptions{Ref: &file.Commit}, once(ctx)...)
		if err != nil {
			return nil, resp, err
		}
		data, err := forgeapi.ReadBlob(body, limit)
		return data, resp, err
	})
}
