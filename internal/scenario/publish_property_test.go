package scenario_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/thread"
)

// Whatever the author, the reviewer, other people and the forge do, a rerun writes
// nothing, no finding has two threads, and we never close the thread of one that counts.
func TestPublishOverRandomPullRequests(t *testing.T) {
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
				} else if len(threads) > 0 && chance(30) {
					write := []func(thread.Write) error{pull.PersonWrites, pull.StrangerWrites}[random.IntN(2)]
					require.NoError(t, write(thread.Write{Action: thread.Reply, Thread: threads[random.IntN(len(threads))].ID, Body: "/samefind dismiss it is fine"}))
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

				published := pull.publish(run)
				counts, seen := map[string]bool{}, map[string]bool{}
				for _, r := range published.Gate.Rulings {
					counts[r.ID] = r.State == policy.Active
					require.NotContains(t, r.Why, "guest")
				}
				for i, th := range pull.threads() {
					link := published.Threads[i]
					if touched[th.ID] {
						continue
					}
					for _, id := range link.IDs {
						require.False(t, seen[id], "two threads for %s", id)
						seen[id] = true
					}
					open := slices.ContainsFunc(link.IDs, func(id string) bool { return counts[id] })
					require.Equal(t, !open, link.Closed)
					require.Equal(t, !open && pull.Capabilities.Resolve, th.Resolved)
				}
			}
		})
	}
}

// Whatever people do and wherever a job dies, a rerun writes nothing, every finding that
// counts can be read, and only a writer's word takes one out of the gate.
func TestALifeAmongRandomPeople(t *testing.T) {
	for seed := range uint64(8) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 1))
			l, pull := newLife(t), newPull(t)
			pull.Capabilities = thread.Capabilities{Resolve: seed&1 == 0, Reply: seed&2 == 0}
			pull.ResolveOutdated = random.IntN(4) == 0
			if seed&4 == 0 {
				pull.tracker.Judge = l.judge
			}
			writerActed := map[string]bool{} // by ID
			var links []thread.Link
			for push := range lifePushes {
				l.edit(push)
				pull.Push(l.files)
				for i, link := range links {
					if random.IntN(8) > 0 {
						continue
					}
					act := pull.StrangerWrites
					if random.IntN(2) == 0 {
						act = pull.PersonWrites
						for _, id := range link.IDs {
							writerActed[id] = true
						}
					}
					action := []thread.Action{thread.Resolve, thread.Reopen, thread.Reply}[random.IntN(3)]
					require.NoError(t, act(thread.Write{Action: action, Thread: pull.threads()[i].ID, Body: dismissal}))
				}
				run := l.review(push).Runs[0]
				pull.AfterWrite = failAt(random.IntN(30), errCrash)
				_, _ = pull.try(run)
				pull.AfterWrite = nil

				published := pull.publish(run)
				links = published.Threads
				visible := pull.summary()
				_, visible, _ = strings.Cut(visible, "**Findings without")
				for _, th := range pull.threads() {
					if !th.Resolved {
						visible += fmt.Sprint(th.Comments)
					}
				}
				for _, r := range published.Gate.Rulings {
					require.True(t, r.State != policy.Dismissed || writerActed[r.ID], "push %d: %s", push+1, r.Title)
					if r.State == policy.Active && r.Status.Reported() {
						require.Contains(t, visible, r.ID, "push %d: %s", push+1, r.Title)
					}
				}
			}
		})
	}
}
