package github

import (
	"context"
	"errors"
	"net/http"

	"github.com/google/go-github/v93/github"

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
		pull, err := f.pull(ctx)
		return pull.GetHead().GetSHA(), err
	}
	id, err := forgeapi.Read(ctx, f.api, "find a commit", func(ctx context.Context) (string, *github.Response, error) {
		return f.client.Repositories.GetCommitSHA1(ctx, f.owner, f.repo, rev, "")
	})
	if forgeapi.HasStatus(err, http.StatusNotFound, http.StatusUnprocessableEntity) {
		return "", nil
	}
	return id, err
}

func (f *Forge) tree(ctx context.Context, dir forgeapi.Object) ([]forgeapi.Object, error) {
	const what = "list a directory"
	tree, err := forgeapi.Read(ctx, f.api, what, func(ctx context.Context) (*github.Tree, *github.Response, error) {
		return f.client.Git.GetTree(ctx, f.owner, f.repo, dir.ID, false)
	})
	switch {
	case err != nil:
		return nil, err
	case tree.GetSHA() == "", tree.GetTruncated():
		return nil, f.api.Fail(what, errors.New("GitHub does not list all of it: read the files from a checkout"))
	}
	objects := make([]forgeapi.Object, len(tree.Entries))
	for i, entry := range tree.Entries {
		objects[i] = forgeapi.Object{Path: entry.GetPath(), ID: entry.GetSHA(), Mode: entry.GetMode(), Size: int64(entry.GetSize())}
	}
	return objects, nil
}

// blob needs no limit, since the tree has told the size.
func (f *Forge) blob(ctx context.Context, file forgeapi.Object, _ int) ([]byte, error) {
	data, err := forgeapi.Read(ctx, f.api, "read a file", func(ctx context.Context) ([]byte, *github.Response, error) {
		return f.client.Git.GetBlobRaw(ctx, f.owner, f.repo, file.ID)
	})
	if data == nil {
		data = []byte{} // nil would say that it is too large
	}
	return data, err
}
