package review

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/place"
	"github.com/samefind/samefind/internal/reviewable"
)

// binaryFiles returns the names of the files that a diff does not show as text.
func binaryFiles(change *diff.Diff) (names []string) {
	for _, file := range filesOf(change) {
		if file.Binary {
			names = append(names, nameOf(file))
		}
	}
	return names
}

// placeIn ties a run to the diff that its model was shown.
func placeIn(change *diff.Diff, run finding.Run) finding.Run {
	run.Covered = change.Coverage()
	if err := reviewable.CheckShown(change); err != nil {
		run.Incomplete = cmp.Or(run.Incomplete, err.Error())
	}
	meant := bySpelling(change.Files)
	run = run.Clean("")
	for i := range run.Findings {
		f := &run.Findings[i]
		if change.File(f.Path, f.Side) != nil {
			continue
		}
		file := cmp.Or(change.File(f.Path, finding.NewSide), change.File(f.Path, finding.OldSide), meant(f.Path))
		if file == nil || file.Copied && f.Path == file.OldPath {
			continue
		}
		// On a side where its file is absent, a finding would pass for one whose
		// file has since been deleted.
		if file.NewPath == "" || f.Side == finding.OldSide && file.OldPath != "" {
			f.Path, f.Side = file.OldPath, finding.OldSide
		} else {
			f.Path, f.Side = file.NewPath, finding.NewSide
		}
	}
	return run.Clean("")
}

// bySpelling returns a function that finds the one file which a path may mean, or nil. A
// model often writes only the end of a path, or keeps git's prefix. A path with other
// folders too many may be a file outside the diff, which only a Tracker can tell.
func bySpelling(files []*diff.File) func(path string) *diff.File {
	byName := map[string]*diff.File{}
	for _, file := range files {
		byName[intake.CleanPath(nameOf(file))] = file
	}
	index := place.NewIndex(slices.Collect(maps.Keys(byName)))
	return func(path string) *diff.File {
		if names := index.EndingIn(path); len(names) == 1 {
			return byName[names[0]]
		} else if prefix, rest, _ := strings.Cut(path, "/"); len(names) == 0 && (prefix == "a" || prefix == "b") {
			return byName[rest]
		}
		return nil
	}
}

func nameOf(file *diff.File) string { return cmp.Or(file.NewPath, file.OldPath) }

func filesOf(change *diff.Diff) []*diff.File {
	if change == nil {
		return nil
	}
	return change.Files
}
