package evolution_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
)

func TestAbsentIsNotFixed(t *testing.T) {
	covering := func(covered ...finding.Location) finding.Run {
		return finding.Run{Producer: "model", Covered: append([]finding.Location{}, covered...)}
	}
	like := func(f finding.Finding, edit func(*finding.Finding)) finding.Finding {
		edit(&f)
		return f
	}
	var (
		blocker, nit = modelRun(shopBlocker), modelRun(shopNit)
		silent       = modelRun()
		timedOut     = finding.Run{Producer: "model", Incomplete: "timed out"}
		lineless     = like(shopNit, func(f *finding.Finding) { f.Line = 0 })
	)
	tests := []struct {
		reason             string
		first, second      finding.Run
		source             string
		sameHead, dismiss  bool
		trust, partial     bool
		want, wantInReason string
	}{
		{reason: "a deleted file takes its findings with it", first: blocker, second: silent, source: "", want: "resolved no_longer_applicable"},
		{reason: "even if the run is incomplete", first: blocker, second: timedOut, source: "", want: "resolved no_longer_applicable"},
		{reason: "unless it may have moved to a file that was not read", first: blocker, second: silent, source: "", partial: true, want: "unresolved unknown"},

		{reason: "an incomplete run shows nothing", first: blocker, second: timedOut, source: shopFixed, want: "unresolved unknown", wantInReason: "incomplete"},
		{reason: "nor one that covered nothing", first: blocker, second: covering(), source: shopFixed, want: "unresolved unknown", wantInReason: "cover"},
		{reason: "nor one that covered another file", first: blocker, second: covering(finding.Location{Path: "b.py"}), source: shopFixed, want: "unresolved unknown"},
		{reason: "nor one that covered other lines", first: blocker, second: covering(finding.Location{Path: "shop.py", Line: 12, EndLine: 15}), source: shopFixed, want: "unresolved unknown"},
		{reason: "a run that covered the lines does", first: blocker, second: covering(finding.Location{Path: "shop.py", Line: 3, EndLine: 9}), source: shopFixed, want: "resolved fixed"},
		{reason: "another model cannot miss it", first: blocker, second: finding.Run{Producer: "other"}, source: shopFixed, want: "unresolved unknown"},
		{reason: "nor can a linter", first: blocker, second: linterRun(), source: shopFixed, want: "unresolved unknown"},
		{reason: "nor a linter that has no name", first: finding.Run{Findings: blocker.Findings}, second: finding.Run{Deterministic: true}, source: shopFixed, want: "unresolved unknown"},
		{reason: "a model that has no name can", first: blocker, second: finding.Run{}, source: shopFixed, want: "resolved fixed"},
		{reason: "a model's finding keeps a model's rules", first: blocker, second: finding.Run{Producer: "model", Deterministic: true}, source: shopSource, want: "unresolved unknown"},

		{reason: "a linter's finding is fixed if its code changed", first: linterRun(shopBlocker), second: linterRun(), source: shopFixed, want: "resolved fixed"},
		{reason: "and only gone if it did not", first: linterRun(shopBlocker), second: linterRun(), source: shopShifted, want: "resolved unknown"},
		{reason: "also on the same head", first: linterRun(shopBlocker), second: linterRun(), source: shopSource, sameHead: true, want: "resolved unknown"},
		{reason: "the code of a linter's finding with no line is its file", first: linterRun(lineless), second: linterRun(), source: shopFixed, want: "resolved fixed"},

		{reason: "a person may resolve what is not reported again", first: blocker, second: silent, source: shopSource, sameHead: true, dismiss: true, want: "resolved unknown"},
		{reason: "but a failed run does not show that it is not", first: blocker, second: timedOut, source: shopSource, dismiss: true, want: "unresolved unknown"},
		{reason: "a rerun shows nothing", first: nit, second: silent, source: shopSource, sameHead: true, want: "unresolved unknown", wantInReason: "same"},
		{reason: "even from a trusted reviewer", first: nit, second: silent, source: shopSource, sameHead: true, trust: true, want: "unresolved unknown"},
		{reason: "who is believed on a new head", first: blocker, second: silent, source: shopSource, trust: true, want: "resolved unknown"},

		{reason: "the flagged line changed", first: blocker, second: silent, source: shopFixed, want: "resolved fixed"},
		{reason: "or may have moved to a file that was not read", first: blocker, second: silent, source: shopFixed, partial: true, want: "unresolved unknown"},
		{reason: "a move is no change", first: nit, second: silent, source: shopShifted, want: "unresolved unknown"},
		{reason: "nor is white space", first: nit, second: silent, source: strings.ReplaceAll(shopSource, "    ", "\t"), want: "unresolved unknown"},

		{reason: "a blocker stays", first: blocker, second: silent, source: shopDisturbed, want: "unresolved unknown", wantInReason: "serious"},
		{reason: "so does a high finding", first: modelRun(like(shopNit, func(f *finding.Finding) { f.Severity = finding.High })), second: silent, source: shopDisturbed, want: "unresolved unknown"},
		{reason: "one of unknown severity", first: modelRun(like(shopNit, func(f *finding.Finding) { f.Severity = finding.Unknown })), second: silent, source: shopDisturbed, want: "unresolved unknown"},
		{reason: "and a low one about security", first: modelRun(like(shopBlocker, func(f *finding.Finding) { f.Severity = finding.Low })), second: silent, source: shopDisturbed, want: "unresolved unknown"},

		{reason: "a lesser one stays while its symbol is unchanged", first: modelRun(shopDivision), second: silent, source: shopFixed, want: "unresolved unknown", wantInReason: "unchanged"},
		{reason: "or its file, if it has no line", first: modelRun(lineless), second: silent, source: shopSource, want: "unresolved unknown"},
		{reason: "and goes when code near it changes", first: nit, second: silent, source: shopDisturbed, want: "resolved unknown", wantInReason: "near"},
		{reason: "which for one with no line is any of its file", first: modelRun(lineless), second: silent, source: shopFixed, want: "resolved unknown"},
		{reason: "or if there is no code to check", first: modelRun(like(lineless, func(f *finding.Finding) { f.Path = "" })), second: silent, source: shopSource, want: "resolved unknown", wantInReason: "no code"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			pr := &pullRequest{t: t}
			first := pr.push("h1", shopSource, test.first)

			head := "h2"
			if test.sameHead {
				head = "h1"
			}
			if test.dismiss {
				pr.facts.Dismissed = []string{first.ID}
			}
			pr.facts.TrustOmission, pr.facts.Partial = test.trust, test.partial
			got := pr.push(head, test.source, test.second)

			assert.Equal(t, test.want, standing(got.Tracked), got.Reason)
			assert.Contains(t, got.Reason, test.wantInReason)
			assert.Equal(t, first.ID, got.ID)
			assert.Equal(t, first.Origins, got.Origins)
		})
	}
}

