package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/review"
	"github.com/samefind/samefind/thread"
)

const dismissal = "/samefind dismiss the ID is always a number"

// shopEdited changes the line of shopInjection, and does not mend it.
var shopEdited = strings.Replace(shopSource, "+ order_id", "+ str(order_id)", 1)

// reply answers in a finding's thread as one of the fake's people, and returns the
// comment's ID.
func (p *testPull) reply(as func(thread.Write) error, f finding.Finding, body string) string {
	p.t.Helper()
	require.NoError(p.t, as(thread.Write{Action: thread.Reply, Thread: p.threadOf(f).ID, Body: body}))
	comments := p.threadOf(f).Comments
	return comments[len(comments)-1].ID
}

func (p *testPull) comment(as func(thread.Write) error, body string) {
	p.t.Helper()
	require.NoError(p.t, as(thread.Write{Action: thread.PostComment, Body: body}))
}

func TestADismissalHoldsUntilTheCodeChanges(t *testing.T) {
	for how, dismiss := range map[string]func(pull *testPull, id string){
		"resolving": func(pull *testPull, _ string) { pull.person(thread.Resolve, shopInjection) },
		"a command": func(pull *testPull, _ string) { pull.reply(pull.PersonWrites, shopInjection, dismissal) },
		"after words": func(pull *testPull, _ string) {
			pull.reply(pull.PersonWrites, shopInjection, "> SQL injection\r\n\r\nI checked.\r\n/Samefind  Dismiss: it is fine\r\n")
		},
		"an ID": func(pull *testPull, id string) {
			pull.comment(pull.PersonWrites, "/samefind dismiss `"+id+"` it is fine")
		},
		"an ID in a review": func(pull *testPull, id string) {
			require.NoError(t, pull.PersonWrites(thread.Write{Action: thread.PostReview, Body: "/samefind dismiss " + id + " it is fine"}))
		},
	} {
		t.Run(how, func(t *testing.T) {
			pull := newPull(t)
			dismiss(pull, pull.report(shopInjection).Result.Entries[0].ID)
			moved := shopInjection
			for i, reported := range []bool{false, true, false, false, false, false, true} {
				pull.Push(map[string]string{"shop.py": strings.Repeat("import sys\n", i) + strings.Replace(shopSource, "+ order_id", "+ order_id  # checked", i%2)})
				if moved.Line = shopInjection.Line + i; i == 3 {
					pull.Rebase(nil)
				}
				run := modelRun()
				if reported {
					run = modelRun(moved)
				}
				require.True(t, pull.publish(run).Gate.Passed, "push %d", i)
				require.Contains(t, pull.summary(), "dismissed by dev")
			}
			assert.True(t, pull.threadOf(shopInjection).Resolved)
			assert.NotContains(t, fmt.Sprint(pull.threads()), "No longer present")

			pull.Push(map[string]string{"shop.py": shopEdited})
			assert.False(t, pull.report(shopInjection).Gate.Passed)
			assert.Contains(t, pull.summary(), "changed since it was dismissed")
			pull.Push(map[string]string{"shop.py": shopSource})
			published := pull.report(shopInjection)
			assert.False(t, published.Gate.Passed, "the old decision is spent")

			pull.comment(pull.PersonWrites, "/samefind dismiss "+published.Result.Entries[0].ID+" still fine")
			assert.True(t, pull.report(shopInjection).Gate.Passed)
			assert.Contains(t, pull.summary(), "dismissed by dev: still fine")
		})
	}
}

