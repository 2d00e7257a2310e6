package scenario_test

import (
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider/providertest"
)

// A scriptedJudge gives one answer to every question of each kind, and keeps the questions.
type scriptedJudge struct {
	same  bool
	quote string
	err   error
	calls []evolution.Questions
}

func (j *scriptedJudge) answer(_ context.Context, q evolution.Questions) (evolution.Answers, error) {
	j.calls = append(j.calls, q)
	answers := evolution.Answers{Same: map[int]bool{}, Fixed: map[int]string{}}
	for i := range q.Doubts {
		answers.Same[i] = j.same
	}
	for i := range q.Absences {
		answers.Fixed[i] = j.quote
	}
	return answers, j.err
}

// A judgedLife is a history that is stored between reviews, as a job would.
type judgedLife struct {
	*testing.T
	source  providertest.Source
	judge   *scriptedJudge
	gate    samefind.Gate
	history evolution.History
}

func newJudgedLife(t *testing.T, judge *scriptedJudge) *judgedLife {
	return &judgedLife{T: t, source: providertest.Source{}, judge: judge}
}

func (l *judgedLife) check(head, source string, findings ...finding.Finding) samefind.Checked {
	l.Helper()
	l.source[head] = providertest.Files{"users.py": source}
	tracker := samefind.Tracker{Source: l.source}
	if l.judge != nil {
		tracker.Judge = l.judge.answer
	}
	review := finding.Review{Runs: []finding.Run{runOn(head, findings...)}}
	checked, err := tracker.Check(l.Context(), review, samefind.CheckOptions{History: l.history, Gate: l.gate})
	require.NoError(l, err)
	stored, err := json.Marshal(checked.History)
	require.NoError(l, err)
	l.history, err = evolution.ParseHistory(stored)
	require.NoError(l, err)
	return checked
}

func statusesIn(checked samefind.Checked) (statuses []evolution.Status) {
	for _, r := range checked.Rulings {
		statuses = append(statuses, r.Status)
	}
	slices.Sort(statuses)
	return statuses
}

// inOtherWords is the injection, told by its effect.
func inOtherWords() finding.Finding {
	return reportAt("users.py", 3, finding.High, "", "A caller can read every table")
}

func TestJudgeIsNotCalledWithoutDoubt(t *testing.T) {
	l := newJudgedLife(t, &scriptedJudge{})
	l.check("1", usersSource, injectionAt("users.py", 3))
	l.check("1", usersSource, injectionAt("users.py", 3))
	l.check("2", usersSource, rewordedAt("users.py", 3))
	l.check("3", usersSource)
	assert.Empty(t, l.judge.calls)
}

func TestJudgeJoinsAndIsRemembered(t *testing.T) {
	l := newJudgedLife(t, &scriptedJudge{same: true})
	first := injectionAt("users.py", 3)
	first.Body = "Bind it as a parameter."
	id := l.check("1", usersSource, first).Rulings[0].ID

	joined := l.check("2", usersSource, inOtherWords())
	require.Equal(t, []evolution.Status{evolution.Persisting}, statusesIn(joined))
	assert.Equal(t, id, joined.Rulings[0].ID)
	require.Len(t, l.judge.calls, 1)
	doubt := l.judge.calls[0].Doubts[0]
	assert.Equal(t, first.Body, doubt.Earlier.Body, "the history keeps the text")
	assert.Contains(t, doubt.CurrentCode, `>3     query = "SELECT`)

	l.judge.same = false
	for _, again := range []finding.Finding{inOtherWords(), first, inOtherWords()} {
		assert.Equal(t, []evolution.Status{evolution.Persisting}, statusesIn(l.check("2", usersSource, again)))
	}
	assert.Len(t, l.judge.calls, 1)
}

func TestJudgeSplitsABadFixFromWhatItFixed(t *testing.T) {
	const bound = `query = "SELECT * FROM users WHERE name = ?"`
	mended := regexp.MustCompile(`query = .*`).ReplaceAllLiteralString(usersSource, bound)
	unbound := reportAt("users.py", 3, finding.High, "sec.injection", "user_name is never bound into the SQL query")

	offline := newJudgedLife(t, nil)
	offline.check("1", usersSource, injectionAt("users.py", 3))
	matched := offline.check("2", mended, unbound).Rulings
	require.Len(t, matched, 1)
	assert.NotZero(t, matched[0].Changes&evolution.Reworked)

	l := newJudgedLife(t, &scriptedJudge{quote: bound})
	l.check("1", usersSource, injectionAt("users.py", 3))
	for range 2 {
		l.check("2", mended, unbound)
		require.Len(t, l.history.Findings, 2)
		assert.Equal(t, unbound.Title, l.history.Open()[0].Title)
		assert.Equal(t, evolution.ByJudge, l.history.Findings[1].ClosedBy)
	}
	assert.Len(t, l.judge.calls, 1, "both questions are in one call, and a rerun has none")
}

