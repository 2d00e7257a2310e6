package evolution_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
)

func TestDispositionResolves(t *testing.T) {
	for kind, want := range map[finding.DispositionKind]string{
		finding.Resolved:           "resolved fixed",
		finding.FalsePositive:      "resolved false_positive",
		finding.NoLongerApplicable: "resolved no_longer_applicable",
	} {
		pr := &pullRequest{t: t}
		first := pr.review("h1", shopTree(shopSource), modelRun(shopBlocker, shopDivision)).Entries
		require.Len(t, first, 2)
		claim := dispose(first[0].Tracked, kind, "h2")

		result := pr.review("h2", shopTree(shopDisturbed), disposing(modelRun(), claim))
		assert.Equal(t, []finding.Disposition{claim}, result.Accepted)
		assert.Equal(t, want, standing(result.Entries[0].Tracked))
		assert.Equal(t, "unresolved unknown", standing(result.Entries[1].Tracked), "one disposition resolves one finding")
		assert.Equal(t, map[string]finding.DispositionKind{first[0].ID: kind}, pr.history.Reviews[1].Disposed)
	}
}

func TestDispositionGates(t *testing.T) {
	type claim = finding.Disposition
	tests := []struct {
		reason string
		spoil  func(*claim)
		want   string
	}{
		{"no evidence", func(d *claim) { d.Evidence = nil }, "no evidence"},
		{"an invented quote", func(d *claim) { d.Evidence[0].Text = "order_id = validate(order_id)" }, "not in"},
		{"an invented quote beside a real one", func(d *claim) {
			d.Evidence = append(d.Evidence, finding.Quote{Head: "h2", Path: "shop.py", Text: "order_id = validate(order_id)"})
		}, "evidence[1]"},
		{"a quote in another letter case", func(d *claim) { d.Evidence[0].Text = strings.ToUpper(d.Evidence[0].Text) }, "not in"},
		{"a trivial quote", func(d *claim) { d.Evidence[0].Text = "return row" }, "trivial"},
		{"white space", func(d *claim) { d.Evidence[0].Text = "\n    " }, "trivial"},
		{"another head", func(d *claim) { d.Evidence[0].Head = "h1" }, `head "h1"`},
		{"no head", func(d *claim) { d.Evidence[0].Head = "" }, "head"},
		{"a path that leaves the repository", func(d *claim) { d.Evidence[0].Path = "../shop.py" }, "relative path"},
		{"a path that leaves and returns", func(d *claim) { d.Evidence[0].Path = `lib\..\shop.py` }, "relative path"},
		{"an absolute path", func(d *claim) { d.Evidence[0].Path = "/shop.py" }, "relative path"},
		{"a file that is not there", func(d *claim) { d.Evidence[0].Path = "other.py" }, "cannot be read"},
		{"an unknown finding", func(d *claim) { d.FindingID = "0123456789abcdef" }, "no earlier finding"},
		{"an unknown review", func(d *claim) { d.PriorReviewKey = "other" }, "did not report"},
		{"no change", func(*claim) {}, "has changed"},
		{"no change that could make it moot", func(d *claim) { d.Kind = finding.NoLongerApplicable }, "has changed"},
		{"an unknown kind", func(d *claim) { d.Kind = "wont_fix" }, "wont_fix"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			pr := &pullRequest{t: t}
			d := dispose(pr.push("h1", shopSource, modelRun(shopBlocker)).Tracked, finding.Resolved, "h2")
			test.spoil(&d)

			result := pr.review("h2", shopTree(shopSource), disposing(modelRun(), d))
			assert.Empty(t, result.Accepted)
			require.Len(t, result.Rejected, 1)
			assert.Contains(t, result.Rejected[0].Reason, test.want)
			assert.Equal(t, evolution.Unresolved, result.Entries[0].Status)
		})
	}
}

func TestDispositionOfFindingReportedAgain(t *testing.T) {
	pr := &pullRequest{t: t}
	d := dispose(pr.push("h1", shopSource, modelRun(shopBlocker)).Tracked, finding.FalsePositive, "h2")

	result := pr.review("h2", shopTree(shopSource), disposing(modelRun(), d), finding.Run{Producer: "other", Findings: []finding.Finding{shopBlocker}})
	require.Len(t, result.Rejected, 1)
	assert.Contains(t, result.Rejected[0].Reason, "reported again")
	assert.Equal(t, evolution.Persisting, result.Entries[0].Status)
}

func TestTwoDispositionsOfOneFinding(t *testing.T) {
	for _, kinds := range [][]finding.DispositionKind{{finding.Resolved, finding.FalsePositive}, {finding.FalsePositive, finding.Resolved}} {
		pr := &pullRequest{t: t}
		first := pr.push("h1", shopSource, modelRun(shopBlocker)).Tracked
		result := pr.review("h2", shopTree(shopSource), disposing(modelRun(), dispose(first, kinds[0], "h2"), dispose(first, kinds[1], "h2")))
		assert.Len(t, result.Rejected, 1)
		assert.Equal(t, evolution.FalsePositive, result.Entries[0].Outcome)
	}
}

func TestQuoteFromFileWithCRLF(t *testing.T) {
	source := strings.ReplaceAll(shopSource, "\n", "\r\n")
	pr := &pullRequest{t: t}
	d := dispose(pr.push("h1", source, modelRun(shopBlocker)).Tracked, finding.FalsePositive, "h2")
	d.Evidence[0] = finding.Quote{Head: "h2", Path: "./shop.py", Text: "row = cursor.fetchone()\n    cursor.close()"}
	assert.Equal(t, evolution.FalsePositive, pr.push("h2", source, disposing(modelRun(), d)).Outcome)
}