func TestWhatNeverMovesTheGate(t *testing.T) {
	says := func(body string) func(*testPull, string) {
		return func(pull *testPull, _ string) { pull.reply(pull.PersonWrites, shopInjection, body) }
	}
	for what, test := range map[string]struct {
		act     func(pull *testPull, id string)
		summary string
	}{
		"a stranger resolves": {func(pull *testPull, _ string) {
			require.NoError(t, pull.StrangerWrites(thread.Write{Action: thread.Resolve, Thread: pull.threadOf(shopInjection).ID}))
		}, "guest resolved the thread at `shop.py:5`, but the forge does not show that they have write access"},
		"a stranger's command": {func(pull *testPull, _ string) { pull.reply(pull.StrangerWrites, shopInjection, dismissal) }, "write access"},
		"a stranger's ID":      {func(pull *testPull, id string) { pull.comment(pull.StrangerWrites, "/samefind dismiss "+id+" fine") }, "write access"},
		"our own account": {func(pull *testPull, _ string) {
			pull.reply(func(w thread.Write) error { return pull.Apply(t.Context(), w) }, shopInjection, dismissal)
		}, "own account"},
		"no reason":           {says("/samefind dismiss"), "no reason"},
		"an ID cut short":     {func(pull *testPull, id string) { says("/samefind dismiss "+id[:9]+" fine")(pull, id) }, "no finding here has the ID"},
		"no ID, in no thread": {func(pull *testPull, _ string) { pull.comment(pull.PersonWrites, dismissal) }, "needs the finding's ID"},
		"a quoted command":    {act: says("> " + dismissal + "\n\nYou cannot do that.")},
		"a mentioned command": {act: says("You could write " + dismissal)},
		"a command as code":   {act: says("```\n" + dismissal + "\n```")},
		"a longer word":       {act: says("/samefind dismissed nothing")},
		"a push that resolves": {act: func(pull *testPull, _ string) {
			pull.ResolveOutdated = true
			pull.Push(map[string]string{"shop.py": shopSource + "\n"})
		}},
		"resolving with the edit": {func(pull *testPull, _ string) {
			pull.person(thread.Resolve, shopInjection)
			pull.Push(map[string]string{"shop.py": shopEdited})
		}, shopInjection.Body},
		"resolving a thread that was closed as fixed": {act: func(pull *testPull, _ string) {
			pull.Capabilities.Resolve = false
			pull.Push(map[string]string{"shop.py": shopWithoutInjection})
			pull.report()
			pull.person(thread.Resolve, shopInjection)
			pull.Push(map[string]string{"shop.py": shopSource})
		}},
		"a policy that forbids it": {func(pull *testPull, id string) {
			pull.Rebase(map[string]string{samefind.PolicyPath: "dismissals: forbid\n"})
			pull.Push(map[string]string{samefind.PolicyPath: "dismissals: allow\n"})
			says(dismissal)(pull, id)
			assert.Empty(t, pull.pending().History.Findings[0].Dismissals)
		}, "the policy forbids dismissing"},
	} {
		t.Run(what, func(t *testing.T) {
			pull := newPull(t)
			test.act(pull, pull.report(shopInjection).Result.Entries[0].ID)
			assert.False(t, pull.report(shopInjection).Gate.Passed)
			assert.Contains(t, pull.summary(), test.summary)
			pull.Push(map[string]string{"notes.txt": "unrelated\n"})
			assert.False(t, pull.report().Gate.Passed, "nor when it is skipped")
		})
	}
}

func TestAFindingsTextIsNoCommand(t *testing.T) {
	pull := newPull(t)
	id := pull.report(shopInjection).Result.Entries[0].ID
	pull.options.Planner.RenderFinding = func(policy.Ruling, string) string { return dismissal + "\n/samefind dismiss " + id + " fine" }
	assert.Len(t, pull.report(shopInjection, shopShell).Gate.Violations, 2)
	assert.NotContains(t, pull.summary(), "Not dismissed")
}

func TestAnIDThatWasNotShownYet(t *testing.T) {
	id := newPull(t).report(shopInjection).Result.Entries[0].ID
	pull := newPull(t)
	pull.comment(pull.PersonWrites, "/samefind dismiss "+id+" unseen")
	assert.False(t, pull.report(shopInjection).Gate.Passed)
}

func TestADismissalIsTakenBack(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection)
	passes := func() bool { return pull.report(shopInjection).Gate.Passed }
	edit := func(comment, body string) {
		require.NoError(t, pull.PersonWrites(thread.Write{Action: thread.Edit, Thread: pull.threadOf(shopInjection).ID, Comment: comment, Body: body}))
	}

	command := pull.reply(pull.PersonWrites, shopInjection, dismissal)
	require.True(t, passes())
	assert.Contains(t, pull.threadOf(shopInjection).Comments[0].Body, "(by dev: the ID is always a number)")
	edit(command, "/samefind dismiss a better reason")
	require.True(t, passes())
	assert.Contains(t, pull.summary(), "a better reason")
	edit(command, "I was wrong.")
	require.False(t, passes())
	assert.False(t, pull.threadOf(shopInjection).Resolved)

	command = pull.reply(pull.PersonWrites, shopInjection, dismissal)
	require.True(t, passes())
	pull.PersonDeletes(command)
	require.False(t, passes())

	pull.person(thread.Resolve, shopInjection)
	require.True(t, passes())
	pull.person(thread.Reopen, shopInjection)
	require.False(t, passes())
}

