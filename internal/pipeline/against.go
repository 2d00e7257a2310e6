package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/provider"
)

var errNoBaseCode = errors.New("its code cannot be read, so a finding that was fixed could hide a new one just like it: " +
	"name the base revision (--base, or Scope.Base), and fetch it if the clone is shallow")

// acceptBase returns the findings of a base's review as a baseline, and the revision of their
// code: the review's head or, if that cannot be read, rev.
func (p Pipeline) acceptBase(ctx context.Context, review finding.Review, rev string, s *step) (baseline.Baseline, string, error) {
	head := s.to
	in, err := p.prepareToAccept(review)
	if err != nil || len(in.Paths) == 0 {
		return baseline.Baseline{}, in.Head, err
	}
	for _, rev := range []string{in.Head, rev} {
		base := p.Reader.At(rev)
		if !base.Readable() {
			continue
		}
		placed, err := base.Place(ctx, in, nil)
		if err == nil {
			err = snapshot.ReadBoth(ctx, base, head, placed.Paths)
		}
		if err != nil {
			return baseline.Baseline{}, "", err
		}
		if lacksCode(snapshot.Change(base, head), placed.Paths) {
			continue
		}
		return p.acceptAll(placed, base.Alike(head)), rev, nil
	}
	if in.Head != "" || rev != "" || p.hasCommits(ctx, s) {
		return baseline.Baseline{}, "", errNoBaseCode
	}
	// With no earlier code to be had, the runs are matched as any are that have none.
	in, err = head.Place(ctx, in, nil)
	return p.acceptAll(in, nil), "", err
}

func (p Pipeline) acceptAll(in intake.Input, files *code.Tree) baseline.Baseline {
	observed := evolution.Observe(in.Review, p.Recorder, code.Change{After: files})
	found := evolution.Compare(evolution.Observation{}, observed, code.Change{}).Classify(evolution.Facts{})
	accepted, _ := baseline.Baseline{}.Accept(found.Entries, baseline.Terms{}, baseline.Date{})
	return accepted
}

// hasCommits reports whether the reviewed code may be under version control.
func (p Pipeline) hasCommits(ctx context.Context, s *step) bool {
	if repo, ok := p.Reader.Source.(provider.CommitSource); ok {
		checkout, err := repo.Commit(ctx, "HEAD")
		return err != nil || checkout.ID != ""
	}
	return p.Reader.Source != nil && s.scope.to(s.in.Head) != snapshot.WorkTree
}

// lacksCode reports whether a base shows none of some files, though the reviewed code does.
// That is what a revision looks like that the source does not have.
func lacksCode(c code.Change, paths []string) bool {
	known := func(tree *code.Tree) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return tree.Content(path).Presence != code.Unknown })
	}
	return !known(c.Before) && known(c.After)
}
