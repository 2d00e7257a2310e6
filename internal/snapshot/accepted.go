package snapshot

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/opaque"
)

// ReadAccepted reads the files of the baselines' entries into head. It then gives base all
// of head's files, so that entries can be followed through the change, but reads only those
// that the change touched.
func ReadAccepted(ctx context.Context, base, head *Snapshot, d *diff.Diff, baselines ...baseline.Baseline) error {
	var paths []string
	for _, b := range baselines {
		for i := range b.Entries {
			paths = append(paths, b.Entries[i].Record.Path)
		}
	}
	if err := head.Read(ctx, slices.Compact(paths)); err != nil || len(paths) == 0 || !base.Readable() {
		return err
	}
	changed, err := head.changedSince(ctx, base, d)
	if err != nil {
		return fmt.Errorf("listing changed files: %w", err)
	}
	touched := slices.DeleteFunc(changed, func(path string) bool { return !head.files[path] })
	deleted := slices.DeleteFunc(opaque.Tree(head.tree).Paths(), func(path string) bool { return head.tree.Content(path).Presence != code.Absent })
	if err := base.Read(ctx, append(touched, deleted...)); err != nil || head.tree == nil {
		return err
	}
	base.tree = (*code.Tree)(opaque.Tree(base.tree).Sharing(opaque.Tree(head.tree)))
	return nil
}

// changedSince lists the files that were added or modified. A diff saves asking the source.
func (s *Snapshot) changedSince(ctx context.Context, base *Snapshot, d *diff.Diff) (paths []string, err error) {
	if d == nil {
		return s.source.Changed(ctx, base.rev, s.rev)
	}
	for _, file := range d.Files {
		paths = append(paths, intake.CleanPath(file.NewPath))
	}
	return paths, nil
}

// Alike returns the snapshot's files as a tree that shares another's analysis of those that
// are the same in both. It also has the other's further files.
func (s *Snapshot) Alike(other *Snapshot) *code.Tree {
	if other.tree == nil {
		return s.tree
	}
	differing := map[string]code.Content{}
	for path := range s.files {
		if own := s.tree.Content(path); len(own.Data) == 0 || !bytes.Equal(own.Data, other.tree.Content(path).Data) {
			differing[path] = own
		}
	}
	return (*code.Tree)(opaque.Tree(code.NewTree(differing, s.finder)).Sharing(opaque.Tree(other.tree)))
}
