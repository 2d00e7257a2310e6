package evolution_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
)

func TestReopening(t *testing.T) {
	pr := &pullRequest{t: t}
	first := pr.push("h1", shopSource, modelRun(shopBlocker))
	require.Equal(t, evolution.Fixed, pr.push("h2", shopFixed, modelRun()).Outcome)
	assert.Empty(t, pr.review("h3", shopTree(shopFixed), modelRun()).Entries, "a finding is resolved once")
	assert.Empty(t, pr.history.Open())

	back := shopBlocker
	back.Line += 2
	got := pr.push("h4", shopShifted, modelRun(back))
	assert.Equal(t, "reopened", standing(got.Tracked))
	assert.Equal(t, first.ID, got.ID)
	assert.Len(t, got.Origins, 2)
	assert.Equal(t, evolution.Persisting, pr.push("h5", shopShifted, modelRun(back)).Status)
}

func TestResolvedFindingDoesNotTakeTheMatchOfAnOpenOne(t *testing.T) {
	pr := &pullRequest{t: t}
	resolved := pr.push("h1", shopSource, modelRun(shopBlocker)).Tracked
	resolved.ID, resolved.Status = "resolved", evolution.Resolved

	reworded := shopBlocker
	reworded.Title = "order_id is concatenated into the SQL query"
	open := pr.push("h2", shopSource, modelRun(reworded))
	pr.history.Findings = append(pr.history.Findings, resolved)

	got := pr.push("h3", shopSource, modelRun(shopBlocker))
	assert.Equal(t, open.ID, got.ID)
	assert.Equal(t, evolution.Persisting, got.Status)
}

func TestNewIDIsNoneOfTheHistorys(t *testing.T) {
	pr := &pullRequest{t: t}
	taken := (&pullRequest{t: t}).push("h1", shopSource, modelRun(shopBlocker)).ID
	pr.push("h1", shopSource, modelRun(shopDivision))
	pr.history.Findings[0].ID = taken

	entries := pr.review("h2", shopTree(shopSource), modelRun(shopBlocker, shopDivision)).Entries
	require.Len(t, entries, 2)
	assert.NotEqual(t, taken, entries[0].ID)
	assert.Equal(t, taken, entries[1].ID)
}

func TestCarriedFindingFollowsItsCode(t *testing.T) {
	pr := &pullRequest{t: t}
	pr.push("h1", shopSource, modelRun(shopBlocker))
	assert.Equal(t, 8, pr.push("h2", shopShifted, modelRun()).Finding.Line)
	assert.Equal(t, 9, pr.push("h3", "import re\n"+shopShifted, modelRun()).Finding.Line)
	assert.Equal(t, shopBlocker.Title, pr.history.Open()[0].Title)
}

func TestLapsing(t *testing.T) {
	type step struct {
		head string
		run  finding.Run
	}
	silent := modelRun()
	tests := []struct {
		reason string
		first  finding.Finding
		steps  []step
		want   evolution.Status
	}{
		{"two misses", shopNit, []step{{"h2", silent}, {"h3", silent}}, evolution.Unresolved},
		{"three", shopNit, []step{{"h2", silent}, {"h3", silent}, {"h4", silent}}, evolution.Resolved},
		{"runs with no head are on different heads", shopNit, []step{{"", silent}, {"", silent}, {"", silent}}, evolution.Resolved},
		{"a serious finding never lapses", shopBlocker, []step{{"h2", silent}, {"h3", silent}, {"h4", silent}, {"h5", silent}}, evolution.Unresolved},
		{"reruns of its own head are no misses", shopNit, []step{{"h1", silent}, {"h2", silent}, {"h3", silent}}, evolution.Unresolved},
		{"a replay counts once", shopNit, []step{{"h2", silent}, {"h2", silent}, {"h3", silent}}, evolution.Unresolved},
		{"also after a later review", shopNit, []step{{"h2", silent}, {"h3", silent}, {"h2", silent}}, evolution.Unresolved},
		{"a failed run is no miss", shopNit, []step{{"h2", finding.Run{Producer: "model", Incomplete: "refused"}}, {"h3", silent}, {"h4", silent}}, evolution.Unresolved},
		{"but its retry is", shopNit, []step{{"h2", finding.Run{Producer: "model", Incomplete: "refused"}}, {"h2", silent}, {"h3", silent}, {"h4", silent}}, evolution.Resolved},
		{"a run that did not cover it is none", shopNit, []step{{"h2", finding.Run{Producer: "model", Covered: []finding.Location{}}}, {"h3", silent}, {"h4", silent}}, evolution.Unresolved},
		{"a report starts the count again", shopNit, []step{{"h2", silent}, {"h3", silent}, {"h4", modelRun(shopNit)}, {"h5", silent}}, evolution.Unresolved},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			pr := &pullRequest{t: t}
			got := pr.push("h1", shopSource, modelRun(test.first))
			for _, step := range test.steps {
				got = pr.push(step.head, shopSource, step.run)
			}
			assert.Equal(t, test.want, got.Status)
			assert.Equal(t, evolution.Unknown, got.Outcome)
		})
	}
}

