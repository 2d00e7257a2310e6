package pipeline

import (
	"cmp"
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/publish"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// WithDismissals returns a state's history with what people have decided since it was saved.
func (p Pipeline) WithDismissals(ctx context.Context, forge provider.Forge, state thread.State, pr thread.PullRequest) (evolution.History, error) {
	p.Reader.Source = snapshot.WithForge(p.Reader.Source, forge)
	dismissals := state.Dismissals()
	if len(dismissals) > 0 {
		rules, err := p.policyOf(ctx, Gate{Rev: cmp.Or(pr.Target, pr.Base)})
		if err != nil {
			return evolution.History{}, err
		}
		dismissals = publish.Dismissals(state, *rules)
	}
	return publish.WithDismissals(ctx, p.Reader, state.History, dismissals, pr.Head)
}
