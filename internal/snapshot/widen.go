package snapshot

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/fate"
	"github.com/samefind/samefind/internal/lex"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/opaque"
)

// Bounds on the search for code that has left its place. Weights are by [locate.Weight].
const (
	maxSearchFiles  = 10_000
	maxSearchBytes  = 256 << 20 // that are read
	maxSearchWeight = 64 << 20  // that is kept, of both revisions together

	// A change is large past this many files, or this weight of data files.
	manyFiles = 500
	muchData  = 1 << 20
)

// errSearchFull ends a search that has reached a bound.
var errSearchFull = errors.New("too much to search")

// A search looks for the code of some records in the files that changed.
type search struct {
	sieve   locate.Sieve
	related map[string]bool // the stems and extensions of their files

	bytesRead, weightKept, dataKept int
}

// Widen reads into to the files that the records' code may have moved into, if
// any of it seems to be gone. It reports whether there was too much to search.
func Widen(ctx context.Context, records []fingerprint.Record, from, to *Snapshot) (partial bool, err error) {
	if to.source == nil {
		return false, nil
	}
	s := search{related: map[string]bool{}}
	var sought []*fingerprint.Record
	for i, place := range fate.Trace(records, Change(from, to)) {
		// What a model's finding is about may be beside its flagged line, and move without it.
		if place.Fate == fate.Edited || place.Fate == fate.FileDeleted || place.Fate == fate.Disturbed && !records[i].Deterministic {
			stem, extension := splitName(records[i].Path)
			s.related[stem], s.related[extension] = true, true
			sought = append(sought, &records[i])
			s.sieve.Add(opaque.Open(&records[i].Evidence).Code())
		}
	}
	if len(sought) == 0 {
		return false, nil
	}
	since, err := from.revisionWith(ctx, sought)
	if err != nil {
		return false, err
	}
	changed, err := to.source.Changed(ctx, since, to.rev)
	if err != nil {
		return false, fmt.Errorf("listing changed files: %w", err)
	}

	// In a large change, code is sought only in files of its own name or kind.
	unread := to.unread(changed)
	if len(unread) > manyFiles {
		unread = slices.DeleteFunc(unread, func(name string) bool { return !s.isRelated(name) })
	}
	if len(unread) > maxSearchFiles {
		unread, partial = unread[:maxSearchFiles], true
	}
	if err := s.read(ctx, unread, from, to); errors.Is(err, errSearchFull) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	return partial || slices.ContainsFunc(changed, func(name string) bool {
		data := to.tree.Content(name).Data
		return opaque.Tree(to.tree).Skips(name) && (!s.isData(name, data) || s.sieve.Passes(name, data))
	}), nil
}

// revisionWith returns a revision that has the records' code where they say, or "" if none is
// known. That code cannot have moved into a file which is as it was there.
func (s *Snapshot) revisionWith(ctx context.Context, records []*fingerprint.Record) (string, error) {
	if s.likely == nil {
		return s.rev, nil
	}
	paths := make([]string, len(records))
	for i, r := range records {
		paths[i] = r.Path
	}
	if err := s.likely.Read(ctx, paths); err != nil {
		return "", err
	}
	for _, r := range records {
		there, _ := opaque.Tree(s.likely.tree).Sketch(r.Location)
		if !there.HasCode() || there.Flagged() != opaque.Open(&r.Evidence).Code().Flagged() {
			return "", nil
		}
	}
	return s.likely.rev, nil
}

// read adds to both snapshots those of the files that are worth keeping, or none if they are too much.
func (s *search) read(ctx context.Context, paths []string, from, to *Snapshot) error {
	later, earlier := map[string]code.Content{}, map[string]code.Content{}
	err := to.each(ctx, paths, func(name string, content code.Content) error {
		if s.bytesRead += len(content.Data); s.bytesRead > maxSearchBytes {
			return errSearchFull
		}
		if s.isData(name, content.Data) {
			weight := locate.Weight(content.Data)
			if s.dataKept+weight > muchData && !s.sieve.Passes(name, content.Data) {
				return nil
			}
			s.dataKept += weight
		}
		return s.keep(later, name, content)
	})
	if err != nil {
		return err
	}
	// Their earlier content tells moved code from a copy that was always there.
	if from != to {
		keep := func(name string, content code.Content) error { return s.keep(earlier, name, content) }
		if err := from.each(ctx, slices.Collect(maps.Keys(later)), keep); err != nil {
			return err
		}
	}
	from.add(earlier)
	to.add(later)
	return nil
}

func (s *search) keep(files map[string]code.Content, name string, content code.Content) error {
	if s.weightKept += locate.Weight(content.Data); s.weightKept > maxSearchWeight {
		return errSearchFull
	}
	files[name] = content
	return nil
}

func (s *search) isRelated(name string) bool {
	stem, extension := splitName(name)
	return s.related[stem] || s.related[extension]
}

// isData reports whether a file is a table, prose or settings, and of another kind than the
// code's own files. Code that moves to one is copied there rather than reworked.
func (s *search) isData(name string, data []byte) bool {
	language := lex.Detect(name, data)
	return !s.isRelated(name) && (language.IsData() || language.IsProse() || language == lex.Unknown)
}

// splitName returns "cart" and ".py" for "api/cart.py".
func splitName(name string) (stem, extension string) {
	extension = path.Ext(name)
	return strings.TrimSuffix(path.Base(name), extension), extension
}