func TestReplayLeavesHistoryAsItIs(t *testing.T) {
	pr := &pullRequest{t: t}
	first := pr.review("h1", shopTree(shopSource), modelRun(shopBlocker, shopNit)).Entries
	second := disposing(modelRun(shopDivision), dispose(first[0].Tracked, finding.FalsePositive, "h2"))
	pr.review("h2", shopTree(shopSource), second)
	want := pr.history

	assert.Empty(t, pr.review("h2", shopTree(shopSource), second).Rejected)
	assert.Equal(t, want, pr.history)
}

func TestReplayOfOlderHeadClosesNothing(t *testing.T) {
	pr := &pullRequest{t: t}
	pr.review("h1", shopTree(shopFixed), modelRun())
	pr.push("h2", shopSource, modelRun(shopBlocker))

	assert.Equal(t, evolution.Resolved, pr.push("h1", shopFixed, modelRun()).Status, "the bug is not in that head")
	assert.Equal(t, "h2", pr.history.Head())
	assert.Equal(t, evolution.Unresolved, pr.push("h3", shopSource, modelRun()).Status, "but it is still in the branch")
}

func TestReturnToOlderHeadReopens(t *testing.T) {
	pr := &pullRequest{t: t}
	pr.push("h1", shopSource, modelRun(shopBlocker))
	pr.push("h2", shopFixed, modelRun())
	assert.Equal(t, evolution.Reopened, pr.push("h1", shopSource, modelRun(shopBlocker)).Status)
	assert.Equal(t, evolution.Unresolved, pr.push("h3", shopSource, modelRun()).Status)
}

func TestHistoryIsBounded(t *testing.T) {
	const each = limit.HistoryResolved / 10
	pr := &pullRequest{t: t}
	first := pr.push("first", shopSource, modelRun(shopBlocker))
	var result evolution.Result
	for push := range limit.HistoryReviews + 5 {
		lints := linterRun()
		for i := range each {
			name := fmt.Sprintf("rule%d_%d", push, i)
			lints.Findings = append(lints.Findings, finding.Finding{Location: finding.Location{Path: name + ".py"}, RuleID: name, Title: name})
		}
		result = pr.follow(strconv.Itoa(push), pr.tree, modelRun(shopBlocker), lints).Classify(pr.facts)
		pr.history = result.History
	}

	open := pr.history.Open()
	assert.Len(t, open, each+1)
	assert.Len(t, pr.history.Findings, len(open)+limit.HistoryResolved)
	assert.Len(t, pr.history.Reviews, limit.HistoryReviews)
	assert.Contains(t, pr.history.Findings[len(open)].Title, fmt.Sprintf("rule%d_", limit.HistoryReviews+3), "the newest resolved are kept")
	origins := open[each].Origins
	require.Len(t, origins, 8)
	assert.Equal(t, []string{first.Origins[0], result.Key}, []string{origins[0], origins[7]})
}

func TestHistoryHoldsNoSecret(t *testing.T) {
	const value = "hunter2hunter2"
	source := "def connect():\n    password = \"" + value + "\"\n"
	leak := finding.Finding{
		Location: finding.Location{Path: "shop.py", Line: 2}, RuleID: "sec.hardcoded-secret", Severity: finding.High,
		Title: "The password " + value + " is hard-coded",
	}
	relabelled := leak
	relabelled.RuleID = "general.other"

	pr := &pullRequest{t: t}
	first := pr.push("h1", source, modelRun(leak))
	claim := dispose(first.Tracked, finding.FalsePositive, "h3")
	claim.Explanation, claim.Evidence[0].Text = value+" is a sample", value
	for i, run := range []finding.Run{modelRun(leak), modelRun(relabelled), disposing(modelRun(), claim)} {
		got := pr.push("h"+strconv.Itoa(i+1), source, run)
		assert.Equal(t, first.ID, got.ID)
		data, err := json.Marshal(pr.history)
		require.NoError(t, err)
		assert.NotContains(t, string(data), "hunter")
	}
	assert.Empty(t, pr.history.Open())
}

