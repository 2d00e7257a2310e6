package snapshot

import (
	"context"
	"maps"
	"slices"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/provider"
)

// IgnoredSecrets returns the files of the reported entries that hold a secret and that
// version control ignores, sorted.
func (s *Snapshot) IgnoredSecrets(ctx context.Context, entries []evolution.Entry) ([]string, error) {
	source, ok := s.source.(provider.IgnoringSource)
	if !ok {
		return nil, nil
	}
	paths := map[string]bool{}
	for i := range entries {
		e := &entries[i]
		if path := e.Record.Path; e.Status.Reported() && finding.IsLocal(path) && (e.Record.Secret || opaque.Tree(s.tree).Secrets(path).Holds()) {
			paths[path] = true
		}
	}
	ignored, err := source.Ignored(ctx, slices.Sorted(maps.Keys(paths)))
	return slices.Sorted(slices.Values(ignored)), err
}
