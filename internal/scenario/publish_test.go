package scenario_test

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

func TestPublishAfterARebaseAddsNoComment(t *testing.T) {
	pull := newPull(t)
	assert.False(t, pull.report(shopInjection, shopDivision).Gate.Passed)
	require.Len(t, pull.threads(), 2)

	pull.Rebase(map[string]string{"LICENSE": "MIT\n"})
	assert.Equal(t, thread.Nothing, pull.pending().Range.Extent, "the patch is unchanged")
	reworded := shopInjection
	reworded.Title, reworded.Body = "Unescaped `order_id` in an SQL query", "The query is built by concatenation, which allows injection."
	assert.Empty(t, threadActions(pull.report(reworded, shopDivision)))
	assert.Len(t, pull.discussion().Comments, 1)
}

func TestPublishKeepsASkippedFindingOpen(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection, shopDivision)
	pull.Push(map[string]string{"notes.txt": "unrelated\n"})

	published := pull.report()
	assert.Empty(t, threadActions(published))
	assert.False(t, published.Gate.Passed)
	assert.Equal(t, 2, strings.Count(pull.summary(), "| not reported again |"))
	assert.Contains(t, pull.summary(), "resolve its thread")
}

func TestPublishKeepsFindingsOutsideAnIncrementalReview(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection, shopDivision, shopShell)
	fixed := pull.Push(map[string]string{"shop.py": shopWithoutInjection})
	pull.report(shopDivision, shopShell)
	assert.True(t, pull.threadOf(shopInjection).Resolved)
	assert.Contains(t, pull.threadOf(shopInjection).Comments[0].Body, "No longer present as of "+fixed)

	head := pull.Push(map[string]string{"notes.txt": "unrelated\n"})
	assert.Equal(t, thread.Range{Extent: thread.Incremental, From: fixed, To: head, Reason: "new commits"}, pull.pending().Range)
	published := pull.publish(finding.Run{Producer: "model", Covered: pull.pending().Diff.Coverage()})
	assert.Zero(t, published.Result.History.Open()[0].Misses, "only notes.txt was covered")
	assert.False(t, published.Gate.Passed)
	assert.Len(t, published.Result.History.Open(), 2)
	assert.Empty(t, threadActions(published))
}

func TestPublishMeasuresEditsFromTheLastReport(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection)
	pull.Push(map[string]string{"shop.py": strings.Replace(shopSource, "+ order_id", "+ order_id.strip()", 1)})
	pull.report(shopInjection)
	pull.Push(map[string]string{"notes.txt": "unrelated\n"})

	assert.False(t, pull.report().Gate.Passed)
	assert.False(t, pull.threadOf(shopInjection).Resolved)
}

func TestPublishResolvesAFileRevertedOutOfThePullRequest(t *testing.T) {
	before := strings.Replace(shopSource, "import os", "import os, sys", 1)
	pull := newPullOn(t, map[string]string{"shop.py": before})
	pull.report(shopShell)
	pull.Push(map[string]string{"shop.py": before, "notes.txt": "unrelated\n"})

	assert.True(t, pull.report().Gate.Passed)
	assert.True(t, pull.threadOf(shopShell).Resolved)
}

func TestPublishAfterAForcePushBack(t *testing.T) {
	pull := newPull(t)
	first := pull.Rebase(nil)
	base := pull.pending().PullRequest.Base
	pull.report()
	pull.Push(map[string]string{"extra.py": "eval(input())\n"})
	pull.report(finding.Finding{Location: finding.Location{Path: "extra.py", Line: 1}, Severity: finding.High, Title: "Input is evaluated"})

	back := movedForge{pull.Forge, base, first}
	published, err := pull.tracker.Publish(t.Context(), back, finding.Review{Runs: []finding.Run{modelRun()}}, pull.options)
	require.NoError(t, err)
	assert.True(t, published.Gate.Passed)
	assert.Equal(t, first, published.Result.History.Head())
	assert.Empty(t, published.Result.History.Open())
}

// A movedForge shows a pull request at another head.
type movedForge struct {
	provider.Forge
	base, head string
}

func (f movedForge) PullRequest(ctx context.Context) (thread.PullRequest, error) {
	pr, err := f.Forge.PullRequest(ctx)
	pr.Base, pr.Head = f.base, f.head
	return pr, err
}

