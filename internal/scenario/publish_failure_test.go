package scenario_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

var errCrash = errors.New("the job was killed")

// failAt returns a hook that fails call n, counting from 0.
func failAt(n int, err error) func(thread.Write) error {
	return func(thread.Write) error {
		if n--; n == -1 {
			return err
		}
		return nil
	}
}

// refuse returns a hook by which the token may not make some kinds of write.
func refuse(actions ...thread.Action) func(thread.Write) error {
	return func(w thread.Write) error {
		if slices.Contains(actions, w.Action) {
			return provider.ErrNotPermitted
		}
		return nil
	}
}

// liveThrough publishes a first review, a fix and a return, rerunning a job that fails.
func liveThrough(pull *testPull) {
	regraded := shopDivision
	regraded.Severity = finding.High
	for _, step := range []struct {
		source   string
		findings []finding.Finding
	}{
		{shopSource, []finding.Finding{shopInjection, shopDivision}},
		{shopWithoutInjection, []finding.Finding{regraded}},
		{shopSource, []finding.Finding{shopInjection, regraded, shopShell}},
	} {
		pull.Push(map[string]string{"shop.py": step.source})
		run := modelRun(step.findings...)
		if _, err := pull.try(run); err != nil {
			require.ErrorIs(pull.t, err, errCrash)
			_, err = pull.try(run)
			require.NoError(pull.t, err)
		}
	}
}

func TestPublishSurvivesAFailureAtEveryWrite(t *testing.T) {
	for name, setUp := range map[string]func(*testPull){
		"a forge that resolves":   func(*testPull) {},
		"a forge that replies":    func(p *testPull) { p.Capabilities.Resolve = false },
		"a forge that only edits": func(p *testPull) { p.Capabilities = thread.Capabilities{} },
		"summary mode":            func(p *testPull) { p.options.Planner.SummaryMode = true },
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				clean := newPull(t)
				setUp(clean)
				liveThrough(clean)
				for n := range clean.Writes() {
					for _, failure := range []error{errCrash, provider.ErrUncertain} {
						before, after := newPull(t), newPull(t)
						before.BeforeWrite, after.AfterWrite = failAt(n, failure), failAt(n, failure)
						for _, pull := range []*testPull{before, after} {
							setUp(pull)
							liveThrough(pull)
							require.Equal(t, clean.Writes(), pull.Writes(), "write %d: %v", n, failure)
						}
					}
				}
			})
		})
	}
}

func TestPublishKeepsASpilledHistoryWholeAtEveryWrite(t *testing.T) {
	pull := newPull(t)
	pull.options.Planner.Floor = finding.Blocker
	findings := pull.pushHandlers(600)
	known := 0
	pull.AfterWrite = func(thread.Write) error { return errCrash }
	for _, n := range []int{500, 550, 600} {
		pull.Push(map[string]string{"notes.txt": fmt.Sprintln(n)})
		crashes := 0
		for ; len(pull.pending().History.Findings) != n; crashes++ {
			require.Len(t, pull.pending().History.Findings, known)
			_, err := pull.try(modelRun(findings[:n]...))
			require.ErrorIs(t, err, errCrash)
		}
		require.Greater(t, crashes, 1, "the history is spilled")
		known = n
	}
	assert.Empty(t, pull.report(findings...).Writes)

	pull.PersonDeletes(pull.Writes()[len(pull.Writes())-2].Comment)
	_, err := pull.try(modelRun())
	assert.ErrorContains(t, err, "part of its history is missing")
}

func TestPublishAfterACrashKeepsWhatHadNoThreadYet(t *testing.T) {
	pull := newPull(t)
	pull.AfterWrite = failAt(1, errCrash)
	_, err := pull.try(modelRun(shopInjection, shopShell))
	require.ErrorIs(t, err, errCrash)
	assert.Equal(t, thread.Full, pull.pending().Range.Extent)

	reworded := shopShell
	reworded.Title = "Command injection through `name`"
	published := pull.report(reworded)
	assert.Len(t, pull.threads(), 1)
	assert.Len(t, published.Result.History.Open(), 2)
}

func TestPublishLooksBeforeItRepeats(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pull := newPull(t)
		pull.AfterWrite = func(thread.Write) error { return provider.ErrUncertain }
		pull.report(pull.pushHandlers(5)...)
		assert.Len(t, pull.Writes(), 6, "every write was stored and answered with a 502")

		pull.BeforeWrite = pull.AfterWrite
		_, err := pull.try(modelRun(shopInjection))
		assert.ErrorIs(t, err, provider.ErrUncertain, "a forge that stays down ends the job")
	})
}