func TestFileThatNeverExistedWasNotDeleted(t *testing.T) {
	pr := &pullRequest{t: t}
	pr.push("h1", "", modelRun(shopBlocker))
	assert.Equal(t, "unresolved unknown", standing(pr.push("h2", "", modelRun()).Tracked))
}

// diffOf returns a diff that adds one line to a file.
func diffOf(t *testing.T, path string) *diff.Diff {
	t.Helper()
	d, err := diff.Parse([]byte("--- a/" + path + "\n+++ b/" + path + "\n@@ -0,0 +1 @@\n+added\n"))
	require.NoError(t, err)
	return d
}

func TestLeavingTheDiff(t *testing.T) {
	t.Run("a file that is reverted out of the pull request", func(t *testing.T) {
		pr := &pullRequest{t: t, facts: evolution.Facts{Diff: diffOf(t, "shop.py")}}
		pr.push("h1", shopSource, modelRun(shopBlocker))
		pr.facts.Diff = diffOf(t, "other.py")
		got := pr.push("h2", shopFixed, finding.Run{Producer: "model", Covered: pr.facts.Diff.Coverage()})
		assert.Equal(t, "resolved no_longer_applicable", standing(got.Tracked))
	})
	t.Run("a file that was never in it has not left", func(t *testing.T) {
		pr := &pullRequest{t: t, facts: evolution.Facts{Diff: diffOf(t, "other.py")}}
		pr.push("h1", shopSource, modelRun(shopBlocker))
		assert.Equal(t, "unresolved unknown", standing(pr.push("h2", shopSource, modelRun()).Tracked))
	})
	t.Run("code that moved to a file which the diff does not show", func(t *testing.T) {
		pr := &pullRequest{t: t, facts: evolution.Facts{Diff: diffOf(t, "shop.py")}}
		pr.push("h1", shopSource, modelRun(shopBlocker))
		moved := shopTree("").With(map[string]code.Content{"untracked.py": {Presence: code.Present, Data: []byte(shopSource)}})
		assert.Equal(t, "unresolved unknown", standing(pr.review("h2", moved, modelRun()).Entries[0].Tracked))
	})
	t.Run("lines that are edited back out of a file that stays in it", func(t *testing.T) {
		pr := &pullRequest{t: t, facts: evolution.Facts{Diff: diffOf(t, "shop.py")}}
		pr.push("h1", shopSource, modelRun(shopBlocker))
		run := finding.Run{Producer: "model", Covered: pr.facts.Diff.Coverage()}
		assert.Equal(t, "unresolved unknown", standing(pr.push("h2", shopSource, run).Tracked))
		assert.Equal(t, "resolved fixed", standing(pr.push("h3", shopFixed, run).Tracked))
	})
}

