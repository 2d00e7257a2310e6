package scenario_test

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

const shopRemark = "This is an SQL injection: `order_id` is concatenated into the query. Please bind it."

// say opens a thread on shop.py that has no marker.
func (p *testPull) say(as func(thread.Write) error, line int, body string) thread.Thread {
	p.t.Helper()
	require.NoError(p.t, as(thread.Write{Action: thread.Open, Head: p.head, Anchor: thread.Anchor{Path: "shop.py", OldPath: "shop.py", NewLine: line}, Body: body}))
	return p.threads()[len(p.threads())-1]
}

func (p *testPull) ourAccount(w thread.Write) error { return p.Apply(p.t.Context(), w) }

func TestWhatIsAlreadySaidOpensNoThread(t *testing.T) {
	pull := newPull(t)
	said := pull.say(pull.StrangerWrites, 5, shopRemark)
	pull.say(pull.PersonWrites, 15, "Could we write a tarball? The importer cannot read zip files.")
	pull.Push(map[string]string{"shop.py": strings.Repeat("import sys\n", 20) + shopSource})
	injection, shell := shopInjection, shopShell
	injection.Line, shell.Line = injection.Line+20, shell.Line+20

	published := pull.report(injection, shell)
	assert.Equal(t, []thread.Action{thread.Open}, threadActions(published), "the remark on the shell's line is about something else")
	assert.Len(t, published.Gate.Violations, 2, "it still counts")
	assert.Contains(t, pull.summary(), injection.Body)
	assert.Contains(t, pull.summary(), said.URL)
	assert.Contains(t, published.Threads, thread.Link{URL: said.URL, IDs: []string{published.Result.Entries[0].ID}})

	pull.Push(map[string]string{"notes.txt": "skipped\n"})
	pull.report(shell)
	pull.Push(map[string]string{"notes.txt": "reworded\n"})
	injection.Title, injection.Body = "An attacker can read any row through find_order", "Use a placeholder."
	assert.Empty(t, threadActions(pull.report(injection, shell)))

	pull.Push(map[string]string{"shop.py": strings.Repeat("import sys\n", 20) + shopWithoutInjection})
	assert.Empty(t, threadActions(pull.report(shell)))
	assert.Equal(t, said, pull.threads()[0], "it is not ours to close")
}

func TestAResolvedThreadCountsOnlyIfItIsOurAccounts(t *testing.T) {
	for threads, ours := range map[int]bool{1: true, 2: false} {
		pull := newPull(t)
		author := pull.PersonWrites
		if ours {
			author = pull.ourAccount
		}
		said := pull.say(author, 5, shopRemark)
		assert.Empty(t, threadActions(pull.report(shopInjection)))
		require.NoError(t, pull.PersonWrites(thread.Write{Action: thread.Resolve, Thread: said.ID}))
		assert.False(t, pull.report(shopInjection).Gate.Passed, "to resolve it is no dismissal")
		assert.Len(t, pull.threads(), threads)
	}
}

func TestALinterRepeatsNoOtherPublisher(t *testing.T) {
	pull := newPull(t)
	pull.Capabilities.Resolve = false
	pull.report(shopInjection)
	linted := shopFinding(5, "S608", finding.High, "Possible SQL injection through string-based query construction", "")
	lint := finding.Run{Producer: "linter", Deterministic: true, Findings: []finding.Finding{linted}}
	assert.Empty(t, threadActions(pull.publish(lint)))

	pull.reply(pull.PersonWrites, shopInjection, dismissal)
	assert.True(t, pull.report(shopInjection).Gate.Passed)
	published := pull.publish(lint)
	assert.False(t, published.Gate.Passed, "the command was for the other publisher")
	assert.Equal(t, []thread.Action{thread.Open}, threadActions(published), "that one has closed its thread")
}

func TestAThreadsCommitIsReadOnlyIfItIsAnID(t *testing.T) {
	pull := newPull(t)
	pull.head = "--not a commit"
	pull.say(pull.StrangerWrites, 5, shopRemark)
	pull.tracker.Source = strictSource{pull.Forge}
	assert.Empty(t, threadActions(pull.report(shopInjection)))
}

// A strictSource fails on a revision that looks like an option.
type strictSource struct{ provider.Source }

func (s strictSource) Read(ctx context.Context, rev, path string) (code.Content, error) {
	if strings.HasPrefix(rev, "-") {
		return code.Content{}, errCrash
	}
	return s.Source.Read(ctx, rev, path)
}