func TestPublishWritesNothingAfterAFailedRead(t *testing.T) {
	for _, failing := range []string{"PullRequest", "Discussion", "Diff"} {
		pull := newPull(t)
		pull.BeforeRead = func(method string) error {
			if method == failing {
				return errCrash
			}
			return nil
		}
		_, err := pull.try(modelRun(shopInjection))
		assert.ErrorIs(t, err, errCrash)
		assert.Empty(t, pull.Writes())
	}
}

func TestPublishUnderARateLimit(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pull := newPull(t)
		findings := pull.pushHandlers(65)
		pull.BeforeWrite = failAt(1+20, &provider.RateLimitError{RetryAfter: time.Hour})
		_, err := pull.try(modelRun(findings...))
		assert.ErrorContains(t, err, "run again in 1h")
		assert.Len(t, pull.threads(), 20)

		start := time.Now()
		pull.BeforeWrite = failAt(10, &provider.RateLimitError{RetryAfter: 30 * time.Second})
		assert.Len(t, pull.report(findings...).Writes, 45)
		assert.Equal(t, 30*time.Second, time.Since(start))
	})
}

func TestPublishWithATokenThatMayNotResolve(t *testing.T) {
	for comments, refused := range map[int][]thread.Action{2: {thread.Resolve}, 1: {thread.Resolve, thread.Reply}} {
		pull := newPull(t)
		pull.BeforeWrite = refuse(refused...)
		pull.report(shopInjection)
		pull.Push(map[string]string{"shop.py": shopWithoutInjection})
		pull.report()
		pull.Push(map[string]string{"notes.txt": "unrelated\n"})
		assert.Empty(t, threadActions(pull.report()))

		closed := pull.threadOf(shopInjection)
		assert.Len(t, closed.Comments, comments)
		assert.Equal(t, 1, strings.Count(fmt.Sprint(closed), "No longer present"))
	}
}

func TestPublishInSummaryMode(t *testing.T) {
	pull := newPull(t)
	pull.options.Planner.SummaryMode = true
	publish := func(run finding.Run, state thread.CheckState, reviews int) {
		t.Helper()
		published := pull.publish(run)
		checks, err := pull.Checks(t.Context(), published.PullRequest.Head)
		require.NoError(t, err)
		require.Len(t, checks, 1)
		assert.Equal(t, state, checks[0].State)
		assert.Equal(t, published.Result.Key, checks[0].ExternalID)
		assert.Len(t, pull.discussion().Reviews, reviews)
	}
	publish(finding.Run{Producer: "model", Incomplete: "timed out"}, thread.Errored, 0)
	publish(modelRun(shopDivision), thread.Passed, 1)
	publish(modelRun(shopDivision, shopInjection), thread.Failed, 1)
	pull.Push(map[string]string{"shop.py": shopWithoutInjection})
	publish(modelRun(shopDivision), thread.Passed, 2)

	assert.Empty(t, pull.threads())
	assert.Contains(t, pull.discussion().Reviews[1].Body, shopDivision.Body)
}

func TestPublishWithAStore(t *testing.T) {
	newLeasedPull := func(t *testing.T) *testPull {
		t.Helper()
		pull := newPull(t)
		pull.options.Planner.SummaryMode, pull.options.Store, pull.options.Lease = true, providertest.NewStore(), time.Minute
		return pull
	}
	t.Run("a slow worker keeps others out", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			pull := newLeasedPull(t)
			pull.BeforeRead = func(method string) error {
				if method == "Diff" {
					time.Sleep(time.Hour)
					_, err := pull.try(modelRun(shopShell))
					assert.ErrorIs(t, err, provider.ErrLeased)
				}
				return nil
			}
			pull.report(shopInjection)
		})
	})
	t.Run("a write without an answer is waited for", func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			pull := newLeasedPull(t)
			pull.BeforeWrite = func(thread.Write) error { return provider.ErrUncertain }
			_, err := pull.try(modelRun(shopInjection))
			require.ErrorIs(t, err, provider.ErrUncertain)

			pull.BeforeWrite = nil
			_, err = pull.try(modelRun(shopInjection))
			require.ErrorIs(t, err, provider.ErrLeased)
			time.Sleep(2 * time.Minute)
			pull.report(shopInjection)
			assert.Len(t, pull.discussion().Reviews, 1)
		})
	})
	t.Run("a confirmed review is not sent again, though the forge does not show it", func(t *testing.T) {
		first, lagging := newLeasedPull(t), newPull(t)
		lagging.options = first.options
		first.report(shopInjection)
		lagging.report(shopInjection)
		assert.Empty(t, lagging.discussion().Reviews)
	})
}
