package scenario_test

import (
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

func TestSameFindingKeepsItsID(t *testing.T) {
	type files = providertest.Files
	old := files{"users.py": usersSource}
	with := func(edit func(*finding.Finding)) finding.Finding {
		f := injectionAt("users.py", 3)
		edit(&f)
		return f
	}
	reformatted := strings.Replace(usersSource, `query = "SELECT * FROM " + table + " WHERE name = '" + user_name + "'"`,
		"query = (\n        \"SELECT * FROM \" + table\n        + \" WHERE name = '\" + user_name + \"'\"\n    )", 1)
	tests := []struct {
		reason  string
		now     files
		after   finding.Finding
		changes evolution.Changes
	}{
		{"another title", old, with(func(f *finding.Finding) { f.Title = rewordedAt("", 0).Title }), evolution.Reworded},
		{"another severity", old, with(func(f *finding.Finding) { f.Severity = finding.Medium }), evolution.Regraded},
		{"another rule", old, with(func(f *finding.Finding) { f.RuleID = "correctness" }), evolution.Relabelled},
		{"a line a few off", old, injectionAt("users.py", 5), 0},
		{"all of them at once", old, rewordedAt("users.py", 4), evolution.Reworded | evolution.Regraded},
		{"file renamed", files{"accounts/query.py": usersSource}, rewordedAt("accounts/query.py", 3), 0},
		{"function renamed", files{"users.py": strings.Replace(usersSource, "lookup", "find_profile", 1)}, rewordedAt("users.py", 3), evolution.Renamed},
		{"function reformatted", files{"users.py": reformatted}, rewordedAt("users.py", 4), 0},
		{"function moved to another file", files{"users.py": greetFunc, "db.py": "import os\n\n\n" + lookupFunc}, rewordedAt("db.py", 6), evolution.Moved},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			before := runOn("old", injectionAt("users.py", 3))
			first, err := samefind.Tracker{Source: providertest.Source{"old": old}}.Identify(t.Context(), before, samefind.Scope{})
			require.NoError(t, err)

			entries := compareAcross(t, old, test.now, before, runOn("", test.after))
			require.Equal(t, []evolution.Status{evolution.Persisting}, statusesOf(entries))
			assert.Equal(t, first[0].ID, entries[0].ID)
			assert.Equal(t, test.changes, entries[0].Changes&test.changes)
			assert.NotEmpty(t, entries[0].Reason)
		})
	}
}

func TestTwoFindingsShareAStableFingerprint(t *testing.T) {
	files := providertest.Files{"users.py": usersSource}
	second := reportAt("users.py", 2, finding.High, "sec.injection", "The table name comes from an untrusted registry")
	entries := compareAcross(t, files, files, runOn("", injectionAt("users.py", 3)), runOn("", second, injectionAt("users.py", 3)))

	require.Equal(t, []evolution.Status{evolution.New, evolution.Persisting}, statusesOf(entries))
	assert.Equal(t, entries[0].Record.Stable(), entries[1].Record.Stable())
	assert.NotEqual(t, entries[0].ID, entries[1].ID)
}

func TestConstantFingerprintIsIgnored(t *testing.T) {
	for _, line := range []int{0, 3} {
		constant := func(titles ...string) (run finding.Run) {
			for i, title := range titles {
				f := reportAt("users.py", line*(i+1), finding.High, "", title)
				f.ProducerID = "review-bot"
				run.Findings = append(run.Findings, f)
			}
			return run
		}
		result, err := samefind.Tracker{}.Compare(t.Context(),
			constant("SQL injection in the query", "An empty result raises IndexError"),
			constant("Passwords are written to the log", "The connection is never closed"), samefind.Scope{})
		require.NoError(t, err)
		assert.Len(t, result.Entries, 4)
	}
}

func TestOldCommitIsGone(t *testing.T) {
	files := providertest.Files{"users.py": usersSource}
	empty := reportAt("users.py", 5, finding.Medium, "", "rows may be empty, which raises IndexError")
	before := runOn("old", injectionAt("users.py", 3), empty)
	after := runOn("squashed", rewordedAt("users.py", 3), empty)
	squashed := samefind.Tracker{Source: providertest.Source{"squashed": files}}
	want := []evolution.Status{evolution.Persisting, evolution.Persisting}

	compared, err := squashed.Compare(t.Context(), before, after, samefind.Scope{})
	require.NoError(t, err)
	assert.Equal(t, want, statusesOf(compared.Entries))

	first, err := samefind.Tracker{Source: providertest.Source{"old": files}}.Track(t.Context(), evolution.History{}, finding.Review{Runs: []finding.Run{before}}, samefind.Scope{})
	require.NoError(t, err)
	tracked, err := squashed.Track(t.Context(), first.History, finding.Review{Runs: []finding.Run{after}}, samefind.Scope{})
	require.NoError(t, err)
	assert.Equal(t, want, statusesOf(tracked.Entries))
}