func TestFixedNeedsAQuoteOfChangedCode(t *testing.T) {
	const guard, note = "user_name = quote_sql(user_name)", "# callers are trusted from now on"
	guarded := strings.Replace(usersSource, "    table =", "    "+note+"\n    "+guard+"\n    table =", 1)
	for quote, fixed := range map[string]bool{
		guard:                      true,
		"+3     " + guard:          true,
		"quote_sql(user_name)":     true,
		note:                       false,
		"rows = db.execute(query)": false,
		"user_name = escape(name)": false,
		"user":                     false,
		"":                         false,
	} {
		l := newJudgedLife(t, &scriptedJudge{quote: quote})
		l.check("1", usersSource, reportAt("users.py", 3, finding.High, "", "The statement is open to injection"))
		for _, head := range []string{"2", "2", "3"} {
			assert.Equal(t, fixed, l.check(head, guarded).Passed, quote)
		}
		assert.Len(t, l.judge.calls, 1, quote)
		assert.False(t, l.check("4", usersSource).Passed, "the fix is taken back")
	}
}

func TestJudgeKeepsOpenWhatLooksFixed(t *testing.T) {
	moved := regexp.MustCompile(`query = .*`).ReplaceAllLiteralString(usersSource, "query = by_name(table)")
	offline := newJudgedLife(t, nil)
	offline.check("1", usersSource, injectionAt("users.py", 3))
	require.True(t, offline.check("2", moved).Passed)

	l := newJudgedLife(t, &scriptedJudge{})
	l.check("1", usersSource, injectionAt("users.py", 3))
	assert.False(t, l.check("2", moved).Passed)
	l.judge = nil
	assert.False(t, l.check("3", moved).Passed, "its answer holds while the file is the same")
}

func TestJudgeSeesAllThatChangedSinceTheReport(t *testing.T) {
	guarded := strings.Replace(usersSource, "    table =", "    require_plain(user_name)\n    table =", 1)
	l := newJudgedLife(t, &scriptedJudge{err: errors.New("overloaded")})
	l.check("1", usersSource, reportAt("users.py", 3, finding.High, "", "The statement is open to injection"))
	require.False(t, l.check("2", guarded).Passed)
	l.judge = &scriptedJudge{quote: "require_plain(user_name)"}
	assert.True(t, l.check("3", guarded).Passed)
}

func TestJudgeThatFailsIsReported(t *testing.T) {
	l := newJudgedLife(t, &scriptedJudge{same: true, err: errors.New("bad key")})
	l.check("1", usersSource, injectionAt("users.py", 3))
	checked := l.check("2", usersSource, inOtherWords())
	assert.Equal(t, []evolution.Status{evolution.New, evolution.Unresolved}, statusesIn(checked))
	assert.Contains(t, checked.JudgeFailure, "bad key")
	assert.Equal(t, []policy.Notice{{Message: checked.JudgeFailure}}, checked.Notices)

	silent := func(context.Context, evolution.Questions) (evolution.Answers, error) {
		return evolution.Answers{Same: map[int]bool{7: true}}, nil
	}
	result, err := samefind.Tracker{Judge: silent}.Compare(t.Context(), runOn("1", injectionAt("users.py", 3)), runOn("2", inOtherWords()), samefind.Scope{})
	require.NoError(t, err)
	assert.Len(t, result.Entries, 2)
	assert.Contains(t, result.JudgeFailure, "1 of 1 questions")
}

// accept makes the baseline that holds some findings about usersSource.
func (l *judgedLife) accept(findings ...finding.Finding) {
	l.Helper()
	tracker := samefind.Tracker{Source: providertest.Source{"base": {"users.py": usersSource}}}
	update, err := tracker.Baseline(l.Context(), finding.Review{Runs: []finding.Run{runOn("base", findings...)}}, samefind.BaselineOptions{})
	require.NoError(l, err)
	l.gate.Baseline = &update.Baseline
}

func TestJudgeDecidesForTheBaselineInTheSameCall(t *testing.T) {
	for _, same := range []bool{true, false} {
		l := newJudgedLife(t, &scriptedJudge{same: same})
		l.accept(injectionAt("users.py", 3))
		for range 2 {
			assert.Equal(t, same, l.check("1", usersSource, inOtherWords()).Passed)
		}
		assert.Equal(t, same, l.check("2", usersSource).Passed, "also while it is skipped")
		assert.Len(t, l.judge.calls, 1)
	}
}

// A searchedSource counts the searches for moved code.
type searchedSource struct {
	providertest.Source
	searches int
}

func (s *searchedSource) Changed(ctx context.Context, from, to string) ([]string, error) {
	s.searches++
	return s.Source.Changed(ctx, from, to)
}

func TestAJudgeCostsNoSecondSearch(t *testing.T) {
	source, judge := &searchedSource{Source: providertest.Source{"1": {"users.py": usersSource}, "2": {"users.py": greetFunc}}}, &scriptedJudge{}
	tracker := samefind.Tracker{Source: source, Judge: judge.answer}
	_, err := tracker.Compare(t.Context(), runOn("1", injectionAt("users.py", 3)), runOn("2"), samefind.Scope{})
	require.NoError(t, err)
	assert.Len(t, judge.calls, 1)
	assert.Equal(t, 1, source.searches)
}
