package evolution_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
)

func TestCheckProvenance(t *testing.T) {
	run := modelRun(
		finding.Finding{Title: "a", ContextIDs: []string{"invented", "doc-2"}},
		finding.Finding{Title: "b", ContextIDs: []string{"invented", "also"}},
	)
	checked, rejected := evolution.CheckProvenance(run, []string{"doc-2", "doc-1"})
	assert.Equal(t, []string{"also", "invented"}, rejected)
	assert.Equal(t, []string{"doc-2"}, checked.Findings[0].ContextIDs)
	assert.Empty(t, checked.Findings[1].ContextIDs)
	assert.Equal(t, []string{"invented", "doc-2"}, run.Findings[0].ContextIDs, "the input is not modified")
}

func TestGuard(t *testing.T) {
	blocker, nit := shopBlocker, shopNit
	blocker.ContextIDs, nit.ContextIDs = []string{"comment-7"}, []string{"comment-7"}
	byContext := evolution.ThumbsDown{ContextID: "comment-7"}

	tests := []struct {
		reason string
		first  finding.Finding
		source string
		second finding.Run
		down   evolution.ThumbsDown
		held   bool
	}{
		{"linked by context ID", blocker, shopSource, modelRun(), byContext, true},
		{"linked by title", blocker, shopSource, modelRun(), evolution.ThumbsDown{Title: " sql injection  through ORDER_ID"}, true},
		{"not linked", blocker, shopSource, modelRun(), evolution.ThumbsDown{ContextID: "comment-8"}, false},
		{"not serious", nit, shopSource, modelRun(), byContext, false},
		{"not omitted", blocker, shopSource, modelRun(blocker), byContext, false},
		{"fixed", blocker, shopFixed, modelRun(), byContext, false},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			pr := &pullRequest{t: t}
			first := pr.push("h1", shopSource, modelRun(test.first))
			review := finding.Review{Runs: []finding.Run{test.second}}
			got := evolution.Guard(review, pr.review("h2", shopTree(test.source), test.second), []evolution.ThumbsDown{test.down})
			if !test.held {
				assert.Equal(t, evolution.Guarded{Review: review}, got)
				return
			}
			assert.Equal(t, []string{first.Title}, titlesOf(got.Held))
			assert.True(t, got.ContextIncomplete)
			assert.Equal(t, []string{"Omitted after negative feedback: " + first.Title + " (" + first.ID + ")"}, got.Review.MissingValidations)
			assert.Equal(t, review.Runs, got.Review.Runs, "it is not put back")
		})
	}
}
