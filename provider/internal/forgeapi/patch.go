package forgeapi

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/samefind/samefind/internal/gitdiff"
	"github.com/samefind/samefind/provider"
)

// A Patch is one file of a diff, as a forge's API lists it.
type Patch = gitdiff.Patch

// Diff joins the patches between two commits into a diff in git's format.
//
// A forge leaves out the hunks of a large file, and does not always say so. So
// where there are none, the two versions of the file must be the same, or the
// error wraps [provider.ErrTruncated].
func (f *Files) Diff(ctx context.Context, base, head string, patches []Patch) ([]byte, error) {
	var diff bytes.Buffer
	for _, patch := range patches {
		if patch.Hunks == "" {
			before, err := f.blobID(ctx, base, patch.OldPath)
			if err != nil {
				return nil, err
			}
			after, err := f.blobID(ctx, head, patch.NewPath)
			if err != nil {
				return nil, err
			}
			if before != after {
				return nil, fmt.Errorf("%w: it leaves out %q", provider.ErrTruncated, cmp.Or(patch.NewPath, patch.OldPath))
			}
		}
		patch.AppendTo(&diff)
	}
	return diff.Bytes(), nil
}

// blobID returns the ID of a file's content, or "" if there is no content.
func (f *Files) blobID(ctx context.Context, commit, name string) (string, error) {
	const (
		emptySHA1   = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
		emptySHA256 = "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
	)
	if name == "" {
		return "", nil
	}
	at := rootOf(commit)
	for segment := range strings.SplitSeq(name, "/") {
		entries, err := f.list(ctx, at)
		if err != nil {
			return "", err
		}
		at = entries[norm.NFC.String(segment)].in(at)
	}
	switch at.ID {
	case "":
		return "", fmt.Errorf("%w: commit %s has no file %q", provider.ErrTruncated, commit, name)
	case emptySHA1, emptySHA256:
		return "", nil
	}
	return at.ID, nil
}