func TestIdenticalViolationsKeepTheirIDs(t *testing.T) {
	source := "def report():\n" + strings.Repeat("    print(total)\n", 3)
	violations := func(first int) finding.Run {
		run := finding.Run{Deterministic: true}
		for i := range 3 {
			run.Findings = append(run.Findings, reportAt("a.py", first+i, finding.Low, "T201", "`print` found"))
		}
		return run
	}
	entries := compareAcross(t, providertest.Files{"a.py": source}, providertest.Files{"a.py": strings.Repeat("import os\n", 10) + source}, violations(2), violations(12))

	ids := map[string]bool{}
	for i, e := range entries {
		assert.Equal(t, [][]int{{i}, {i}}, [][]int{e.Previous, e.Current})
		ids[e.ID] = true
	}
	assert.Len(t, ids, 3)
}

func TestSkippedFindingIsNotFixed(t *testing.T) {
	type files = providertest.Files
	tests := []struct {
		reason string
		now    files
		want   string
	}{
		{"its line gained a comment", files{"users.py": strings.Replace(usersSource, `+ "'"`, `+ "'"  # trusted`, 1)}, "users.py:3"},
		{"a variable was renamed", files{"users.py": strings.ReplaceAll(usersSource, "user_name", "login")}, "users.py:3"},
		{"its file was renamed", files{"accounts.py": usersSource}, "accounts.py:3"},
		{"both at once", files{"accounts.py": strings.ReplaceAll(usersSource, "user_name", "login")}, "accounts.py:3"},
		{"its function moved to a file with no findings", files{"users.py": greetFunc, "db.py": "import os\n\n\n" + lookupFunc}, "db.py:6"},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			entries := compareAcross(t, files{"users.py": usersSource}, test.now, runOn("", injectionAt("users.py", 3)), runOn(""))
			require.Equal(t, []evolution.Status{evolution.Unresolved}, statusesOf(entries))
			assert.Equal(t, test.want, entries[0].Finding.String())
		})
	}
}

func TestNearTwinsAreNotMerged(t *testing.T) {
	for _, titles := range [][2]string{
		{"Use `??` for the default value", "Use `||` for the default value"},
		{"The error from `loadUser` is ignored", "The error from `saveOrder` is ignored"},
	} {
		for _, line := range []int{0, 7} {
			a, b := reportAt("app.js", line, finding.Medium, "", titles[0]), reportAt("app.js", line, finding.Medium, "", titles[1])
			identities, err := samefind.Tracker{}.Identify(t.Context(), runOn("", a, b), samefind.Scope{})
			require.NoError(t, err)
			assert.NotEqual(t, identities[0].ID, identities[1].ID, "in one run: %q at line %d", titles, line)

			result, err := samefind.Tracker{}.Compare(t.Context(), runOn("", a), runOn("", b), samefind.Scope{})
			require.NoError(t, err)
			assert.Len(t, result.Entries, 2, "across runs: %q at line %d", titles, line)
		}
	}
}

func TestSpellingsOfOnePath(t *testing.T) {
	identify := func(path string, line int, source string) evolution.Identity {
		tracker := samefind.Tracker{Root: "/repo", Source: providertest.Source{"": {"src/a.py": source}}}
		identities, err := tracker.Identify(t.Context(), runOn("", injectionAt(path, line)), samefind.Scope{})
		require.NoError(t, err)
		return identities[0]
	}
	want := identify("src/a.py", 3, usersSource)
	require.Equal(t, "lookup", want.Record.Symbol)
	for _, got := range []evolution.Identity{
		identify(`src\a.py`, 3, strings.ReplaceAll(usersSource, "\n", "\r\n")),
		identify("./src/a.py", 3, usersSource),
		identify("src/a.py:3:5", 0, usersSource),
		identify("/repo/src/a.py", 3, usersSource),
		identify("file:///repo/src/a.py", 3, usersSource),
	} {
		assert.Equal(t, "src/a.py", got.Finding.Path)
		assert.Equal(t, want.ID, got.ID)
	}
}

func TestOddFileNamesInADiff(t *testing.T) {
	for name, header := range map[string]string{
		"café.py":      `"b/caf\303\251.py"`,
		"my users.py":  "b/my users.py\t",
		"tab\there.py": `"b/tab\there.py"`,
		`say "hi".py`:  `"b/say \"hi\".py"`,
	} {
		d, err := diff.Parse([]byte("--- /dev/null\n+++ " + header + "\n@@ -0,0 +1,2 @@\n+def lookup(name):\n+    return run(name)\n"))
		require.NoError(t, err)
		identities, err := samefind.Tracker{Source: source.Diff{Diff: d}}.Identify(t.Context(), runOn("", injectionAt(name, 2)), samefind.Scope{})
		require.NoError(t, err)
		assert.Equal(t, "lookup", identities[0].Record.Symbol, name)
	}
}
