// Package diff reads unified diffs, and says where a line went.
//
// [Parse] reads what git diff, git show, git format-patch and diff -u print.
// [ParsePatch] and [New] build the same value from the pieces that a forge's API
// returns. Input that could be misread is refused, never guessed at.
package diff

import (
	"fmt"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
)

// A Diff is the change from one revision to another. Make one with [Parse] or
// [New], and do not modify it afterwards. A nil *Diff has no files.
type Diff struct {
	Files []*File

	byPath [2]map[string]*File // by side, then by clean path
}

// New returns the diff of the given files. It is an error for two of them to
// have the same path on one side, as their line numbers would disagree.
func New(files ...*File) (*Diff, error) {
	d := &Diff{Files: files}
	for _, side := range []finding.Side{finding.NewSide, finding.OldSide} {
		d.byPath[side] = make(map[string]*File, len(files))
		for _, f := range files {
			name := f.Path(side)
			if name == "" || side == finding.OldSide && f.Copied {
				continue
			}
			key := intake.CleanPath(name)
			other := d.byPath[side][key]
			if other != nil && other.Path(side) == name {
				return nil, fmt.Errorf("%q is changed twice: %s", name, mendOneChange)
			}
			if other == nil || key == name {
				d.byPath[side][key] = f
			}
		}
	}
	return d, nil
}

// File returns the file that has the given path on the given side, or nil. The
// path is clean, as [finding.Location.Clean] makes it.
func (d *Diff) File(path string, side finding.Side) *File {
	if d == nil || side > finding.OldSide {
		return nil
	}
	return d.byPath[side][path]
}

// Coverage returns the lines that a reader of the diff has seen, for
// [finding.Run.Covered]: each hunk's range on the new side and, if it removes
// lines, on the old side. Paths are clean. The result is never nil, which would
// mean everything.
func (d *Diff) Coverage() []finding.Location {
	covered := []finding.Location{}
	if d == nil {
		return covered
	}
	for _, f := range d.Files {
		oldPath, newPath := intake.CleanPath(f.OldPath), intake.CleanPath(f.NewPath)
		for i := range f.Hunks {
			h := &f.Hunks[i]
			if first, end := h.span(finding.NewSide); first < end {
				covered = append(covered, finding.Location{Path: newPath, Line: first, EndLine: end - 1})
			}
			if first, end := h.span(finding.OldSide); len(h.Lines) > h.NewLines && !f.Copied {
				covered = append(covered, finding.Location{Path: oldPath, Line: first, EndLine: end - 1, Side: finding.OldSide})
			}
		}
	}
	return covered
}
