package scenario_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/thread"
)

func BenchmarkPublishUnchanged(b *testing.B) {
	for _, n := range []int{50, 500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			pull := newPull(b)
			pull.options.Planner.Budget = 500
			run := modelRun(pull.pushHandlers(n)...)
			pull.publish(run)
			for b.Loop() {
				_, err := pull.try(run)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(len(pull.discussion().Comments)-1), "history-pages")
		})
	}
}

// BenchmarkPublishDiscussed plans a review in which each finding was dismissed, or had been
// said by another reviewer.
func BenchmarkPublishDiscussed(b *testing.B) {
	for _, how := range []string{"dismissed", "said"} {
		for _, n := range []int{50, 500, 5000} {
			b.Run(fmt.Sprintf("%s/%d", how, n), func(b *testing.B) {
				pull := newPull(b)
				pull.options.Planner.Budget = n
				run := modelRun(pull.pushHandlers(n)...)
				if how == "dismissed" {
					pull.publish(run)
					for _, t := range pull.threads() {
						require.NoError(b, pull.PersonWrites(thread.Write{Action: thread.Reply, Thread: t.ID, Body: dismissal}))
					}
				} else {
					head := pull.Push(map[string]string{"notes.txt": "reviewed\n"})
					for _, f := range run.Findings {
						anchor := thread.Anchor{Path: f.Path, OldPath: f.Path, NewLine: f.Line}
						require.NoError(b, pull.StrangerWrites(thread.Write{Action: thread.Open, Head: head, Anchor: anchor, Body: f.Title}))
					}
				}
				pull.options.DryRun = true
				for b.Loop() {
					pull.publish(run)
				}
			})
		}
	}
}