func TestFixedMeansChangedSinceLastReported(t *testing.T) {
	t.Run("an edit after which it was reported again is no fix", func(t *testing.T) {
		edited := strings.Replace(shopSource, "SELECT *", "SELECT id, total", 1)
		pr := &pullRequest{t: t}
		pr.push("h1", shopSource, modelRun(shopBlocker))
		assert.Equal(t, evolution.Persisting, pr.push("h2", edited, modelRun(shopBlocker)).Status)
		assert.Equal(t, "unresolved unknown", standing(pr.push("h3", edited, modelRun()).Tracked))
	})
	for _, head := range []string{"h2", "h3"} {
		t.Run("an edit that a failed run did not see is found at "+head, func(t *testing.T) {
			pr := &pullRequest{t: t}
			pr.push("h1", shopSource, modelRun(shopBlocker))
			pr.push("h2", shopFixed, finding.Run{Producer: "model", Incomplete: "timed out"})
			assert.Equal(t, "resolved fixed", standing(pr.push(head, shopFixed, modelRun()).Tracked))
		})
	}
	t.Run("an edit that was undone is none", func(t *testing.T) {
		pr := &pullRequest{t: t}
		pr.push("h1", shopSource, modelRun(shopBlocker))
		pr.push("h2", shopFixed, finding.Run{Producer: "model", Incomplete: "timed out"})
		assert.Equal(t, "unresolved unknown", standing(pr.push("h3", shopSource, modelRun()).Tracked))
	})
}

func TestOnceSeriousAlwaysSerious(t *testing.T) {
	high := shopNit
	high.Severity = finding.High
	commented := strings.Replace(shopFixed, "[order_id])", "[order_id])  # by key", 1)

	pr := &pullRequest{t: t}
	pr.push("h1", shopSource, modelRun(high))
	assert.Equal(t, evolution.Regraded, pr.push("h2", shopFixed, modelRun(shopNit)).Changes)
	got := pr.push("h3", commented, modelRun())
	assert.Equal(t, "unresolved unknown", standing(got.Tracked))
	assert.Equal(t, finding.Low, got.Finding.Severity)
}

func TestReviewOfSeveralRuns(t *testing.T) {
	by := func(producer string, findings ...finding.Finding) finding.Run {
		return finding.Run{Producer: producer, Findings: findings}
	}
	brief := shopBlocker
	brief.Severity, brief.Line, brief.EndLine, brief.ContextIDs = finding.High, 6, 7, []string{"doc-2"}
	cited := shopBlocker
	cited.ContextIDs = []string{"doc-1"}

	pr := &pullRequest{t: t}
	first := pr.push("h1", shopSource, by("c", brief), by("quiet"), by("a", cited), by("b", shopBlocker))
	assert.Equal(t, []string{"a", "b", "c"}, first.Reporters)
	assert.Equal(t, []int{0, 1, 2}, first.Current)
	assert.Equal(t, finding.Blocker, first.Finding.Severity)
	assert.Equal(t, []string{"doc-1", "doc-2"}, first.Finding.ContextIDs)
	assert.Equal(t, []finding.Location{brief.Location}, first.AlsoAt)

	assert.Equal(t, first.Reporters, pr.push("h2", shopSource, by("a", cited), by("b"), by("c")).Reporters, "reporters add up")

	got := pr.push("h3", shopFixed, by("a"), by("b"), finding.Run{Producer: "c", Incomplete: "timed out"})
	assert.Equal(t, "unresolved unknown", standing(got.Tracked), "a reporter timed out")
	got = pr.push("h4", shopFixed, by("a"), by("b"), finding.Run{Producer: "quiet", Incomplete: "timed out"})
	assert.Equal(t, "resolved fixed", standing(got.Tracked), "the run that timed out never reported it")
}

func TestSkippingDoesNotLowerSeverity(t *testing.T) {
	lenient := shopBlocker
	lenient.Severity = finding.Low
	other := finding.Run{Producer: "other", Findings: []finding.Finding{lenient}}

	pr := &pullRequest{t: t}
	pr.push("h1", shopSource, modelRun(shopBlocker), other)
	assert.Equal(t, finding.Blocker, pr.push("h2", shopSource, modelRun(), other).Finding.Severity)
	assert.Equal(t, finding.Blocker, pr.push("h3", shopSource, modelRun()).Finding.Severity)
	assert.Equal(t, finding.Blocker, pr.push("h4", shopFixed, modelRun(), other).Finding.Severity)
	assert.Equal(t, finding.Low, pr.push("h5", strings.Replace(shopFixed, "cursor.execute", "cursor.run", 1), modelRun(lenient), other).Finding.Severity)
}
