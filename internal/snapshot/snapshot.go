// Package snapshot reads, through a provider.Source, the files that the pure packages
// need: those with findings, those that code moved into, and samefind's own settings.
package snapshot

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/notebook"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/place"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/symbol"
)

// readers is how many files are read at once, which hides a forge's latency.
const readers = 8

// maxBytes bounds the files that a snapshot holds.
const maxBytes = 1 << 30

// WorkTree stands for the source's default revision.
const WorkTree = ":worktree"

// A Reader makes snapshots. With no Source, nothing can be read from them.
type Reader struct {
	Source provider.Source
	Finder symbol.Finder
}

// A Snapshot holds the files that have been read at one revision.
type Snapshot struct {
	source provider.Source // nil if nothing can be read
	finder symbol.Finder
	rev    string          // as the source spells it
	files  map[string]bool // the paths that were read
	size   int             // of the files, in bytes
	tree   *code.Tree      // of the files; nil until one is read

	other  *Snapshot // of its [Reader.Pair], if any
	likely *Snapshot // see [Reader.Near]

	notebooks map[string]*notebook.Notebook // among the files
	index     *place.Index                  // of all files; nil until a path is sought
}

// At returns an empty snapshot of a revision or of the [WorkTree].
// Nothing can be read from that of the empty revision.
func (r Reader) At(rev string) *Snapshot {
	s := &Snapshot{source: r.Source, finder: r.Finder, rev: rev, files: map[string]bool{}, notebooks: map[string]*notebook.Notebook{}}
	switch rev {
	case "":
		s.source = nil
	case WorkTree:
		s.rev = ""
	}
	return s
}

// Near returns the snapshot of an earlier work tree. Nothing can be read from it, but it
// was likely much as the revision that it was checked out from.
func (r Reader) Near(rev string) *Snapshot {
	s := r.At("")
	s.likely = r.At(rev)
	return s
}

// Pair returns snapshots of two revisions: the same one, if they are equal. A file that
// is the same in both is analysed once, so they must not read at the same time.
func (r Reader) Pair(fromRev, toRev string) (from, to *Snapshot) {
	if to = r.At(toRev); fromRev == toRev {
		return to, to
	}
	from = r.At(fromRev)
	from.other, to.other = to, from
	return from, to
}

// Readable reports whether there is a source and a revision to read.
func (s *Snapshot) Readable() bool { return s.source != nil }

// Read adds files to the snapshot. It passes over those that it has, and paths
// that leave the repository.
func (s *Snapshot) Read(ctx context.Context, paths []string) error { return s.read(ctx, paths, nil) }

// read is [Snapshot.Read]. It starts to analyse the files that are known to have findings
// as they arrive, as long as there is too little for that to strain any bound.
func (s *Snapshot) read(ctx context.Context, paths []string, flagged map[string]bool) error {
	const maxEarlyBytes = 4 << 20
	begun := map[string]*locate.Tree{} // by path, a tree that has the file already
	files, size := map[string]code.Content{}, s.size
	err := s.each(ctx, paths, func(path string, content code.Content) error {
		switch size += len(content.Data); {
		case size > maxBytes:
			return fmt.Errorf("%w: the files that the findings need hold more than 1 GiB: split the review", finding.ErrTooLarge)
		case s.other.holds(path, content):
			begun[path] = opaque.Tree(s.other.tree)
		case size <= maxEarlyBytes && flagged[path]:
			begun[path] = opaque.Tree(code.NewTree(map[string]code.Content{path: s.asCode(path, content)}, s.finder))
			begun[path].AnalyseEarly(path)
		default:
			files[path] = content
		}
		return nil
	})
	if err == nil {
		s.join(begun)
		s.add(files)
	}
	return err
}

// each reads the files that [Snapshot.Read] would, and hands them over one at a time, in
// order. It keeps none, and reads only a few ahead.
func (s *Snapshot) each(ctx context.Context, paths []string, take func(path string, content code.Content) error) error {
	if s.source == nil {
		return ctx.Err()
	}
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	next := make(chan struct{})
	close(next)
	for _, path := range s.unread(paths) {
		if groupCtx.Err() != nil {
			break
		}
		turn, taken := next, make(chan struct{})
		next = taken
		group.Go(func() error {
			content, err := s.source.Read(groupCtx, s.rev, path)
			if err != nil {
				return fmt.Errorf("reading %s: %w", path, err)
			}
			select {
			case <-turn:
			case <-groupCtx.Done():
				return groupCtx.Err()
			}
			if err = take(path, content); err == nil {
				close(taken)
			}
			return err
		})
	}
	return cmp.Or(group.Wait(), ctx.Err())
}

// holds reports whether a snapshot, which may be nil, has read just that content at a path.
func (s *Snapshot) holds(path string, content code.Content) bool {
	if s == nil || content.Data == nil || content.Patch != nil || notebook.Is(path) {
		return false
	}
	own := s.tree.Content(path)
	return own.Data != nil && own.Patch == nil && bytes.Equal(own.Data, content.Data)
}

// add takes in files that were read.
func (s *Snapshot) add(files map[string]code.Content) {
	if len(files) == 0 {
		return
	}
	for path, content := range files {
		files[path], s.files[path] = s.asCode(path, content), true
		s.size += len(content.Data)
	}
	s.tree = s.treeOrEmpty().With(files)
}

// join takes in the file at each path of a tree.
func (s *Snapshot) join(from map[string]*locate.Tree) {
	if len(from) == 0 {
		return
	}
	for path, tree := range from {
		s.files[path] = true
		s.size += len(tree.Content(path).Data)
	}
	s.tree = (*code.Tree)(opaque.Tree(s.treeOrEmpty()).Join(from))
}

func (s *Snapshot) treeOrEmpty() *code.Tree { return cmp.Or(s.tree, code.NewTree(nil, s.finder)) }

// unread returns, sorted and once each, the paths that may be read and were not.
func (s *Snapshot) unread(paths []string) []string {
	wanted := map[string]bool{}
	for _, path := range paths {
		if !s.files[path] && finding.IsLocal(path) {
			wanted[path] = true
		}
	}
	return slices.Sorted(maps.Keys(wanted))
}

// ReadBoth adds files to two snapshots.
func ReadBoth(ctx context.Context, from, to *Snapshot, paths []string) error {
	if err := from.Read(ctx, paths); err != nil {
		return err
	}
	return to.Read(ctx, paths)
}

// Change returns what has been read of two snapshots.
func Change(from, to *Snapshot) code.Change {
	return code.Change{Before: from.tree, After: to.tree}
}

// WithOldSide adds to a tree what a diff shows of the old side of those files that it lacks.
func WithOldSide(tree *code.Tree, d *diff.Diff, paths []string) *code.Tree {
	shown := map[string]code.Content{}
	for _, path := range paths {
		if patch := d.File(path, finding.NewSide); patch != nil && tree.Content(path).Presence == code.Unknown {
			shown[path] = code.Content{Presence: code.Present, Patch: patch, OldSide: true}
		}
	}
	if len(shown) == 0 {
		return tree
	}
	return tree.With(shown)
}
