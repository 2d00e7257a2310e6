package scenario_test

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider/providertest"
)

func lintedAt(head string, findings ...finding.Finding) finding.Review {
	return finding.Review{Runs: []finding.Run{{Producer: "lint", Deterministic: true, Head: head, Findings: findings}}}
}

func TestCheckChoosesThePolicy(t *testing.T) {
	const lenient = "thresholds: {high: 1}"
	tracker := samefind.Tracker{Source: providertest.Source{
		"fork": {}, "tip": {samefind.PolicyPath: lenient}, "head": {samefind.PolicyPath: lenient},
	}}
	tests := []struct {
		reason string
		base   string
		gate   samefind.Gate
		passed bool
	}{
		{reason: "the reviewed code's", passed: true},
		{reason: "the base's, even if it has none", base: "fork"},
		{reason: "that of the revision which is named", base: "fork", gate: samefind.Gate{Rev: "tip"}, passed: true},
		{reason: "the caller's own", gate: samefind.Gate{Policy: &policy.Policy{}}},
	}
	review := lintedAt("head", reportAt("a.py", 1, finding.High, "R1", "Use of eval"))
	for _, test := range tests {
		checked, err := tracker.Check(t.Context(), review, samefind.CheckOptions{Scope: samefind.Scope{Base: test.base}, Gate: test.gate})
		require.NoError(t, err, test.reason)
		assert.Equal(t, test.passed, checked.Passed, test.reason)
	}

	_, err := tracker.Check(t.Context(), review, samefind.CheckOptions{Scope: samefind.Scope{Base: "unfetched"}})
	assert.ErrorContains(t, err, "unfetched:.samefind/policy.yml cannot be read")
}

// withheldSource has a baseline that is too large for it to hand over.
type withheldSource struct{ providertest.Source }

func (s withheldSource) Read(ctx context.Context, rev, path string) (code.Content, error) {
	if path == samefind.BaselinePath {
		return code.Content{Presence: code.Present}, nil
	}
	return s.Source.Read(ctx, rev, path)
}

func TestBaselineThatCannotBeHadIsNotTakenForNone(t *testing.T) {
	tracker := samefind.Tracker{Source: withheldSource{providertest.Source{"head": {}}}}
	_, err := tracker.Baseline(t.Context(), lintedAt("head"), samefind.BaselineOptions{})
	assert.ErrorContains(t, err, "cannot be read whole")
}

func TestReviewWithNoRunsIsNoReview(t *testing.T) {
	_, err := samefind.Tracker{}.Check(t.Context(), finding.Review{}, samefind.CheckOptions{})
	assert.ErrorContains(t, err, "no runs")
	_, err = samefind.Tracker{}.Baseline(t.Context(), finding.Review{}, samefind.BaselineOptions{})
	assert.ErrorContains(t, err, "no runs")
}

func TestADiffShowsWhichFilesToSearchForMarkers(t *testing.T) {
	const marked = "call()  # samefind-ignore: in advance"
	d, err := diff.Parse([]byte("--- /dev/null\n+++ b/marked.py\n@@ -0,0 +1 @@\n+" + marked + "\n--- /dev/null\n+++ b/plain.py\n@@ -0,0 +1 @@\n+call()\n"))
	require.NoError(t, err)
	spy := &spySource{Source: providertest.Source{"base": {}, "head": {"marked.py": marked, "plain.py": "call()"}}}

	checked, err := samefind.Tracker{Source: spy}.Check(t.Context(), lintedAt("head"), samefind.CheckOptions{Scope: samefind.Scope{Base: "base", Diff: d}})
	require.NoError(t, err)
	require.Len(t, checked.AddedIgnores, 1)
	assert.Equal(t, "marked.py", checked.AddedIgnores[0].Path)
	assert.NotContains(t, strings.Join(spy.calls, "\n"), "plain.py")
}

func TestFailedSearchForMarkersMattersOnlyToAPullRequest(t *testing.T) {
	tracker := samefind.Tracker{Source: &spySource{Source: providertest.Source{"base": {}, "head": {}}, changedErr: fs.ErrPermission}}
	_, err := tracker.Check(t.Context(), lintedAt("head"), samefind.CheckOptions{Scope: samefind.Scope{Base: "base"}})
	assert.ErrorIs(t, err, fs.ErrPermission)

	checked, err := tracker.Check(t.Context(), lintedAt("head"), samefind.CheckOptions{})
	require.NoError(t, err)
	require.Len(t, checked.Notices, 1)
	assert.Contains(t, checked.Notices[0].Message, "permission denied")
}

// BenchmarkCheck checks 100,000 findings in 5,000 files, all shifted by a line,
// against their baseline. The time includes parsing the baseline and analysing the
// sources, which are in memory.
func BenchmarkCheck(b *testing.B) {
	const fileCount, perFile = 5000, 20
	before, after := providertest.Files{}, providertest.Files{}
	var findings []finding.Finding
	for i := range fileCount {
		path := fmt.Sprintf("pkg%d/file%d.py", i/100, i)
		var src strings.Builder
		for j := range perFile {
			n := i*perFile + j
			fmt.Fprintf(&src, "def task%d(order):\n    price = order.price * %d\n    name%[1]d = lookup(order, price)\n    return price\n\n", n, j)
			findings = append(findings, reportAt(path, 5*j+3, finding.High, fmt.Sprint("R", n%37), fmt.Sprintf("Variable `name%d` is never used", n)))
		}
		before[path], after[path] = src.String(), "import os\n"+src.String()
	}
	tracker := samefind.Tracker{Source: providertest.Source{"before": before, "after": after}}
	update, err := tracker.Baseline(b.Context(), lintedAt("before", findings...), samefind.BaselineOptions{})
	require.NoError(b, err)
	file, err := update.Baseline.Encode()
	require.NoError(b, err)
	shifted := slices.Clone(findings)
	for i := range shifted {
		shifted[i].Line++
	}

	for b.Loop() {
		accepted, err := baseline.Parse(file)
		require.NoError(b, err)
		checked, err := tracker.Check(b.Context(), lintedAt("after", shifted...), samefind.CheckOptions{Gate: samefind.Gate{Baseline: &accepted}})
		require.NoError(b, err)
		require.True(b, checked.Passed)
	}
}
