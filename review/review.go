package review

import (
	"context"
	"fmt"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/reviewable"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/taxonomy"
)

// A Request says what a model is to review. Any field may be empty, except that
// [Ask] needs a Diff.
type Request struct {
	// Producer names the model in its run. Keep it the same across pushes: only a
	// finding's own reporters can miss it.
	Producer string
	// Head identifies the code under review. Without it no disposition is accepted.
	Head string
	// Diff is the change, and what the run covers. Nil means everything.
	Diff *diff.Diff
	// Open holds the earlier findings that still count: [evolution.History.Open].
	Open []evolution.Tracked
	// Context holds more material, such as whole files or people's feedback. It is
	// quoted as data.
	Context []Context
	// Guidance is added to the instructions. Never take it from the change itself.
	Guidance string
	// Taxonomy is the list of rule IDs. Nil means the default list.
	Taxonomy *taxonomy.Taxonomy
}

// A Context is a piece of material that a finding can cite by its ID.
type Context struct {
	ID, Text string
}

// Ask has a model review a change, in one call. The review has one run. With an
// error that run is incomplete, so a host can still track and report it.
func Ask(ctx context.Context, model provider.Model, r Request) (finding.Review, error) {
	if len(filesOf(r.Diff)) == 0 {
		return r.Read(provider.Answer{Incomplete: reviewable.ErrNoChange.Error()}), reviewable.ErrNoChange
	}
	answer, err := model.Ask(ctx, r.Prompt())
	if err != nil {
		err = fmt.Errorf("asking the model: %w", err)
		answer = provider.Answer{Incomplete: err.Error()}
	}
	return r.Read(answer), err
}
