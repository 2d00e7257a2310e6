// Package intake checks a review as a caller gave it, and cleans its paths.
package intake

import (
	"errors"
	"fmt"
	"strings"

	"github.com/samefind/samefind/finding"
)

// ErrUnreadable marks text that is in none of the formats that package report reads.
var ErrUnreadable = errors.New("the text holds no findings that can be read")

// An Input is a review that is valid and clean, with the files that it names.
type Input struct {
	Review finding.Review
	// Head is that of its runs, or "" if none has one.
	Head string
	// Paths are those of its findings, OldPaths of those on the old side of a diff, and
	// Quoted those of its dispositions' evidence. They may repeat.
	Paths, OldPaths, Quoted []string
	// Moved maps each path that was resolved, as it was written, to the file that it means.
	Moved map[string]string
}

// Prepare checks a review and cleans its paths. Absolute ones count from root.
func Prepare(review finding.Review, root string) (Input, error) {
	in := Input{Review: review}
	in.Review.Runs = make([]finding.Run, len(review.Runs))
	for i, run := range review.Runs {
		if err := CheckRun(run); err != nil {
			if len(review.Runs) > 1 {
				err = fmt.Errorf("runs[%d]: %w", i, err)
			}
			return Input{}, err
		}
		if in.Head == "" {
			in.Head = run.Head
		} else if run.Head != "" && run.Head != in.Head {
			return Input{}, fmt.Errorf("the runs are on different heads, %q and %q: give only runs of one head", in.Head, run.Head)
		}
		in.Review.Runs[i] = run.Clean(root)
		in.notePaths(in.Review.Runs[i])
	}
	return in, nil
}

// With returns the input with its runs replaced by the same ones at other places.
func (in Input) With(runs []finding.Run, moved map[string]string) Input {
	placed := Input{Review: in.Review, Head: in.Head, Moved: moved}
	placed.Review.Runs = runs
	for _, run := range runs {
		placed.notePaths(run)
	}
	return placed
}

func (in *Input) notePaths(run finding.Run) {
	for i := range run.Findings {
		f := &run.Findings[i]
		if len(in.Paths) == 0 || in.Paths[len(in.Paths)-1] != f.Path {
			in.Paths = append(in.Paths, f.Path)
		}
		if f.Side == finding.OldSide {
			in.OldPaths = append(in.OldPaths, f.Path)
		}
	}
	for _, disposition := range run.Dispositions {
		for _, quote := range disposition.Evidence {
			if path, ok := QuotedPath(quote); ok {
				in.Quoted = append(in.Quoted, path)
			}
		}
	}
}

// QuotedPath returns the file that must be read to check a quote, and whether
// it may be read: it is relative, and has no ".." even before cleaning.
func QuotedPath(quote finding.Quote) (path string, ok bool) {
	path = CleanPath(quote.Path)
	return path, finding.IsLocal(path) && finding.IsLocal(strings.ReplaceAll(quote.Path, `\`, "/"))
}

// CleanPath returns a path as [finding.Location.Clean] leaves it, given no root.
func CleanPath(name string) string { return finding.Location{Path: name}.Clean("").Path }