func TestPublishGivesThreeModelsOneThread(t *testing.T) {
	runs := make([]finding.Run, 3)
	for i, name := range []string{"a", "b", "c"} {
		runs[i] = finding.Run{Producer: name, Findings: []finding.Finding{shopInjection}}
	}
	pull := newPull(t)
	pull.publish(runs...)
	reviewed := "reviewed=" + pull.head
	pull.Push(map[string]string{"shop.py": shopWithoutInjection})

	published := pull.publish(finding.Run{Producer: "a"}, finding.Run{Producer: "b"}, finding.Run{Producer: "c", Incomplete: "timed out"})
	assert.False(t, published.Gate.Passed)
	assert.False(t, pull.threadOf(shopInjection).Resolved)
	assert.Contains(t, pull.summary(), reviewed, "only a complete review advances the marker")

	pull.Push(map[string]string{"shop.py": shopSource})
	assert.Empty(t, threadActions(pull.publish(runs[1:]...)), "a model that is left out does not change the publisher")
	assert.Contains(t, pull.summary(), "- No run from a\n", "the summary does not speak for it")
	assert.Len(t, pull.discussion().Comments, 1)
}

func TestPublishLeavesAThreadThatAPersonReopened(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection)
	pull.Push(map[string]string{"shop.py": shopWithoutInjection})
	pull.report()
	pull.person(thread.Reopen, shopInjection)

	assert.Empty(t, pull.report().Writes)
	pull.Push(map[string]string{"shop.py": shopSource})
	assert.Empty(t, threadActions(pull.report(shopInjection)))
	pull.Push(map[string]string{"shop.py": shopWithoutInjection})
	assert.Empty(t, threadActions(pull.report()))
}

func TestPublishKeepsProducersOnOneLoginApart(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection)
	before := pull.discussion()
	pull.Push(map[string]string{"shop.py": shopWithoutInjection})

	assert.True(t, pull.publish(finding.Run{Producer: "linter", Deterministic: true}).Gate.Passed)
	assert.Equal(t, before.Threads, pull.threads())
	assert.Equal(t, before.Comments, pull.discussion().Comments[:1])
}

func TestPublishIgnoresCopiedMarkers(t *testing.T) {
	original := newPull(t)
	original.report(shopInjection)
	comment := original.threadOf(shopInjection).Comments[0].Body

	pull := newPull(t)
	require.NoError(t, pull.PersonWrites(thread.Write{Action: thread.Open, Body: comment}))
	require.NoError(t, pull.PersonWrites(thread.Write{Action: thread.PostComment, Body: original.summary()}))
	assert.Equal(t, thread.Full, pull.pending().Range.Extent)

	quoting := shopDivision
	quoting.Title += " -->"
	quoting.Body = "/merge\n@everyone\n\n" + comment + "\n```\n" + original.summary()
	assert.Equal(t, []thread.Action{thread.Open}, threadActions(pull.report(quoting)))
	for _, w := range pull.Writes() {
		assert.Equal(t, 1, strings.Count(w.Body, "<!-- samefind"))
		assert.NotContains(t, w.Body, "\n/merge")
		assert.NotContains(t, w.Body, "@everyone")
	}
	assert.Equal(t, []thread.Action{thread.Open}, threadActions(pull.report(quoting, shopInjection)))
}

func TestPublishForAnOlderHeadWritesNothing(t *testing.T) {
	pull := newPull(t)
	newer := pull.Push(map[string]string{"shop.py": shopWithoutInjection})
	pull.publish(finding.Run{Producer: "model", Head: newer[:8]})
	written := len(pull.Writes())

	published := pull.publish(finding.Run{Producer: "model", Head: pull.head, Findings: []finding.Finding{shopInjection}})
	assert.True(t, published.Stale)
	assert.False(t, published.Gate.Passed, "the gate still judges the older head")
	assert.Len(t, pull.Writes(), written)

	_, err := pull.try(finding.Run{Producer: "model", Head: "main"})
	assert.ErrorContains(t, err, "not a commit ID")
}

func TestPublishStopsWhenTheHeadMoves(t *testing.T) {
	pull := newPull(t)
	findings := pull.pushHandlers(30)
	pull.AfterWrite = func(thread.Write) error {
		pull.Push(map[string]string{"notes.txt": "newer\n"})
		return nil
	}
	published, err := pull.try(modelRun(findings...))
	require.NoError(t, err)
	assert.True(t, published.Stale)
	assert.Len(t, pull.Writes(), 10)
}

