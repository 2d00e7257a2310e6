package scenario_test

import (
	"context"
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

const mergeID = "1234567890abcdef1234567890abcdef12345678"

// A mergeCheckout is a shallow clone of the merge commit that a forge makes for CI.
type mergeCheckout struct {
	head  string
	files map[string]string
}

func (c mergeCheckout) Commit(context.Context, string) (thread.Commit, error) {
	return thread.Commit{ID: mergeID, Parents: []string{"target", c.head}}, nil
}

func (c mergeCheckout) Changed(context.Context, string, string) ([]string, error) {
	return slices.Collect(maps.Keys(c.files)), nil
}

func (c mergeCheckout) Read(_ context.Context, rev, path string) (code.Content, error) {
	switch text, ok := c.files[path]; {
	case rev != mergeID:
		return code.Content{}, nil
	case ok:
		return code.Content{Presence: code.Present, Data: []byte(text)}, nil
	}
	return code.Content{Presence: code.Absent}, nil
}

func TestAReviewOfTheMergeCommitLandsOnTheHead(t *testing.T) {
	const added = "import sys\nsys.exit(legacy())\n"
	twins := "def poll(q):\n" + strings.Repeat("    q.get()\n", 4)
	for _, test := range []struct {
		reason, inHead, path, merged string
		line, end, wantLine, wantEnd int
		oneClick                     bool
	}{
		{"lines added above", shopSource, "shop.py", added + shopSource, 7, 8, 5, 6, true},
		{"lines removed above", shopSource, "shop.py", strings.TrimPrefix(shopSource, "import os\n\n\n"), 2, 0, 5, 0, true},
		{"one of equal lines", twins, "shop.py", added + twins, 6, 0, 4, 0, true},
		{"a renamed file", shopSource, "store.py", added + shopSource, 7, 0, 5, 0, true},
		{"a line added within", shopSource, "shop.py", strings.Replace(shopSource, "    return db", "    log(query)\n    return db", 1), 5, 7, 5, 6, false},
		{"a range that starts in the target's code", shopSource, "shop.py", added + shopSource, 1, 3, 1, 0, false},
		{"a line that only the target has", shopSource, "shop.py", added + shopSource, 2, 0, 0, 0, false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			pull := newPull(t)
			head := pull.Push(map[string]string{"shop.py": test.inHead})
			pull.tracker.Source = mergeCheckout{head: head, files: map[string]string{test.path: test.merged}}
			f := shopInjection
			f.Location, f.Suggestion = finding.Location{Path: test.path, Line: test.line, EndLine: test.end}, "```suggestion\n    pass\n```"
			run := modelRun(f)
			run.Head = mergeID

			published := pull.publish(run)
			require.Len(t, published.Writes, 2)
			opened := published.Writes[1]
			assert.Equal(t, thread.Anchor{Path: "shop.py", OldPath: "shop.py", NewLine: test.wantLine}, opened.Anchor)
			assert.Equal(t, test.wantEnd, opened.EndLine)
			assert.Equal(t, head, opened.Head)
			assert.Equal(t, test.oneClick, strings.Contains(opened.Body, "```suggestion"))
			assert.False(t, published.Gate.Passed)
			assert.Equal(t, f, run.Findings[0], "the input is not modified")
		})
	}

	pull := newPull(t)
	pull.tracker.Source = mergeCheckout{head: pull.head, files: map[string]string{"shop.py": added + shopSource}}
	inContainer := lintJob("", shopInjection)
	inContainer.Head, inContainer.Findings[0].Location = mergeID, finding.Location{Path: "/src/shop.py", Line: 7}
	assert.Equal(t, 5, pull.publish(inContainer).Writes[1].Anchor.NewLine, "a path from a container")

	pull.Push(map[string]string{"later.py": "pass\n"})
	assert.True(t, pull.publish(finding.Run{Head: mergeID, Findings: []finding.Finding{}}).Stale, "a merge of an older head")
}

func TestWhatTheTargetHasAcceptedSinceDoesNotBlock(t *testing.T) {
	target := map[string]string{"legacy.py": "def load(text):\n    return eval(text)\n"}
	accepted := shopFinding(2, "S307", finding.High, "Insecure eval", "")
	accepted.Path = "legacy.py"
	run := lintJob("", accepted)
	run.Head = mergeID

	pull := newPull(t)
	pull.tracker.Source = mergeCheckout{head: pull.head, files: target}
	assert.False(t, pull.publish(run).Gate.Passed, "the pull request may be what breaks it")

	pull = newPull(t)
	pull.tracker.Source = mergeCheckout{head: pull.head, files: target}
	update, err := pull.tracker.Baseline(t.Context(), finding.Review{Runs: []finding.Run{run}}, samefind.BaselineOptions{Scope: samefind.Scope{To: mergeID}})
	require.NoError(t, err)
	pull.options.Gate.Baseline = &update.Baseline
	assert.True(t, pull.publish(run).Gate.Passed)
}

