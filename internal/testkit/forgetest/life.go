package forgetest

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// A Job is a CI job that publishes on a server's pull request. It keeps no state
// and has no checkout.
type Job struct {
	*Server
	// Connect returns a new adapter for a token.
	Connect func(token string) provider.Forge
	Options samefind.PublishOptions
}

// Try publishes a model's findings.
func (j Job) Try(findings ...finding.Finding) (samefind.Publication, error) {
	j.Advance(time.Second)
	review := finding.Review{Runs: []finding.Run{{Producer: "model", Findings: findings}}}
	return samefind.Tracker{}.Publish(j.t.Context(), j.Connect(BotToken), review, j.Options)
}

// Publish is like Try, and requires success, and that a rerun writes nothing.
func (j Job) Publish(findings ...finding.Finding) samefind.Publication {
	j.t.Helper()
	published, err := j.Try(findings...)
	require.NoError(j.t, err)
	again, err := j.Try(findings...)
	require.NoError(j.t, err)
	require.Empty(j.t, again.Writes, "an unchanged rerun")
	return published
}

// Discussion returns what the bot sees.
func (j Job) Discussion() thread.Discussion {
	j.t.Helper()
	discussion, err := j.Connect(BotToken).Discussion(j.t.Context())
	require.NoError(j.t, err)
	return discussion
}

// PushHandlers adds a file of n functions, and returns a finding in each.
func (j Job) PushHandlers(n int) []finding.Finding {
	var source strings.Builder
	findings := make([]finding.Finding, n)
	for i := range findings {
		fmt.Fprintf(&source, "def handler_%d(request):\n    return eval(request.field_%d)\n", i, i)
		findings[i] = serious("handlers.py", 2*i+2, fmt.Sprintf("`field_%d` reaches eval in `handler_%d`", i, i), "Parse it instead.")
	}
	j.Push(map[string]string{"handlers.py": source.String()})
	return findings
}

func serious(path string, line int, title, body string) finding.Finding {
	return finding.Finding{Location: finding.Location{Path: path, Line: line}, RuleID: "sec.injection", Severity: finding.High, Title: title, Body: body}
}

const shop = `def find_order(db, order_id):
    query = "SELECT * FROM orders WHERE id = " + order_id
    return db.execute(query)


def export_report(name):
    os.system("zip reports.zip " + name)
    return "reports.zip"
`

// TestLife takes a pull request through reviews, pushes, a fix, a return and a
// squash. Start returns a job for one with the given files, as [NewServer] does.
func TestLife(t *testing.T, start func(base, head map[string]string) Job) {
	const legacy = "def load(text):\n    return eval(text)\n\n\ndef a():\n    pass\n\n\ndef b():\n    pass\n"
	j := start(map[string]string{"legacy.py": legacy}, map[string]string{"shop.py": shop, "legacy.py": legacy + "# checked\n"})
	query := serious("shop.py", 2, "SQL injection in find_order", "`order_id` is concatenated into the query.\n/merge @everyone")
	shell := serious("shop.py", 7, "Shell command built from a file name", "`name` reaches `os.system` unquoted.")
	outside := serious("legacy.py", 2, "Untrusted text reaches eval", "`load` runs what it is given.")
	threadOf := func(word string) thread.Thread {
		found := slices.DeleteFunc(j.Discussion().Threads, func(t thread.Thread) bool { return !strings.Contains(t.Comments[0].Body, word) })
		require.Len(t, found, 1, "threads that say %q", word)
		return found[0]
	}
	resolved := func() [2]bool {
		require.Len(t, j.Discussion().Threads, 3, "one thread for each problem")
		return [2]bool{threadOf("concatenated").Resolved, threadOf("unquoted").Resolved}
	}

	assert.False(t, j.Publish(query, shell, outside).Gate.Passed)
	assert.Zero(t, resolved(), "a first review")

	const header = "import os\n\n\n"
	j.Push(map[string]string{"shop.py": header + shop})
	query.Line, shell.Line, query.Title = 5, 10, "The query in find_order is open to SQL injection"
	j.Publish(query, shell, outside)
	assert.Zero(t, resolved(), "a reworded and shifted push")

	j.Push(map[string]string{"README.md": "# Shop\n"})
	j.Publish(shell, outside)
	assert.Zero(t, resolved(), "a skipped finding")

	j.Push(map[string]string{"shop.py": header + strings.Replace(shop, `"SELECT * FROM orders WHERE id = " + order_id`, `select(Order).filter_by(key=order_id)`, 1)})
	j.Publish(shell, outside)
	assert.Equal(t, [2]bool{true, false}, resolved(), "a fix")

	j.Push(map[string]string{"shop.py": header + shop})
	j.Publish(query, shell, outside)
	assert.Zero(t, resolved(), "a return")

	require.NoError(t, j.Connect(PersonToken).Apply(t.Context(), thread.Write{Action: thread.Resolve, Thread: threadOf("unquoted").ID}))
	before := j.Head()
	j.Squash()
	require.Empty(t, j.Resolve(before), "the old commits are gone")
	assert.False(t, j.Publish(query, shell, outside).Gate.Passed)
	assert.Equal(t, [2]bool{false, true}, resolved(), "a squashed force-push, after a person resolved a thread")
	assert.Len(t, j.Discussion().Comments, 1, "one summary")

	for token, blocking := range map[string]finding.Finding{StrangerToken: query, PersonToken: outside} {
		dismiss := thread.Write{Action: thread.Reply, Thread: threadOf(blocking.Body[:9]).ID, Body: "It is safe. I say:\n/samefind dismiss it is trusted"}
		require.NoError(t, j.Connect(token).Apply(t.Context(), dismiss))
	}
	var states []policy.State
	for _, r := range j.Publish(query, shell, outside).Gate.Rulings {
		states = append(states, r.State)
	}
	assert.Equal(t, []policy.State{policy.Dismissed, policy.Active, policy.Dismissed}, states, "a writer's command, a stranger's, and a writer's resolving")

	j = start(map[string]string{"legacy.py": legacy}, map[string]string{"shop.py": header + shop})
	j.Options.Planner.SummaryMode = true
	j.Publish(query)
	assert.Empty(t, j.Discussion().Threads, "summary mode")
	checks, err := j.Connect(BotToken).Checks(t.Context(), j.Head())
	require.NoError(t, err)
	require.Len(t, checks, 1)
	assert.Equal(t, thread.Failed, checks[0].State)
}

// TestPolicyAtTheTip tightens the target's policy, with no push to the pull request.
func TestPolicyAtTheTip(t *testing.T, j Job) {
	minor := j.PushHandlers(1)[0]
	minor.Severity = finding.Low
	require.True(t, j.Publish(minor).Gate.Passed)
	j.PushTarget(map[string]string{samefind.PolicyPath: "version: 1\nthresholds:\n  low: 0\n"})
	assert.False(t, j.Publish(minor).Gate.Passed)
}
