package snapshot

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/fate"
)

// Bounds on the search for code that has left its place.
const (
	maxSearchFiles = 10_000
	maxSearchBytes = 256 << 20
	searchBatch    = 500
)

// Widen reads into to the files that the records' code may have moved into, if
// any of it seems to be gone. It reports whether there were too many to read.
func Widen(ctx context.Context, records []fingerprint.Record, from, to *Snapshot) (partial bool, err error) {
	if to.source == nil {
		return false, nil
	}
	related := map[string]bool{}
	for i, place := range fate.Trace(records, Change(from, to)) {
		// What a model's finding is about may be beside its flagged line, and move without it.
		if place.Fate == fate.Edited || place.Fate == fate.FileDeleted || place.Fate == fate.Disturbed && !records[i].Deterministic {
			stem, extension := splitName(records[i].Path)
			related[stem], related[extension] = true, true
		}
	}
	if len(related) == 0 {
		return false, nil
	}
	changed, err := to.source.Changed(ctx, from.rev, to.rev)
	if err != nil {
		return false, fmt.Errorf("listing changed files: %w", err)
	}

	// In a large change, code is sought only in files of its own name or kind.
	if changed = to.unread(changed); len(changed) > searchBatch {
		changed = slices.DeleteFunc(changed, func(name string) bool {
			stem, extension := splitName(name)
			return !related[stem] && !related[extension]
		})
	}
	limit := to.size + maxSearchBytes
	for batch := range slices.Chunk(changed[:min(len(changed), maxSearchFiles)], searchBatch) {
		if to.size > limit {
			return true, nil
		}
		// Their earlier content tells moved code from a copy that was always there.
		if err := ReadBoth(ctx, from, to, batch); err != nil {
			return false, err
		}
	}
	return len(changed) > maxSearchFiles, nil
}

// splitName returns "cart" and ".py" for "api/cart.py".
func splitName(name string) (stem, extension string) {
	extension = path.Ext(name)
	return strings.TrimSuffix(path.Base(name), extension), extension
}
