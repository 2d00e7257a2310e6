package scenario_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
)

func withExtra(f finding.Finding, extra string) finding.Finding {
	f.Extra = json.RawMessage(extra)
	return f
}

func TestASkippedFindingKeepsItsLastExtra(t *testing.T) {
	const last = `{"ticket":9007199254740993,"tags":["db"]}`
	l := newJudgedLife(t, nil)
	l.check("1", usersSource, withExtra(injectionAt("users.py", 3), `{"ticket": 1}`))
	l.check("2", usersSource, withExtra(rewordedAt("users.py", 3), last))
	skipped := l.check("3", "\n"+usersSource).Rulings[0]
	assert.Equal(t, evolution.Unresolved, skipped.Status)
	assert.Equal(t, last, string(skipped.Finding.Extra)) //nolint:testifylint // JSONEq would round the number

	pull := newPull(t)
	pull.report(withExtra(shopInjection, last))
	pull.Push(map[string]string{"README.md": "# The shop\n"})
	assert.JSONEq(t, last, string(pull.report().Gate.Rulings[0].Finding.Extra))
}

func TestSecretsAreMaskedInExtra(t *testing.T) {
	const value = "Zq8vN2xLp4Tr"
	withSecret := usersSource + `DB_PASSWORD = "` + value + "\"\n"
	for reason, test := range map[string]struct{ source, extra, want string }{
		"the file has it":      {withSecret, `{"seen": [{"code": "x = \"Zq8vN2xLp4Tr\""}], "n": 1}`, `{"seen": [{"code": "x = \"•••\""}], "n": 1}`},
		"it is escaped":        {withSecret, `["\u005aq8vN2xLp4Tr"]`, `["•••"]`},
		"it is a name":         {withSecret, `{"Zq8vN2xLp4Tr": true}`, `{"•••": true}`},
		"its text gives it":    {usersSource, `{"note": "password = 'Zq8vN2xLp4Tr'"}`, `{"note": "password = '•••'"}`},
		"its name gives it":    {usersSource, `{"api_key": "Zq8vN2xLp4Tr"}`, `{"api_key": "•••"}`},
		"there is none at all": {usersSource, `{"owner": "team-db2", "key": "SHOP-12"}`, `{"owner": "team-db2", "key": "SHOP-12"}`},
	} {
		l := newJudgedLife(t, nil)
		reported := l.check("1", test.source, withExtra(injectionAt("users.py", 3), test.extra)).Rulings[0]
		assert.JSONEq(t, test.want, string(reported.Finding.Extra), reason)
		assert.JSONEq(t, test.want, string(l.history.Findings[0].Extra), reason)
	}

	l := newJudgedLife(t, nil)
	l.check("1", usersSource, withExtra(injectionAt("users.py", 3), `"`+value+`"`))
	l.check("2", withSecret, reportAt("users.py", 9, finding.Low, "", "The greeting is not translated"))
	assert.JSONEq(t, `"•••"`, string(l.history.Findings[0].Extra), "a later review shows it to be one")
}

func TestExtraMustBeSmallJSON(t *testing.T) {
	for extra, want := range map[string]string{`{"a":`: "not JSON", `{"a":1,"a":2}`: "not JSON", `"` + strings.Repeat("a", 5000) + `"`: "4 KiB"} {
		_, err := samefind.Tracker{}.Identify(t.Context(), runOn("", withExtra(injectionAt("a.py", 1), extra)), samefind.Scope{})
		assert.ErrorContains(t, err, want)
	}
}

func TestFrozenHistoryVersion3(t *testing.T) {
	data, err := os.ReadFile("testdata/history-v3.json")
	require.NoError(t, err)
	l := newJudgedLife(t, nil)
	l.history, err = evolution.ParseHistory(data)
	require.NoError(t, err)
	written, err := json.Marshal(l.history)
	require.NoError(t, err)
	assert.JSONEq(t, string(data), string(written))

	kept := l.check("2", greetFunc).Rulings[0]
	assert.Equal(t, evolution.Unresolved, kept.Status, "it is of another category")
	assert.JSONEq(t, `{"confidence": 0.9}`, string(kept.Finding.Extra))
}
