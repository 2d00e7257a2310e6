package scenario_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/thread"
)

// Whatever the author, the reviewer, other people and the forge do, a rerun writes
// nothing, no finding has two threads, and we never close the thread of one that counts.
func TestPublishOverRandomPullRequests(t *testing.T) {
	markedID := regexp.MustCompile(` id=(\w+)`)
	for seed := range uint64(20) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			chance := func(percent int) bool { return random.IntN(100) < percent }
			pull := newPull(t)
			pull.Capabilities = thread.Capabilities{Resolve: chance(60), Reply: chance(50), FileThreads: chance(50)}
			pull.options.Planner.Budget = random.IntN(4)
			linter, touched := chance(30), map[string]bool{}
			for range 8 {
				shift := random.IntN(3)
				source, findings := shopSource, []finding.Finding{shopDivision, shopShell, shopInjection}
				if chance(40) {
					source, findings = shopWithoutInjection, findings[:2]
				}
				pull.Push(map[string]string{"shop.py": strings.Repeat("import sys\n", shift) + source})
				if chance(20) {
					pull.Rebase(nil)
				}
				if threads := pull.threads(); len(threads) > 0 && chance(20) {
					id := threads[random.IntN(len(threads))].ID
					touched[id] = true
					require.NoError(t, pull.PersonWrites(thread.Write{Action: []thread.Action{thread.Resolve, thread.Reopen}[random.IntN(2)], Thread: id}))
				}

				run := finding.Run{Producer: "model", Deterministic: linter}
				for _, f := range findings {
					if f.Line += shift; chance(20) {
						f.Severity = finding.Low
					}
					if chance(70) {
						run.Findings = append(run.Findings, f)
					}
				}
				if chance(10) {
					run.Incomplete = "timed out"
				}
				if chance(30) { // and nobody reruns the job
					pull.AfterWrite = failAt(random.IntN(4), errCrash)
					_, _ = pull.try(run)
					pull.AfterWrite = nil
					continue
				}

				open := map[string]bool{}
				for _, f := range pull.publish(run).Result.History.Open() {
					open[f.ID] = true
				}
				seen := map[string]bool{}
				for _, th := range pull.threads() {
					id := markedID.FindStringSubmatch(th.Comments[0].Body)[1]
					require.False(t, seen[id], "two threads for %s", id)
					seen[id] = true
					if !touched[th.ID] {
						saysGone := strings.Contains(th.Comments[len(th.Comments)-1].Body, "No longer present")
						require.Equal(t, !open[id], saysGone)
						require.Equal(t, !open[id] && pull.Capabilities.Resolve, th.Resolved)
					}
				}
			}
		})
	}
}
