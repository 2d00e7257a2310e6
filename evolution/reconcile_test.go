package evolution_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
)

var approval = finding.Review{Verdict: finding.LooksGood, Confidence: 5, MergeStatus: finding.MergeReady, MissingValidations: []string{"load test"}}

// alone returns the result of a review that knows of no other.
func alone(t *testing.T, head string, findings ...finding.Finding) evolution.Result {
	return (&pullRequest{t: t}).review(head, shopTree(shopSource), modelRun(findings...))
}

func titlesOf(findings []evolution.Tracked) []string {
	var titles []string
	for _, t := range findings {
		titles = append(titles, t.Title)
	}
	return titles
}

func TestReconcileLimitsTheReview(t *testing.T) {
	pr := &pullRequest{t: t}
	first := pr.push("h1", shopSource, modelRun(shopBlocker))
	rerun := pr.review("h1", shopTree(shopSource), modelRun())

	got, concerns := evolution.Reconcile(approval, rerun)
	assert.Equal(t, []string{shopBlocker.Title}, titlesOf(concerns))
	assert.Equal(t, finding.Review{
		Verdict: finding.NeedsAttention, Confidence: 3, MergeStatus: finding.MergeCaution,
		MissingValidations: []string{"load test", "Reported earlier and not addressed: " + first.Title + " (" + first.ID + ")"},
	}, got)

	again, _ := evolution.Reconcile(got, rerun)
	assert.Equal(t, got, again)

	got, _ = evolution.Reconcile(finding.Review{Confidence: 2, MergeStatus: finding.MergeBlock}, rerun)
	assert.Equal(t, 2, got.Confidence)
	assert.Equal(t, finding.MergeBlock, got.MergeStatus)
}

func TestReconcileGathers(t *testing.T) {
	reworded := shopBlocker
	reworded.Title = "order_id is concatenated into the SQL query"
	found := alone(t, "h1", shopBlocker).History

	pr := &pullRequest{t: t, history: found}
	disposed := pr.review("h1", shopTree(shopSource), disposing(modelRun(), dispose(found.Findings[0], finding.FalsePositive, "h1"))).History
	pr.review("h1", shopTree(shopSource), modelRun(shopBlocker))
	reportedSince := pr.review("h1", shopTree(shopSource), modelRun()).History

	carried := (&pullRequest{t: t, history: alone(t, "h0", shopBlocker).History}).review("h1", shopTree(shopSource), modelRun()).History
	carrying := (&pullRequest{t: t, history: found}).review("h1", shopTree(shopSource), modelRun())

	h0 := alone(t, "h0", shopBlocker).History
	reportedOnFix := (&pullRequest{t: t, history: h0}).review("h1", shopTree(shopFixed), modelRun(shopBlocker)).History
	calledFixed := (&pullRequest{t: t, history: h0}).review("h1", shopTree(shopFixed), modelRun())

	type histories = []evolution.History
	tests := []struct {
		reason  string
		result  evolution.Result
		earlier histories
		want    []string
	}{
		{"nothing came before", alone(t, "h1"), nil, nil},
		{"every review of the head", alone(t, "h1"), histories{found, alone(t, "h1", shopDivision).History}, []string{shopBlocker.Title, shopDivision.Title}},
		{"what they carried", alone(t, "h1"), histories{carried}, []string{shopBlocker.Title}},
		{"once each", carrying, histories{found, found}, []string{shopBlocker.Title}},
		{"what this review calls fixed and another saw here", calledFixed, histories{reportedOnFix}, []string{shopBlocker.Title}},
		{"not another head's", alone(t, "h2"), histories{found}, nil},
		{"not what is reported again", alone(t, "h1", shopBlocker), histories{found}, nil},
		{"in whatever words", alone(t, "h1", reworded), histories{found}, nil},
		{"not what an earlier disposition closed", alone(t, "h1"), histories{found, disposed}, nil},
		{"even if this review carries it", carrying, histories{found, disposed}, nil},
		{"unless it was reported since", alone(t, "h1"), histories{found, disposed, reportedSince}, []string{shopBlocker.Title}},
	}
	for _, test := range tests {
		got, concerns := evolution.Reconcile(approval, test.result, test.earlier...)
		assert.ElementsMatch(t, test.want, titlesOf(concerns), test.reason)
		if test.want == nil {
			assert.Equal(t, approval, got, test.reason)
		}
	}
}

func TestOutcomes(t *testing.T) {
	pr := &pullRequest{t: t}
	h0 := pr.review("h0", shopTree(shopSource), modelRun()).History
	h1 := pr.review("h1", shopTree(shopSource), modelRun(shopBlocker, shopDivision)).History
	h2 := pr.review("h2", shopTree(shopFixed), modelRun()).History
	rerun := pr.review("h2", shopTree(shopFixed), modelRun(shopDivision))

	outcomes := evolution.Outcomes(rerun, h0, h1, h2)
	require.Equal(t, []string{shopBlocker.Title, shopDivision.Title}, titlesOf(outcomes))
	assert.Equal(t, "resolved fixed", standing(outcomes[0]))
	assert.Equal(t, "persisting", standing(outcomes[1]))
	assert.Empty(t, evolution.Outcomes(rerun, h2))
}
