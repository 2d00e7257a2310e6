package gitlab

import (
	"context"
	"crypto/sha1"
	"errors"
	"fmt"

	gitlab "gitlab.com/gitlab-org/api/client-go/v3"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// lineRange returns the range of a write, and its last line. GitLab names each end by
// where it lies on both sides, which only the diff tells.
func (f *Forge) lineRange(ctx context.Context, w thread.Write) (*gitlab.LineRangeOptions, diff.Line, error) {
	d, err := f.diffs.Get(w.Head, func() (*diff.Diff, error) {
		patch, err := f.Diff(ctx)
		if errors.Is(err, provider.ErrTruncated) {
			return nil, nil // it shows no line
		} else if err != nil {
			return nil, err
		}
		return diff.Parse(patch)
	})
	if err != nil {
		return nil, diff.Line{}, err
	}
	start := finding.Location{Path: w.Anchor.Path, Line: w.Anchor.NewLine}
	if start.Line == 0 {
		start = finding.Location{Path: w.Anchor.OldPath, Line: w.Anchor.OldLine, Side: finding.OldSide}
	}
	file := d.File(start.Clean("").Path, start.Side)
	first, hunk := file.Line(start.Line, start.Side)
	last, lastHunk := file.Line(w.EndLine, start.Side)
	if hunk == nil || hunk != lastHunk {
		return nil, diff.Line{}, f.api.Fail(string(w.Action), fmt.Errorf("%w: no hunk shows its lines", provider.ErrBadAnchor))
	}
	return &gitlab.LineRangeOptions{Start: rangeEnd(w.Anchor.Path, hunk, first), End: rangeEnd(w.Anchor.Path, hunk, last)}, last, nil
}

// rangeEnd describes a line of a hunk. On the side that lacks the line, its code has
// the number of the next one.
func rangeEnd(path string, hunk *diff.Hunk, line diff.Line) *gitlab.LinePositionOptions {
	nextOld, nextNew := hunk.OldStart, hunk.NewStart
	for _, above := range hunk.Lines {
		if above == line {
			break
		}
		if above.Kind != diff.Added {
			nextOld++
		}
		if above.Kind != diff.Removed {
			nextNew++
		}
	}
	kind := "old"
	if line.Kind == diff.Added {
		kind = "new"
	}
	code := fmt.Sprintf("%x_%d_%d", sha1.Sum([]byte(path)), nextOld, nextNew)
	return &gitlab.LinePositionOptions{LineCode: &code, Type: &kind, OldLine: lineNumber(line.Old), NewLine: lineNumber(line.New)}
}

// lineNumber is nil for a side that lacks the line.
func lineNumber(n int) *int64 {
	if n == 0 {
		return nil
	}
	return new(int64(n))
}
