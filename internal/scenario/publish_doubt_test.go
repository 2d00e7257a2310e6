package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/thread"
)

// Whether or not the matcher takes the new bug for the old one, both texts are shown.
func TestABugFromABadFixIsShown(t *testing.T) {
	const locked = "def move(self, key):\n    self.lock.acquire()\n%s    self.items[key] += 1\n    return self.items[key]\n"
	const fetch = "def fetch(url):\n%s    reply = session.get(url)\n    return reply.json()\n"
	const query = "def find(db, name, column):\n    sql = f\"SELECT %s\"\n    return db.execute(sql, locals())\n"
	for name, test := range map[string]struct {
		source, before, after string
		first, second         finding.Finding
	}{
		"on an added line": {
			locked, "", "    self.lock.release()\n",
			shopFinding(2, "", finding.High, "The lock is never released in `move`", "`self.lock` is acquired and never released, so the next call blocks. Call `self.lock.release()`."),
			shopFinding(3, "", finding.High, "The lock is released too early in `move`", "`self.lock.release()` comes before the update, so the next call races with it."),
		},
		"on the same, unchanged line": {
			fetch, "", "    session.timeout = 5\n",
			shopFinding(2, "", finding.Medium, "The request has no timeout", "`session.get` can hang forever. Set a timeout."),
			shopFinding(3, "", finding.Medium, "The timeout has no effect on the request", "`session.get` ignores `session.timeout`. Pass the timeout as an argument."),
		},
		"on the edited line, and regraded": {
			query, "* FROM users WHERE name = '{name}'", "{column} FROM users WHERE name = :name",
			shopFinding(2, "sec.injection", finding.High, "SQL injection via `name`", "`name` is interpolated into the query."),
			shopFinding(2, "sec.injection", finding.Blocker, "SQL injection via `column`", "`column` is interpolated into the query."),
		},
	} {
		// A job that is cut short at any write is run again.
		for crash := range 3 {
			t.Run(fmt.Sprint(name, " ", crash), func(t *testing.T) {
				pull := newPull(t)
				pull.Push(map[string]string{"shop.py": fmt.Sprintf(test.source, test.before)})
				pull.report(test.first)
				pull.Push(map[string]string{"shop.py": fmt.Sprintf(test.source, test.after)})
				pull.AfterWrite = failAt(crash, errCrash)
				_, _ = pull.try(modelRun(test.second))
				pull.AfterWrite = nil
				pull.report(test.second)

				require.Len(t, pull.threads(), 1)
				said := fmt.Sprint(pull.threads()[0].Comments)
				assert.Equal(t, [2]int{1, 1}, [2]int{strings.Count(said, test.first.Body), strings.Count(said, test.second.Body)}, said)
				assert.False(t, pull.threads()[0].Resolved)
			})
		}
	}
}

func TestADismissedFindingInOtherWordsIsShown(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection)
	pull.person(thread.Resolve, shopInjection)
	pull.report(shopInjection)
	assert.NotContains(t, pull.summary(), shopInjection.Body)

	reworded := shopInjection
	reworded.Body = "The query is concatenated from `order_id`, which is also not checked to be the caller's."
	assert.True(t, pull.report(reworded).Gate.Passed)
	assert.Contains(t, pull.summary(), reworded.Body)
}

// During a judge's outage a repeat joins its thread as a finding of its own.
func TestAFollowUpKeepsItsWords(t *testing.T) {
	first := shopFinding(11, "", finding.Medium, "Division by zero for an empty cart", "")
	repeats := []finding.Finding{
		shopFinding(11, "", finding.Medium, "Computing the mean crashes if nothing was bought", ""),
		shopFinding(11, "", finding.Medium, "The mean crashes when nothing was bought", ""),
	}
	pull, judge := newPull(t), &scriptedJudge{err: errCrash}
	pull.tracker.Judge = judge.answer
	pull.report(first)
	for push := range 4 {
		pull.Push(map[string]string{"shop.py": strings.Repeat("\n", push+1) + shopSource})
		repeat := repeats[push%2]
		repeat.Line += push + 1
		_, err := pull.try(modelRun(repeat))
		require.NoError(t, err)
		require.Len(t, pull.threads(), 1)
		require.Len(t, pull.threads()[0].Comments, 2)
		assert.Contains(t, pull.threads()[0].Comments[1].Body, repeats[0].Title, "push %d", push)
		if push == 2 {
			judge.err, judge.same = nil, true
		}
	}
}