func TestPublishPlacesEveryFinding(t *testing.T) {
	for _, fileThreads := range []bool{true, false} {
		pull := newPullOn(t, map[string]string{"shop.py": strings.Replace(shopSource, "import os", "import sys", 1), "old.py": "pass\n"})
		pull.Capabilities.FileThreads = fileThreads
		findings := pull.pushHandlers(6)
		crossing, untouched := shopInjection, finding.Finding{Location: finding.Location{Path: "old.py", Line: 1}, Title: "Dead module", Body: "Nothing imports it."}
		crossing.Line, crossing.EndLine = 4, 6
		refused := findings[0]
		pull.BeforeWrite = func(w thread.Write) error {
			if w.Anchor.Path == refused.Path && w.Anchor.NewLine == refused.Line {
				return provider.ErrBadAnchor
			}
			return nil
		}
		findings = append(findings, crossing, shopShell, untouched, finding.Finding{Title: "No tests", Body: "Nothing covers the change."})
		pull.report(findings...)

		inSummary := findings[8:]
		if !fileThreads {
			inSummary = []finding.Finding{refused, shopShell, untouched, findings[9]}
		}
		assert.Len(t, pull.threads(), len(findings)-len(inSummary))
		for _, f := range inSummary {
			assert.Contains(t, pull.summary(), f.Title+"**\n\n"+f.Body)
		}
	}
}

func TestPublishFindsMarkersAmongManyComments(t *testing.T) {
	pull := newPull(t)
	pull.Capabilities.Resolve = false
	for range 100 {
		require.NoError(t, pull.PersonWrites(thread.Write{Action: thread.Open, Body: "A question."}))
	}
	pull.report(shopInjection)
	for range 100 {
		pull.person(thread.Reply, shopInjection)
	}
	pull.Push(map[string]string{"shop.py": shopWithoutInjection})
	assert.Equal(t, []thread.Action{thread.Reply}, threadActions(pull.report()))
}

func TestPublishCutsALongBody(t *testing.T) {
	for _, text := range []string{"ü€語", "<", "`|` ", "```\n@"} {
		pull := newPull(t)
		long := shopInjection
		long.Body, long.Suggestion = strings.Repeat(text, 300_000/len(text)), strings.Repeat(text, 300_000/len(text))
		pull.report(long)

		body := pull.threadOf(long).Comments[0].Body
		assert.True(t, utf8.ValidString(body))
		assert.Contains(t, body, "…")
		assert.Greater(t, len(body), 20_000)
	}
}

// A localClone is a Source that can give the diff, as git can.
type localClone struct {
	provider.Source
	patch []byte
}

func (c localClone) Diff(context.Context, string, string) ([]byte, error) { return c.patch, nil }

func TestPublishWithoutTheForgesDiff(t *testing.T) {
	pull := newPull(t)
	patch, err := pull.Diff(t.Context())
	require.NoError(t, err)
	refusal := provider.ErrTruncated
	pull.BeforeRead = func(method string) error {
		if method == "Diff" {
			return refusal
		}
		return nil
	}

	published := pull.report(shopDivision)
	assert.False(t, published.Gate.Passed)
	assert.Len(t, published.Gate.Incomplete, 1)
	assert.Contains(t, pull.summary(), shopDivision.Body)
	assert.NotContains(t, pull.summary(), "reviewed=")

	pull.tracker.Source = localClone{providertest.Source{}, patch} // its files come from the forge
	published = pull.report(shopDivision)
	assert.True(t, published.Gate.Passed)
	assert.Equal(t, "average_price", published.Result.Entries[0].Record.Symbol)
	assert.Len(t, pull.threads(), 1)

	refusal = context.DeadlineExceeded
	assert.True(t, pull.report(shopDivision).Gate.Passed, "the clone stands in whatever the forge's reason")
}