func TestAReadOnlyTokenStillGivesTheVerdict(t *testing.T) {
	pull := newPull(t)
	pull.BeforeWrite = func(thread.Write) error { return provider.ErrNotPermitted }
	published, err := pull.try(modelRun(shopShell))
	require.ErrorIs(t, err, samefind.ErrReadOnly)
	assert.Len(t, published.Gate.Violations, 1)

	pull.BeforeWrite = failAt(1, provider.ErrNotPermitted)
	_, err = pull.try(modelRun(shopShell))
	require.ErrorIs(t, err, provider.ErrNotPermitted)
	assert.NotErrorIs(t, err, samefind.ErrReadOnly, "it wrote the summary")

	pull.BeforeRead = func(string) error { return provider.ErrNotPermitted }
	_, err = pull.try(modelRun(shopShell))
	require.ErrorIs(t, err, provider.ErrNotPermitted)
	assert.NotErrorIs(t, err, samefind.ErrReadOnly, "there is no verdict")
}

func TestARateLimitThatNamesNoTimeIsWaitedOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		pull, start := newPull(t), time.Now()
		pull.BeforeWrite = failAt(2, new(provider.RateLimitError))
		pull.report(shopInjection, shopShell)
		assert.Len(t, pull.threads(), 2)
		assert.Equal(t, time.Minute, time.Since(start))
	})
}

func TestARefusedRangeFallsBackToItsFirstLine(t *testing.T) {
	pull := newPull(t)
	pull.BeforeWrite = func(w thread.Write) error {
		if w.EndLine > 0 {
			return provider.ErrBadAnchor
		}
		return nil
	}
	f := shopInjection
	f.EndLine, f.Suggestion = 6, "```suggestion\n    pass\n```"
	writes := pull.report(f).Writes
	assert.Equal(t, 5, writes[len(writes)-1].Anchor.NewLine)
	assert.NotContains(t, pull.threadOf(f).Comments[0].Body, "```suggestion", "it would replace one line of two")
}

func lintJob(category string, findings ...finding.Finding) finding.Run {
	return finding.Run{Producer: "lint", Category: category, Deterministic: true, Findings: findings}
}

func TestMatrixJobsKeepTheirThreadsApart(t *testing.T) {
	for _, publisher := range []string{"", "ci"} {
		pull := newPull(t)
		pull.options.Publisher = publisher
		for range 2 {
			assert.True(t, pull.publish(lintJob("", shopDivision)).Gate.Passed)
			assert.False(t, pull.publish(lintJob("api", shopInjection)).Gate.Passed)
			assert.False(t, pull.publish(lintJob("a+"+strings.Repeat("long/", 100), shopShell)).Gate.Passed)
			assert.True(t, pull.publish(lintJob("docs")).Gate.Passed)
			pull.Push(map[string]string{"README.md": "# The shop\n"})
		}
		assert.Len(t, pull.discussion().Comments, 4)

		pull.Push(map[string]string{"shop.py": shopWithoutInjection})
		pull.publish(lintJob("api"))
		assert.True(t, pull.threadOf(shopInjection).Resolved)
		assert.False(t, pull.threadOf(shopDivision).Resolved)
		assert.False(t, pull.threadOf(shopShell).Resolved)
	}
}

func TestACategoryTakesOverFromAReleaseThatKnewNone(t *testing.T) {
	pull := newPull(t)
	pull.publish(lintJob("", shopInjection))
	summary := pull.discussion().Comments[0]
	require.Contains(t, summary.Body, " category=%2F")
	require.NoError(t, pull.Apply(t.Context(), thread.Write{Action: thread.EditComment, Comment: summary.ID, Body: strings.Replace(summary.Body, " category=%2F", "", 1)}))

	assert.Empty(t, pull.publish(lintJob("api", shopInjection)).Writes)
	pull.Push(map[string]string{"README.md": "# The shop\n"})
	assert.Empty(t, threadActions(pull.publish(lintJob("api", shopInjection))))
	assert.Empty(t, threadActions(pull.publish(lintJob("web"))), "the summary is now the first job's")
	assert.Empty(t, pull.publish(lintJob("api", shopInjection)).Writes)
}
