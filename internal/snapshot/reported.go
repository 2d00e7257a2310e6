package snapshot

import (
	"context"
	"maps"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
)

// AsReported reads the files of a model's findings at the heads where each was last
// reported, and returns them by head. It passes over those reported at the head of now.
func (r Reader) AsReported(ctx context.Context, findings []evolution.Tracked, now *Snapshot) (map[string]*code.Tree, error) {
	paths := map[string][]string{}
	for i := range findings {
		if t := &findings[i]; !t.Record.Deterministic && t.Head != now.rev {
			paths[t.Head] = append(paths[t.Head], t.Record.Path)
		}
	}
	trees := map[string]*code.Tree{}
	for _, head := range slices.Sorted(maps.Keys(paths)) {
		then := r.At(head)
		if err := then.Read(ctx, paths[head]); err != nil {
			return nil, err
		}
		trees[head] = then.tree
	}
	return trees, nil
}