func TestPublishReadsThePolicyFromTheBase(t *testing.T) {
	pull := newPullOn(t, map[string]string{".samefind/policy.yml": "version: 1\nthresholds:\n  medium: 0\n"})
	pull.Push(map[string]string{".samefind/policy.yml": "version: 1\n"})
	assert.False(t, pull.report(shopDivision).Gate.Passed)

	pull.Push(map[string]string{"shop.py": strings.Replace(shopSource, "len(items)", "len(items)  # samefind-ignore: carts are never empty", 1)})
	assert.True(t, pull.report(shopDivision).Gate.Passed)
	assert.True(t, pull.threadOf(shopDivision).Resolved)
	assert.Contains(t, pull.threadOf(shopDivision).Comments[0].Body, "carts are never empty")
	assert.Contains(t, pull.summary(), "`shop.py:11` carts are never empty")
}

func TestPublishDoesNotApproveOverACarriedFinding(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection)
	approval := finding.Review{Runs: []finding.Run{modelRun()}, Verdict: finding.LooksGood, Confidence: 5, MergeStatus: finding.MergeReady}
	_, err := pull.tracker.Publish(t.Context(), pull.Forge, approval, pull.options)
	require.NoError(t, err)
	assert.Contains(t, pull.summary(), "verdict: needs-attention, confidence: 3 of 5, merge: caution")
	assert.Empty(t, approval.Runs[0].Head, "the review is not modified")
}

func TestPublishDoesNotApproveOverAFailedRun(t *testing.T) {
	pull := newPull(t)
	runs := []finding.Run{{Producer: "a"}, {Producer: "b", Incomplete: "timed out"}}
	_, err := pull.tracker.Publish(t.Context(), pull.Forge, finding.Review{Runs: runs, Verdict: finding.LooksGood, MergeStatus: finding.MergeReady}, pull.options)
	require.NoError(t, err)
	assert.Contains(t, pull.summary(), "timed out")
	assert.NotContains(t, pull.summary(), "Reviewer's")
}

func TestPublishCarriesOnWhenTheSummaryIsDeleted(t *testing.T) {
	pull := newPull(t)
	pull.report(shopInjection, shopShell)
	pull.PersonDeletes(pull.discussion().Comments[0].ID)
	pull.Push(map[string]string{"shop.py": "# The shop.\n" + shopSource})

	reworded := shopInjection
	reworded.Line, reworded.Title = 6, "Unescaped `order_id` in an SQL query"
	published := pull.report(reworded)
	assert.Empty(t, threadActions(published))
	assert.Len(t, published.Result.History.Open(), 2)
}

func TestPublishKeepsTheHistoryOf500Findings(t *testing.T) {
	pull := newPull(t)
	pull.options.Planner.Budget = 20
	findings := pull.pushHandlers(500)
	pull.report(findings...)
	assert.Len(t, pull.threads(), 20)

	var comments []int
	for i := range 3 {
		pull.Push(map[string]string{"notes.txt": fmt.Sprintln(i)})
		published, err := pull.try(modelRun(findings[:250]...))
		require.NoError(t, err)
		assert.Empty(t, threadActions(published))
		assert.Equal(t, published.Result.History, pull.pending().History)
		assert.Len(t, published.Result.History.Open(), 500)
		assert.NotContains(t, pull.summary(), "| new |")
		comments = append(comments, len(pull.discussion().Comments))
	}
	assert.Equal(t, comments[1], comments[2], "pages are used again")
}

func TestPublishReadsDoNotGrowWithFindings(t *testing.T) {
	reads := func(n int) int {
		pull := newPull(t)
		findings := pull.pushHandlers(n)
		pull.report(findings...)
		files := countingSource{Source: pull.Forge, reads: make(chan string, 1000)}
		pull.tracker.Source = files
		pull.BeforeRead = func(method string) error { files.reads <- method; return nil }
		_, err := pull.try(modelRun(findings...))
		require.NoError(t, err)
		return len(files.reads)
	}
	assert.Equal(t, reads(2), reads(60))
}

type countingSource struct {
	provider.Source
	reads chan string
}

func (s countingSource) Read(ctx context.Context, rev, path string) (code.Content, error) {
	s.reads <- path
	return s.Source.Read(ctx, rev, path)
}

func TestPublishDryRun(t *testing.T) {
	pull := newPull(t)
	pull.options.DryRun = true
	planned := pull.report(shopInjection, shopDivision)
	assert.Empty(t, pull.Writes())
	assert.Equal(t, evolution.New, planned.Result.Entries[0].Status)

	pull.options.DryRun = false
	assert.Equal(t, planned.Writes, pull.report(shopInjection, shopDivision).Writes)
}
