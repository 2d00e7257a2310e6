package publish

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/summary"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// readers is how many comments' reactions are read at once.
const readers = 4

// Feedback returns people's answers by finding ID. Where reactions take a request for
// each comment, it reads only those to the wanted findings.
func Feedback(ctx context.Context, forge provider.Forge, state thread.State, wanted []evolution.Tracked) (map[string]thread.Feedback, error) {
	feedback := state.Feedback()
	counter, ok := forge.(provider.ReactionForge)
	if !ok {
		return feedback, nil
	}
	type thumbs struct{ up, down int }
	byComment, comments := map[string]*thumbs{}, state.Comments()
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(readers)
	for _, t := range wanted {
		for _, comment := range comments[t.ID] {
			if byComment[comment] != nil {
				continue
			}
			count := new(thumbs)
			byComment[comment] = count
			group.Go(func() (err error) {
				count.up, count.down, err = counter.Reactions(ctx, comment)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for _, t := range wanted {
		for _, comment := range comments[t.ID] {
			if f, count := feedback[t.ID], byComment[comment]; *count != (thumbs{}) {
				f.ThumbsUp, f.ThumbsDown = f.ThumbsUp+count.up, f.ThumbsDown+count.down
				feedback[t.ID] = f
			}
		}
	}
	return feedback, nil
}

// Guarded returns the review with a missing validation for each serious finding that it
// omits after a thumbs-down.
func Guarded(ctx context.Context, forge provider.Forge, state thread.State, review finding.Review, history evolution.History, decision policy.Result) (finding.Review, error) {
	var omitted []evolution.Tracked
	for _, r := range decision.Rulings {
		if r.Status == evolution.Unresolved && summary.Stands(r.State) {
			omitted = append(omitted, r.Tracked)
		}
	}
	for _, t := range history.Findings { // from the history, so that a rerun says the same
		if t.ClosedBy == evolution.ByOmission {
			omitted = append(omitted, t)
		}
	}
	omitted = slices.DeleteFunc(omitted, func(t evolution.Tracked) bool { return !t.Serious })
	feedback, err := Feedback(ctx, forge, state, omitted)
	if err != nil {
		return review, err
	}
	var result evolution.Result
	var downs []evolution.ThumbsDown
	for _, t := range omitted {
		result.Entries = append(result.Entries, evolution.Entry{Tracked: t})
		if feedback[t.ID].ThumbsDown > 0 {
			downs = append(downs, evolution.ThumbsDown{FindingID: t.ID})
		}
	}
	return evolution.Guard(review, result, downs).Review, nil
}
