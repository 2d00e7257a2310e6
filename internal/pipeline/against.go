package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/snapshot"
)

var errNoBaseCode = errors.New("its code cannot be read, so a finding that was fixed could hide a new one just like it: " +
	"name the base revision (--base, or Scope.Base), and fetch it if the clone is shallow")

// acceptBase returns the findings of a base's review as a baseline, and the revision of their
// code: the review's head or, if that cannot be read, rev.
func (p Pipeline) acceptBase(ctx context.Context, review finding.Review, rev string, head *snapshot.Snapshot) (baseline.Baseline, string, error) {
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
		observed := evolution.Observe(placed.Review, p.Recorder, code.Change{After: base.Alike(head)})
		found := evolution.Compare(evolution.Observation{}, observed, code.Change{}).Classify(evolution.Facts{})
		accepted, _ := baseline.Baseline{}.Accept(found.Entries, baseline.Terms{}, baseline.Date{})
		return accepted, rev, nil
	}
	return baseline.Baseline{}, "", errNoBaseCode
}

// lacksCode reports whether a base shows none of some files, though the reviewed code does.
// That is what a revision looks like that the source does not have.
func lacksCode(c code.Change, paths []string) bool {
	known := func(tree *code.Tree) bool {
		return slices.ContainsFunc(paths, func(path string) bool { return tree.Content(path).Presence != code.Unknown })
	}
	return !known(c.Before) && known(c.After)
}