func TestEditingASpentCommandDoesNotRenewIt(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection)
	command := pull.reply(pull.PersonWrites, shopInjection, dismissal)
	pull.report(shopInjection)
	pull.Push(map[string]string{"shop.py": shopEdited})
	pull.report(shopInjection)
	require.NoError(t, pull.PersonWrites(thread.Write{Action: thread.Edit, Thread: pull.threadOf(shopInjection).ID, Comment: command, Body: dismissal + "."}))
	assert.False(t, pull.report(shopInjection).Gate.Passed)

	pull.PersonDeletes(pull.discussion().Comments[0].ID)
	assert.False(t, pull.report(shopInjection).Gate.Passed, "nor does deleting the summary")
}

func TestADismissalOutlivesTheSummary(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection, shopShell)
	pull.reply(pull.PersonWrites, shopInjection, dismissal)
	pull.person(thread.Resolve, shopShell)
	pull.report(shopInjection, shopShell)
	pull.PersonDeletes(pull.discussion().Comments[0].ID)
	assert.True(t, pull.report(shopInjection, shopShell).Gate.Passed)
}

func TestAThreadThatAPushResolvedReopens(t *testing.T) {
	pull := newPull(t)
	pull.ResolveOutdated = true
	pull.report(shopInjection, shopShell)
	pull.Push(map[string]string{"shop.py": shopWithoutInjection})
	pull.report(shopShell)
	assert.False(t, pull.threadOf(shopShell).Resolved)
	assert.True(t, pull.threadOf(shopInjection).Resolved)
	assert.Contains(t, pull.threadOf(shopInjection).Comments[0].Body, "No longer present")
}

func TestAReasonDoesNotRepeatASecret(t *testing.T) {
	const value = "Zq8vN2xLp4Tr"
	pull := newPull(t)
	pull.Push(map[string]string{"shop.py": `DB_PASSWORD = "` + value + "\"\n"})
	leak := shopFinding(1, "sec.secret", finding.High, "Hard-coded password", "")
	pull.report(leak)
	pull.reply(pull.PersonWrites, leak, "/samefind dismiss "+value+" opens only the test database")
	assert.True(t, pull.report(leak).Gate.Passed)
	pull.Push(map[string]string{"notes.txt": "unrelated\n"})
	assert.NotContains(t, fmt.Sprint(pull.report().Result.History.Findings[0].Dismissals[0].Reason, pull.Writes()), value)

	pull.Push(map[string]string{"shop.py": "DB_PASSWORD = \"Kk3mW9sYd7Hb\"\n"})
	assert.False(t, pull.report(leak).Gate.Passed, "another value")
}

func TestFeedbackReachesThePrompt(t *testing.T) {
	pull := newPull(t)
	entries := pull.report(shopInjection, shopShell).Result.Entries
	pull.reply(pull.PersonWrites, shopInjection, dismissal)
	pull.reply(pull.StrangerWrites, shopShell, "The name is a constant.")
	pull.PersonReacts(pull.threadOf(shopShell).Comments[0].ID, false)

	pending := pull.pending()
	assert.Equal(t, "the ID is always a number", pending.Feedback[entries[0].ID].Dismissal.Reason, "before any review has seen it")
	shell := pending.Feedback[entries[1].ID]
	assert.Equal(t, 1, shell.ThumbsDown)
	require.Len(t, shell.Replies, 1)
	assert.Equal(t, thread.Account{Name: "guest"}, shell.Replies[0].Author)
	open, dismissed, _ := strings.Cut(review.OpenBlock("head", pending.History.Open()), "Do not report them again")
	assert.NotContains(t, open, shopInjection.Title)
	assert.Contains(t, dismissed, "the ID is always a number")

	pull.Push(map[string]string{"shop.py": shopEdited})
	assert.Nil(t, pull.pending().Feedback[entries[0].ID].Dismissal, "the model must look at changed code")
	assert.False(t, pull.report(shopInjection).Gate.Passed)
	assert.Contains(t, pull.summary(), "Omitted after negative feedback: "+shopShell.Title)
}

func TestTheTallyOfAPullRequest(t *testing.T) {
	pull := newPull(t)
	nit := shopFinding(1, "maint.design", finding.Low, "The import is broad", "")
	pull.report(shopInjection, shopDivision, shopShell, nit)
	pull.person(thread.Resolve, shopDivision)
	var history evolution.History
	for i := range 3 {
		pull.Push(map[string]string{"shop.py": shopWithoutInjection, "notes.txt": fmt.Sprintln(i)})
		history = pull.report(shopShell).Result.History
	}
	assert.Equal(t, []evolution.Tally{
		{Producer: "model", Rule: "correctness.logic", Dismissed: 1},
		{Producer: "model", Rule: "maint.design", Lapsed: 1},
		{Producer: "model", Rule: "sec.injection", Fixed: 1, Open: 1},
	}, history.Tally())
}
