package publish

import (
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/thread"
)

// Dismissals returns people's decisions, or an empty map if the policy forbids them.
func Dismissals(state thread.State, p policy.Policy) map[string][]evolution.Dismissal {
	if p.ForbidDismissals {
		return map[string][]evolution.Dismissal{}
	}
	return state.Dismissals()
}

// WithDismissals returns a history with the decisions that hold for the code at a head.
func WithDismissals(ctx context.Context, files snapshot.Reader, h evolution.History, dismissals map[string][]evolution.Dismissal, head string) (evolution.History, error) {
	var paths []string
	for _, t := range h.Open() {
		if len(dismissals[t.ID]) > 0 {
			paths = append(paths, t.Record.Path)
		}
	}
	from, to := files.Pair(h.Head(), head)
	err := snapshot.ReadBoth(ctx, from, to, paths)
	return h.WithDismissals(dismissals, snapshot.Change(from, to)), err
}
