package snapshot

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// WholeDiff returns a pull request's diff from the forge or, failing that, from the
// Source: a huge diff may be withheld, or just time out. It returns nil if the forge
// withholds any and the Source does not have it.
func (r Reader) WholeDiff(ctx context.Context, forge provider.Forge, pr thread.PullRequest) (*diff.Diff, error) {
	patch, err := forge.Diff(ctx)
	if local, ok := r.Source.(provider.DiffSource); ok && err != nil {
		if own, lacking := local.Diff(ctx, pr.Base, pr.Head); lacking == nil {
			patch, err = own, nil
		}
	}
	if errors.Is(err, provider.ErrTruncated) {
		return nil, ctx.Err()
	}
	if err != nil {
		return nil, err
	}
	d, err := diff.Parse(patch)
	if err != nil {
		return nil, fmt.Errorf("the pull request's diff: %w", err)
	}
	return d, nil
}

// WithForge returns a Source that reads from local, which may be nil, and asks the
// forge for what that does not know, such as a commit that a shallow clone lacks.
func WithForge(local provider.Source, forge provider.Forge) provider.Source {
	if local == nil {
		return forge
	}
	return localFirst{Source: forge, local: local}
}

// localFirst leaves Changed to the forge: a clone that lacks the earlier commit
// would name every file.
type localFirst struct {
	provider.Source
	local provider.Source
}

func (s localFirst) Read(ctx context.Context, rev, path string) (code.Content, error) {
	return s.ReadFile(ctx, rev, path, code.MaxFileBytes)
}

func (s localFirst) ReadFile(ctx context.Context, rev, path string, limit int) (content code.Content, err error) {
	for _, source := range []provider.Source{s.local, s.Source} {
		if content, err = readLarge(ctx, source, rev, path, limit); err != nil || content.Presence != code.Unknown {
			break
		}
	}
	return content, err
}

// Narrow keeps the files of a diff that changed in a range. It keeps deleted files
// too, of which a Source does not say when they went.
func Narrow(ctx context.Context, source provider.Source, d *diff.Diff, r thread.Range) (*diff.Diff, error) {
	paths, err := source.Changed(ctx, r.From, r.To)
	if err != nil {
		return nil, err
	}
	changed := map[*diff.File]bool{}
	for _, path := range paths {
		changed[d.File(intake.CleanPath(path), finding.NewSide)] = true
	}
	return diff.New(slices.DeleteFunc(slices.Clone(d.Files), func(f *diff.File) bool { return f.NewPath != "" && !changed[f] })...)
}
