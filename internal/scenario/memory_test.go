package scenario_test

import (
	"encoding/json"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

// Two wordings of one problem that share no word, and one that has the words of both.
var (
	byCause  = reportAt("users.py", 5, finding.High, "", "Indexing the first row without a length check")
	byEffect = reportAt("users.py", 5, finding.Medium, "", "Unknown accounts crash profile pages")
	byBoth   = reportAt("users.py", 5, finding.Low, "", "Indexing the first row without a length check: unknown accounts crash profile pages")
)

func TestFindingIsMatchedByItsEarlierWordings(t *testing.T) {
	l := newJudgedLife(t, nil)
	id := l.check("1", usersSource, byBoth).Rulings[0].ID
	l.check("2", usersSource, byCause)
	shifted := byEffect
	shifted.Line += 2
	rulings := l.check("3", "import os\n\n"+usersSource, shifted).Rulings
	require.Len(t, rulings, 1)
	assert.Equal(t, id, rulings[0].ID)
}

func TestTwoIDsThatProveToBeOneProblemMerge(t *testing.T) {
	for _, order := range [][2]finding.Finding{{byCause, byEffect}, {byEffect, byCause}} {
		l := newJudgedLife(t, nil)
		older := l.check("1", usersSource, order[0]).Rulings[0].ID
		require.Len(t, l.check("2", usersSource, order[1]).Rulings, 2)

		rulings := l.check("3", usersSource, byBoth).Rulings
		require.Len(t, rulings, 1)
		assert.Equal(t, older, rulings[0].ID)
		assert.Len(t, rulings[0].Merged, 1)
		assert.Equal(t, finding.High, rulings[0].Record.Severity, "the worse grade of the two holds")
		assert.Len(t, l.history.Findings, 1)
		for _, again := range order {
			assert.Equal(t, []evolution.Status{evolution.Persisting}, statusesIn(l.check("4", usersSource, again)))
		}
	}
}

func TestRepeatFromWhenNoJudgeAnsweredMergesLater(t *testing.T) {
	again := reportAt("users.py", 5, finding.Medium, "", "Profile pages crash for unknown accounts")
	for _, same := range []bool{true, false} {
		l := newJudgedLife(t, nil)
		older := l.check("1", usersSource, byCause).Rulings[0].ID
		require.Len(t, l.check("2", usersSource, byEffect).Rulings, 2)

		l.judge = &scriptedJudge{same: same}
		rulings := l.check("3", usersSource, again).Rulings
		if same {
			require.Len(t, rulings, 1)
			assert.Equal(t, older, rulings[0].ID)
		} else {
			assert.Greater(t, len(rulings), 1)
		}
		l.check("4", usersSource, again)
		assert.Len(t, l.judge.calls, 1)
	}
}

func TestNewFindingDoesNotGetAnIDThatWasMergedAway(t *testing.T) {
	l := newJudgedLife(t, nil)
	l.check("1", usersSource, byCause)
	l.check("2", usersSource, byEffect)
	merged := l.check("3", usersSource, byBoth).Rulings[0].Merged
	require.Len(t, merged, 1)

	rulings := l.check("4", usersSource, byBoth, reportAt("users.py", 5, finding.Low, "", "The greeting is not translated")).Rulings
	require.Len(t, rulings, 2)
	assert.NotContains(t, []string{rulings[0].ID, rulings[1].ID}, merged[0])
}

// The file holds a merge, a dismissal, a lapse and a judge's answer.
func TestFrozenHistoryVersion2(t *testing.T) {
	data, err := os.ReadFile("testdata/history-v2.json")
	require.NoError(t, err)
	l := newJudgedLife(t, nil)
	l.history, err = evolution.ParseHistory(data)
	require.NoError(t, err)
	written, err := json.Marshal(l.history)
	require.NoError(t, err)
	assert.JSONEq(t, strings.Replace(string(data), `"version": 2`, `"version": 3`, 1), string(written))

	// Each is told as in an earlier report, and not as in its last.
	rulings := l.check("9", usersSource, injectionAt("users.py", 3), byEffect).Rulings
	require.Len(t, rulings, 2)
	assert.Equal(t, []any{"9d276b2a7243820a", policy.Active}, []any{rulings[0].ID, rulings[0].State})
	assert.Equal(t, []any{"6d223398a9c580bb", policy.Dismissed}, []any{rulings[1].ID, rulings[1].State})
}

func TestDismissalInAHistoryHoldsUntilTheCodeChanges(t *testing.T) {
	l := newJudgedLife(t, nil)
	id := l.check("1", usersSource, injectionAt("users.py", 3)).Rulings[0].ID
	_, err := l.history.Dismiss("0000000000000000", "maintainer", "")
	require.ErrorContains(t, err, "no open finding")

	before := l.history
	l.history, err = before.Dismiss(id, "maintainer", "Only we call it")
	require.NoError(t, err)
	assert.Empty(t, before.Findings[0].Dismissals)
	assert.True(t, l.check("2", usersSource, rewordedAt("users.py", 3)).Passed)
	assert.True(t, l.check("3", usersSource).Passed)

	edited := strings.Replace(usersSource, "SELECT *", "SELECT password", 1)
	require.NotEqual(t, usersSource, edited)
	assert.False(t, l.check("4", edited, injectionAt("users.py", 3)).Passed)
}

func TestWhatStaysApart(t *testing.T) {
	t.Run("one review reported both", func(t *testing.T) {
		l := newJudgedLife(t, nil)
		l.check("1", usersSource, byCause, byEffect)
		assert.Len(t, l.check("2", usersSource, byBoth).Rulings, 2)
	})
	t.Run("the judge had split them", func(t *testing.T) {
		l := newJudgedLife(t, &scriptedJudge{})
		l.check("1", usersSource, byCause)
		l.check("2", usersSource, byEffect)
		l.judge = nil
		assert.Len(t, l.check("3", usersSource, byBoth).Rulings, 2)
	})
	t.Run("the baseline accepts one", func(t *testing.T) {
		l := newJudgedLife(t, nil)
		l.accept(byEffect)
		l.check("1", usersSource, byEffect)
		l.check("2", usersSource, byCause)
		for _, head := range []string{"3", "4"} {
			checked := l.check(head, usersSource, byBoth)
			assert.Len(t, checked.Rulings, 2)
			assert.False(t, checked.Passed)
		}
	})
}

func TestReviewerNamesTheFindingThatItRepeats(t *testing.T) {
	statuses := func(f finding.Finding) []evolution.Status {
		l := newJudgedLife(t, nil)
		f.Repeats = strings.ToUpper(l.check("1", usersSource, byCause).Rulings[0].ID)
		return statusesIn(l.check("2", usersSource, f))
	}
	apart := []evolution.Status{evolution.New, evolution.Unresolved}
	assert.Equal(t, []evolution.Status{evolution.Persisting}, statuses(byEffect), "it makes up for other words")
	assert.Equal(t, apart, statuses(reportAt("other.py", 5, finding.Low, "", byCause.Title)), "but not for another file")
	assert.Equal(t, apart, statuses(reportAt("users.py", 60, finding.Low, "", "The greeting is not translated")), "nor for other words and another place")
}

func TestExplanationAddsUpToTheScore(t *testing.T) {
	before, after := runOn("1", injectionAt("users.py", 3), byCause), runOn("2", rewordedAt("users.py", 3), byEffect)
	explained, err := samefind.Tracker{}.Explain(t.Context(), before, after, samefind.Scope{})
	require.NoError(t, err)
	plain, err := samefind.Tracker{}.Compare(t.Context(), before, after, samefind.Scope{})
	require.NoError(t, err)

	require.Len(t, explained.Entries, 3)
	for i, e := range explained.Entries {
		require.Len(t, e.Candidates, 2, e.Title)
		assert.Equal(t, e.Status == evolution.Persisting, e.Candidates[0].ID == e.ID)
		if e.Status.Reported() {
			assert.InDelta(t, e.Score, e.Candidates[0].Score, 0)
		}
		for _, c := range e.Candidates {
			odds := 0.0
			for _, w := range c.Weights {
				odds += w.Adds
			}
			assert.InDelta(t, c.Score, 1/(1+math.Exp(-odds)), 0.02)
		}
		e.Candidates = nil
		assert.Equal(t, plain.Entries[i], e)
	}
}

func TestBaselineTellsARewordingFromAWorseBug(t *testing.T) {
	accepted := reportAt("users.py", 4, finding.Medium, "logic.error", "The whole table is read into memory")
	edited := strings.Replace(usersSource, "    return first", "    log(first)\n    return first", 1)
	l := newJudgedLife(t, nil)
	l.accept(accepted)

	reworded := reportAt("users.py", 4, finding.Medium, "performance", "Reads all of the table into memory")
	assert.Equal(t, policy.Baselined, l.check("1", edited, reworded).Rulings[0].State)
	l.history = evolution.History{}
	worse := reportAt("users.py", 4, finding.High, "logic.error", "Injection lets a caller read any table")
	assert.Equal(t, policy.Active, l.check("2", usersSource, worse).Rulings[0].State)
}
