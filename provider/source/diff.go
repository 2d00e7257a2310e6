package source

import (
	"context"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/filetree"
)

// Diff reads code from a diff alone. It knows the whole of a file that was added
// or deleted, the hunks of one that was modified, and nothing of any other.
type Diff struct {
	Diff *diff.Diff
	// From and To name the revisions on the old and the new side. The empty
	// revision is always the new side.
	From, To string
}

// Read returns what the diff shows of a path at a revision.
func (s Diff) Read(ctx context.Context, rev, path string) (code.Content, error) {
	side, other := finding.NewSide, finding.OldSide
	if rev != "" && rev != s.To {
		side, other = other, side
	}
	if err := ctx.Err(); err != nil || side == finding.OldSide && rev != s.From || !finding.IsLocal(path) {
		return code.Content{}, err
	}
	if f := s.Diff.File(path, side); f != nil {
		return code.Content{Presence: code.Present, Data: whole(f), Patch: f, OldSide: side == finding.OldSide}, nil
	}
	if s.Diff.File(path, other) != nil {
		return code.Content{Presence: code.Absent}, nil
	}
	return code.Content{}, nil
}

// Changed lists the files on the diff's new side, whatever from is.
func (s Diff) Changed(ctx context.Context, _, to string) ([]string, error) {
	if err := ctx.Err(); err != nil || s.Diff == nil || to != "" && to != s.To {
		return nil, err
	}
	names := make([]string, len(s.Diff.Files))
	for i, f := range s.Diff.Files {
		names[i] = f.NewPath
	}
	return filetree.Paths(names), nil
}

// whole returns the text of a file that was added or deleted, or nil.
func whole(f *diff.File) []byte {
	if f.OldPath != "" && f.NewPath != "" || len(f.Hunks) != 1 || max(f.Hunks[0].OldStart, f.Hunks[0].NewStart) != 1 {
		return nil
	}
	var data []byte
	for _, line := range f.Hunks[0].Lines {
		if len(data)+len(line.Text) >= code.MaxFileBytes {
			return nil
		}
		data = append(append(data, line.Text...), '\n')
	}
	return data
}