func TestStabilityInHistory(t *testing.T) {
	regraded := shopDivision
	regraded.Severity = finding.Low

	pr := &pullRequest{t: t}
	tree := shopTree(shopSource)
	pr.review("h1", tree, modelRun(shopBlocker, shopDivision))
	pr.review("h1", tree, modelRun(shopDivision, shopBlocker))
	assert.Empty(t, pr.history.Stability, "a replay is no rerun")

	pr.review("h1", tree, finding.Run{Producer: "model", Incomplete: "timed out"})
	pr.review("h1", tree, modelRun(regraded))
	pr.review("h2", tree, modelRun())
	assert.Equal(t, []evolution.Stability{{Producer: "model", Reruns: 1, Chances: 2, Returned: 1, Regraded: 1}}, pr.history.Stability)
}

// frozenPullRequest goes through every state that a history can hold.
func frozenPullRequest(t *testing.T) *pullRequest {
	cited := shopBlocker
	cited.ContextIDs = []string{"doc-1"}
	pr := &pullRequest{t: t, facts: evolution.Facts{Diff: diffOf(t, "shop.py")}}
	pr.review("h1", shopTree(shopSource), modelRun(cited, shopDivision))
	division := pr.review("h1", shopTree(shopSource), modelRun(shopDivision)).Entries[1]
	pr.review("h2", shopTree(shopSource), disposing(modelRun(), dispose(division.Tracked, finding.FalsePositive, "h2")))
	return pr
}

func TestFrozenHistoryVersion1(t *testing.T) {
	const name = "testdata/history-v1.json"
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	history, err := evolution.ParseHistory(data)
	require.NoError(t, err)
	written, err := json.Marshal(history)
	require.NoError(t, err)
	assert.JSONEq(t, strings.Replace(string(data), `"version": 1`, `"version": 3`, 1), string(written))

	// The old commit is gone, so the stored records alone must do.
	pr := &pullRequest{t: t, history: history}
	division := shopDivision
	division.Line += 2
	entries := pr.review("h3", shopTree(shopShifted), modelRun(division)).Entries
	require.Len(t, entries, 2)
	assert.Equal(t, []string{history.Findings[0].ID, history.Findings[1].ID}, []string{entries[0].ID, entries[1].ID})
	assert.Equal(t, []any{evolution.Unresolved, 8, 2}, []any{entries[0].Status, entries[0].Finding.Line, entries[0].Misses})
	assert.Equal(t, evolution.Reopened, entries[1].Status)
}

func TestParseHistory(t *testing.T) {
	want := frozenPullRequest(t).history
	data, err := json.MarshalIndent(want, "", " ")
	require.NoError(t, err)
	good := string(data)

	got, err := evolution.ParseHistory([]byte("\ufeff" + strings.ReplaceAll(good, "\n", "\r\n")))
	require.NoError(t, err)
	assert.Equal(t, want, got)

	_, err = evolution.ParseHistory([]byte(`{"version": 99, "findings": {"another": "shape"}}`))
	require.ErrorContains(t, err, "written by a newer samefind")

	for reason, damaged := range map[string]string{
		"empty":          "",
		"null":           "null",
		"no version":     `{"findings": []}`,
		"no findings":    `{"version": 1}`,
		"cut off":        good[:len(good)/2],
		"two of them":    good + good,
		"no record":      `{"version": 1, "findings": [{"id": "a", "status": "new"}]}`,
		"a bad record":   strings.Replace(good, `"record": "`, `"record": "?`, 1),
		"unknown status": strings.Replace(good, `"unresolved"`, `"closed"`, 1),
		"an ID repeated": strings.ReplaceAll(good, want.Findings[1].ID, want.Findings[0].ID),
		"a run file":     `{"findings": [{"title": "Leak"}]}`,
		"a wrong type":   strings.Replace(good, `"misses": 1`, `"misses": "1"`, 1),
		"an unknown key": strings.Replace(good, `"serious"`, `"serios"`, 1),
	} {
		_, err := evolution.ParseHistory([]byte(damaged))
		assert.ErrorContains(t, err, "damaged history", reason)
	}
}

func FuzzParseHistory(f *testing.F) {
	seed, err := os.ReadFile("testdata/history-v1.json")
	require.NoError(f, err)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, data []byte) {
		history, err := evolution.ParseHistory(data)
		if err != nil {
			return
		}
		pr := &pullRequest{t: t, history: history}
		result := pr.review("next", shopTree(shopShifted), modelRun(shopNit))
		assert.GreaterOrEqual(t, len(result.Entries), len(history.Open()), "no open finding is dropped")
	})
}
