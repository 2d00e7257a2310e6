package samefind

import (
	"context"
	"errors"
	"fmt"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// A differ is a Source that can also compare two commits, as local git can.
type differ interface {
	Diff(ctx context.Context, base, head string) ([]byte, error)
}

const noWholeDiff = "the forge does not give the whole diff: run in a clone that has the pull request's commits and their base"

// wholeDiff returns a pull request's diff from the forge or, failing that, from the
// Source: a huge diff may be withheld, or just time out. It returns nil if the forge
// withholds any and the Source does not have it.
func (t Tracker) wholeDiff(ctx context.Context, forge provider.Forge, pr thread.PullRequest) (*diff.Diff, error) {
	patch, err := forge.Diff(ctx)
	if local, ok := t.Source.(differ); ok && err != nil {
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

// withForge returns a Source that reads from local, which may be nil, and asks the
// forge for what that does not know, such as a commit that a shallow clone lacks.
func withForge(local provider.Source, forge provider.Forge) provider.Source {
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
		if large, ok := source.(largeSource); ok {
			content, err = large.ReadFile(ctx, rev, path, limit)
		} else {
			content, err = source.Read(ctx, rev, path)
		}
		if err != nil || content.Presence != code.Unknown {
			break
		}
	}
	return content, err
}
