package snapshot

import (
	"bytes"
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/notebook"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/place"
	"github.com/samefind/samefind/provider"
)

// Place returns a review with its paths resolved against the snapshot's files, and its
// linters' places in notebooks as lines of those files. The change may be nil.
func (s *Snapshot) Place(ctx context.Context, in intake.Input, change *diff.Diff) (intake.Input, error) {
	in, err := s.ResolvePaths(ctx, in, change)
	if err != nil {
		return intake.Input{}, err
	}
	runs := slices.Clone(in.Review.Runs)
	for i := range runs {
		if runs[i], err = s.placeInNotebooks(ctx, runs[i]); err != nil {
			return intake.Input{}, err
		}
	}
	return in.With(runs, in.Moved), nil
}

// ResolvePaths is the first half of [Snapshot.Place].
func (s *Snapshot) ResolvePaths(ctx context.Context, in intake.Input, change *diff.Diff) (intake.Input, error) {
	runs, moved := slices.Clone(in.Review.Runs), map[string]string{}
	for i, run := range runs {
		meant, err := s.resolve(ctx, run, change)
		if err != nil {
			return intake.Input{}, err
		}
		if len(meant) > 0 {
			runs[i] = place.Rewrite(run, func(written string) string {
				name, cell := notebook.CutCell(written)
				if meant[name] == "" {
					return written
				}
				if moved[name] = meant[name]; cell > 0 {
					return meant[name] + written[len(name):]
				}
				return meant[name]
			})
		}
	}
	return in.With(runs, moved), nil
}

// Move returns items with the paths of their records resolved as a review's were. That is
// for records that were stored under a path as it was written, and so have no code.
func Move[T any](items []T, moved map[string]string, record func(*T) *fingerprint.Record) []T {
	if len(moved) == 0 {
		return items
	}
	items = slices.Clone(items)
	for i := range items {
		if r := record(&items[i]); moved[r.Path] != "" && !opaque.Open(&r.Evidence).Code().HasCode() {
			r.Path = moved[r.Path]
		}
	}
	return items
}

// resolve returns the file that each of a run's paths means, where that is another.
func (s *Snapshot) resolve(ctx context.Context, run finding.Run, change *diff.Diff) (map[string]string, error) {
	written, snippets := writtenPaths(run)
	dir := intake.CleanPath(run.Dir)
	wanted := slices.Clone(written)
	if dir != "" && !run.PathsExact {
		for _, name := range written {
			wanted = append(wanted, path.Join(dir, name))
		}
	}
	flagged := make(map[string]bool, len(written))
	for i := range run.Findings {
		flagged[run.Findings[i].Path] = true
	}
	if err := s.read(ctx, wanted, flagged); err != nil {
		return nil, err
	}

	meant, candidates := map[string]string{}, make(map[string][]string, len(written))
	for _, name := range written {
		if image := place.Untag(name); run.Deterministic && image != name && !s.has(name) {
			meant[name] = image
		} else if !run.PathsExact && s.Readable() {
			files, err := s.candidates(ctx, name, dir, change)
			if err != nil {
				return nil, err
			}
			candidates[name] = files
		}
	}
	if err := s.dropNamesakes(ctx, candidates, snippets, dir); err != nil {
		return nil, err
	}
	if !run.Deterministic { // A model has no one origin, and a slip of its own is no error.
		for name, files := range candidates {
			if len(files) == 1 && files[0] != name {
				meant[name] = files[0]
			}
		}
		return meant, nil
	}
	chosen, err := place.Choose(candidates)
	maps.Copy(meant, chosen)
	return meant, err
}

// writtenPaths returns a run's paths once each, with a snippet that was seen at each.
func writtenPaths(run finding.Run) (paths []string, snippets map[string]string) {
	snippets = map[string]string{}
	for i := range run.Findings {
		f := &run.Findings[i]
		name, _ := notebook.CutCell(f.Path)
		if _, seen := snippets[name]; !seen && name != "" && name != "." && f.Side == finding.NewSide {
			paths, snippets[name] = append(paths, name), f.Snippet
		}
	}
	// A run that found nothing still covers its files, wherever they are.
	for _, at := range run.Covered {
		if _, seen := snippets[at.Path]; !seen && run.Deterministic && at.Side == finding.NewSide && (run.Dir != "" || !finding.IsLocal(at.Path)) {
			paths, snippets[at.Path] = append(paths, at.Path), ""
		}
	}
	return paths, snippets
}

func (s *Snapshot) has(name string) bool { return s.tree.Content(name).Presence == code.Present }

// candidates returns the files that a path may mean. A file that the source cannot tell
// about is taken to exist.
func (s *Snapshot) candidates(ctx context.Context, name, dir string, change *diff.Diff) (files []string, err error) {
	if finding.IsLocal(name) && s.tree.Content(name).Presence != code.Absent {
		files = append(files, name)
	}
	if inDir := path.Join(dir, name); inDir != name && !path.IsAbs(name) && s.has(inDir) {
		files = append(files, inDir)
	}
	// A path with ".." or ".git" says itself that it is no file of the repository.
	if len(files) > 0 || !finding.IsLocal(strings.TrimPrefix(strings.Replace(name, ":/", "/", 1), "/")) {
		return files, nil
	}
	if s.index == nil {
		all, err := s.list(ctx, change)
		if err != nil {
			return nil, fmt.Errorf("listing files to find %s: %w", name, err)
		}
		s.index = place.NewIndex(all)
	}
	return s.index.Candidates(name, dir), nil
}

// dropNamesakes drops the files that were only found by their name, and lack the snippet
// that was seen at the path. A scanner of history names files that are gone.
func (s *Snapshot) dropNamesakes(ctx context.Context, candidates map[string][]string, snippets map[string]string, dir string) error {
	var doubtful, files []string
	for name, found := range candidates {
		if finding.IsLocal(name) && !slices.Contains(found, name) && !slices.Contains(found, path.Join(dir, name)) && place.IsCode(snippets[name]) {
			doubtful, files = append(doubtful, name), append(files, found...)
		}
	}
	if err := s.Read(ctx, files); err != nil {
		return err
	}
	for _, name := range doubtful {
		candidates[name] = slices.DeleteFunc(slices.Clone(candidates[name]), func(file string) bool {
			return !bytes.Contains(s.tree.Content(file).Data, []byte(place.FirstLine(snippets[name])))
		})
	}
	return nil
}

// list returns the snapshot's files. A forge would take a request for each folder, so
// there the files of the change stand in for them.
func (s *Snapshot) list(ctx context.Context, change *diff.Diff) (files []string, err error) {
	source := s.source
	if both, ok := source.(localFirst); ok {
		source = both.local
	}
	if _, isForge := source.(provider.Forge); !isForge {
		files, err = source.Changed(ctx, "", s.rev)
	}
	if len(files) == 0 && change != nil {
		for _, file := range change.Files {
			if file.NewPath != "" {
				files = append(files, intake.CleanPath(file.NewPath))
			}
		}
	}
	return files, err
}
