package scenario_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
)

const (
	lookupFunc = `def lookup(db, user_name):
    table = db.table_for("users")
    query = "SELECT * FROM " + table + " WHERE name = '" + user_name + "'"
    rows = db.execute(query)
    first = rows[0]
    return first.profile
`
	greetFunc = `def greet(profile):
    name = profile.display_name.strip()
    return "Hello, " + name
`
	usersSource = lookupFunc + "\n\n" + greetFunc
)

func reportAt(path string, line int, severity finding.Severity, rule, title string) finding.Finding {
	return finding.Finding{Location: finding.Location{Path: path, Line: line}, Severity: severity, RuleID: rule, Title: title}
}

func injectionAt(path string, line int) finding.Finding {
	return reportAt(path, line, finding.High, "sec.injection", "SQL injection: user_name is concatenated into the query")
}

func rewordedAt(path string, line int) finding.Finding {
	return reportAt(path, line, finding.Blocker, "CWE-89", "Unescaped user_name lets an attacker inject SQL")
}

func runOn(head string, findings ...finding.Finding) finding.Run {
	return finding.Run{Head: head, Findings: findings}
}

// compareAcross compares findings about two versions of some files.
func compareAcross(t *testing.T, old, now providertest.Files, before, after finding.Run) []evolution.Entry {
	t.Helper()
	before.Head, after.Head = "old", "now"
	tracker := samefind.Tracker{Source: providertest.Source{"old": old, "now": now}}
	result, err := tracker.Compare(t.Context(), before, after, samefind.Scope{})
	require.NoError(t, err)
	return result.Entries
}

func statusesOf(entries []evolution.Entry) []evolution.Status {
	statuses := make([]evolution.Status, len(entries))
	for i, e := range entries {
		statuses[i] = e.Status
	}
	return statuses
}
