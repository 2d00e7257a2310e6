package git

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"unicode"
)

// Resolve returns the ID of the commit that a revision names or, if it names a
// tree, of that tree. The empty revision is HEAD. If the repository has no such
// revision, the error wraps [ErrUnknownRevision].
func (r *Repo) Resolve(ctx context.Context, rev string) (string, error) {
	id, err := r.objectID(ctx, rev)
	if err == nil && id == "" {
		err = fmt.Errorf("%w %q in %s: check its spelling, or fetch it", ErrUnknownRevision, cmp.Or(rev, "HEAD"), r.dir)
	}
	return id, err
}

// objectID is Resolve, with "" for a revision that the repository lacks. A name
// is looked up each time, since a branch may move.
func (r *Repo) objectID(ctx context.Context, rev string) (string, error) {
	if r.directories.get(rev) != nil {
		return rev, nil
	}
	found, err := r.peel(ctx, rev, "commit")
	if err == nil && found.id == "" {
		found, err = r.peel(ctx, rev, "tree")
	}
	return found.id, err
}

// peel returns the object of the given kind that a revision leads to, if any.
func (r *Repo) peel(ctx context.Context, rev, kind string) (object, error) {
	// No ref holds these. A colon would name a path or search the log.
	if strings.Contains(rev, ":") || strings.ContainsFunc(rev, unicode.IsControl) {
		return object{}, nil
	}
	found, err := r.objects.read(ctx, cmp.Or(rev, "HEAD")+"^{"+kind+"}", 0)
	if exitedWith(err, 128) && strings.Contains(rev, "@{") {
		return object{}, nil // git dies on an upstream or reflog entry that it lacks
	}
	return found, err
}
