package samefind

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// Pending is what a bot needs to know before it reviews a pull request.
type Pending struct {
	PullRequest thread.PullRequest
	// Range holds the commits that have not been reviewed.
	Range thread.Range
	// Diff is the pull request's diff of the files that those commits changed. A run
	// that covers only [diff.Diff.Coverage] of it leaves other findings open. It
	// has no files if there is nothing to review, and is nil if it cannot be had whole.
	Diff *diff.Diff
	// History holds the open findings, to show to a model.
	History evolution.History
}

// SinceLastReview returns what a publisher has yet to review on a pull request. It
// writes nothing.
func (t Tracker) SinceLastReview(ctx context.Context, forge provider.Forge, publisher string) (Pending, error) {
	pr, err := forge.PullRequest(ctx)
	if err != nil {
		return Pending{}, err
	}
	discussion, err := forge.Discussion(ctx)
	if err != nil {
		return Pending{}, err
	}
	state, err := thread.Read(discussion, publisher)
	if err != nil {
		return Pending{}, err
	}
	commits, err := forge.Commits(ctx)
	if err != nil {
		return Pending{}, err
	}
	d, err := t.wholeDiff(ctx, forge, pr)
	if err != nil {
		return Pending{}, err
	}
	pending := Pending{PullRequest: pr, Range: state.Since(pr, commits, d), Diff: d, History: state.History}
	switch {
	case d == nil:
	case pending.Range.Extent == thread.Nothing:
		pending.Diff, err = diff.New()
	case pending.Range.Extent == thread.Incremental:
		pending.Diff, err = narrow(ctx, forge, d, pending.Range)
	}
	return pending, err
}

// narrow keeps the files of a diff that changed in a range. It keeps deleted files
// too, of which a Source does not say when they went.
func narrow(ctx context.Context, source provider.Source, d *diff.Diff, r thread.Range) (*diff.Diff, error) {
	paths, err := source.Changed(ctx, r.From, r.To)
	if err != nil {
		return nil, err
	}
	changed := map[*diff.File]bool{}
	for _, path := range paths {
		changed[d.File(finding.Location{Path: path}.Clean("").Path, finding.NewSide)] = true
	}
	return diff.New(slices.DeleteFunc(slices.Clone(d.Files), func(f *diff.File) bool { return f.NewPath != "" && !changed[f] })...)
}

// A differ is a Source that can also compare two commits, as local git can.
type differ interface {
	Diff(ctx context.Context, base, head string) ([]byte, error)
}

const noWholeDiff = "the forge does not give the whole diff: run in a clone that has the pull request's commits and their base"

// wholeDiff returns a pull request's diff from the forge or, if that withholds
// any, from the Source. It returns nil if neither has it all.
func (t Tracker) wholeDiff(ctx context.Context, forge provider.Forge, pr thread.PullRequest) (*diff.Diff, error) {
	patch, err := forge.Diff(ctx)
	if errors.Is(err, provider.ErrTruncated) {
		if local, ok := t.Source.(differ); ok {
			patch, err = local.Diff(ctx, pr.Base, pr.Head)
		}
		if err != nil {
			return nil, ctx.Err()
		}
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
	if content, err := s.local.Read(ctx, rev, path); err != nil || content.Presence != code.Unknown {
		return content, err
	}
	return s.Source.Read(ctx, rev, path)
}

func (s localFirst) ReadFile(ctx context.Context, rev, path string, limit int) (code.Content, error) {
	if local, ok := s.local.(largeSource); ok {
		if content, err := local.ReadFile(ctx, rev, path, limit); err != nil || content.Presence != code.Unknown {
			return content, err
		}
	}
	return s.Read(ctx, rev, path)
}
