package scenario_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/provider/source"
)

func TestAJudgesNoOutlastsItsReview(t *testing.T) {
	const flagged = "def port(text):\n    return parse(text)\n"
	swapped := strings.Replace(flagged, "parse", "decode", 1)
	tracker := samefind.Tracker{Source: providertest.Source{"h1": {"a.py": flagged}, "h2": {"a.py": swapped}, "h3": {"a.py": "import os\n" + swapped}}}
	var history evolution.History
	track := func(run finding.Run) {
		result, err := tracker.Track(t.Context(), history, finding.Review{Runs: []finding.Run{run}}, samefind.Scope{})
		require.NoError(t, err)
		history = result.History
	}
	track(runOn("h1", reportAt("a.py", 2, finding.High, "", "Accepts negative numbers")))
	tracker.Judge = func(context.Context, evolution.Questions) (evolution.Answers, error) {
		return evolution.Answers{Fixed: map[int]string{0: ""}}, nil
	}
	track(runOn("h2"))
	tracker.Judge = nil
	track(runOn("h3"))
	assert.Len(t, history.Open(), 1)
}

// The title hints at the query beside it, so each report may be about either line.
func TestRepeatingADoubtfulReportKeepsItsOwnLine(t *testing.T) {
	const code = "def stats(ids):\n    rows = db.execute(%s)\n    average = sum(ids) / len(ids)\n    return rows, average\n"
	unsafe := providertest.Files{"a.py": fmt.Sprintf(code, `"SELECT * FROM t WHERE id = " + ids`)}
	safe := providertest.Files{"a.py": fmt.Sprintf(code, `"SELECT * FROM t WHERE id = ?", [ids]`)}
	tracker := samefind.Tracker{Source: providertest.Source{"h1": unsafe, "h2": unsafe, "h3": safe}}
	guard := reportAt("a.py", 3, finding.High, "", "Guard the mean against empty input")
	var history evolution.History
	for _, run := range []finding.Run{runOn("h1", guard), runOn("h2", guard), runOn("h3")} {
		result, err := tracker.Track(t.Context(), history, finding.Review{Runs: []finding.Run{run}}, samefind.Scope{})
		require.NoError(t, err)
		history = result.History
	}
	assert.Len(t, history.Open(), 1)
}

func TestAFixIsSeenInADiffAlone(t *testing.T) {
	const removed = `cur.execute("SELECT * FROM users WHERE name = " + name)`
	for added, want := range map[string]evolution.Outcome{
		"await " + removed: evolution.Unknown,
		`cur.execute("SELECT * FROM users WHERE name = ?", [name])`: evolution.Fixed,
	} {
		d, err := diff.Parse([]byte("--- a/a.py\n+++ b/a.py\n@@ -40,3 +40,3 @@ def find(conn, name):\n     cur = conn.cursor()\n-    " + removed + "\n+    " + added + "\n     return cur\n"))
		require.NoError(t, err)
		tracker := samefind.Tracker{Source: source.Diff{Diff: d, From: "old", To: "now"}}
		result, err := tracker.Compare(t.Context(), runOn("old", injectionAt("a.py", 41)), runOn("now"), samefind.Scope{})
		require.NoError(t, err)
		assert.Equal(t, want, result.Entries[0].Outcome, added)
	}
}

func TestTheSummaryNamesWhatADispositionClosed(t *testing.T) {
	pull := newPull(t)
	first := pull.report(shopInjection).Result
	run := modelRun()
	run.Dispositions = []finding.Disposition{{
		PriorReviewKey: first.Key, FindingID: first.Entries[0].ID, Kind: finding.FalsePositive, Explanation: "The router makes it a number.",
		Evidence: []finding.Quote{{Head: first.Head, Path: "shop.py", Text: "def find_order(db, order_id):"}},
	}}
	require.True(t, pull.publish(run).Gate.Passed)
	pull.Push(map[string]string{"notes.txt": "later\n"})
	pull.report()
	assert.Regexp(t, `\*\*Closed by a disposition\*\*\s+- .`+first.Entries[0].ID+`.*SQL injection`, pull.summary())
}
