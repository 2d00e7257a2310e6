package baseline_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/finding"
)

var refreeze = flag.Bool("refreeze", false, "rewrite testdata/v1.json, which must not change once the format is released")

var shop = files{"cart.py": cart, "db/naïve \"pool\".py": "def connect():\n    password = 'tulipmarmot71'\n"}

// shopRuns hold a linter's findings, a secret, and a model's with and without a place.
func shopRuns() []finding.Run {
	reviewed := model(finding.High)
	reviewed.Findings = append(reviewed.Findings, finding.Finding{Title: "The change has no tests", Severity: finding.Low})
	return []finding.Run{lint(shop), reviewed}
}

func parse(t testing.TB, file string) baseline.Baseline {
	t.Helper()
	b, err := baseline.Parse([]byte(file))
	require.NoError(t, err)
	return b
}

func TestVersion1IsFrozen(t *testing.T) {
	const name = "testdata/v1.json"
	if *refreeze {
		b := create(shop, shopRuns()...)
		b.Entries[1].Terms = baseline.Terms{Reason: "formulas come from staff", Expires: day(2030, 12, 31)}
		require.NoError(t, os.WriteFile(name, []byte(encode(t, b)), 0o600))
	}
	frozen, err := os.ReadFile(name)
	require.NoError(t, err)
	b := parse(t, string(frozen))
	assert.Equal(t, strings.ReplaceAll(string(frozen), "\r", ""), encode(t, b))

	now := files{"shop/cart.py": "import os\n" + cart, "cart.py": "", "db/naïve \"pool\".py": shop["db/naïve \"pool\".py"]}
	reviewed := shopRuns()[1]
	reviewed.Findings[0].Path, reviewed.Findings[0].Line = "shop/cart.py", 4
	for _, run := range []finding.Run{lint(now), reviewed} {
		for i, match := range apply(b, now, run, day(2030, 1, 1)) {
			assert.True(t, match.Absorbed, run.Findings[i])
		}
	}
}

func TestShuffledInputGivesTheSameBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	src := files{"a.py": cart + cart, "b.py": cart, "c.py": strings.Repeat("eval(x)\n", 5)}
	run := lint(src)
	want := encode(t, create(src, run))
	for range 20 {
		random.Shuffle(len(run.Findings), func(i, j int) { run.Findings[i], run.Findings[j] = run.Findings[j], run.Findings[i] })
		require.Equal(t, want, encode(t, create(src, run)))
	}
}

func TestParseReadsTheFileHoweverItWasSaved(t *testing.T) {
	clean := encode(t, create(shop, shopRuns()...))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	var indented bytes.Buffer
	require.NoError(t, json.Indent(&indented, []byte(clean), "", "  "))
	for reason, file := range map[string]string{
		"byte order mark": "\uFEFF" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"blank lines":     "\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"reformatted":     indented.String(),
	} {
		assert.Equal(t, clean, encode(t, parse(t, file)), reason)
	}
}

func TestRepeatedEntryCountsOnceAndExpiresFirst(t *testing.T) {
	lines := strings.SplitAfter(encode(t, create(edit(), model(finding.High))), "\n")
	entry := lines[2]
	until := func(date string) string { return `{"expires":"` + date + `",` + entry[1:] }
	lines[2] = entry + until("2031-01-01") + until("2030-01-01") + until("2032-01-01") + entry

	b := parse(t, strings.Join(lines, ""))
	require.Len(t, b.Entries, 1)
	assert.Equal(t, day(2030, 1, 1), b.Entries[0].Expires)
}

func TestParseRefuses(t *testing.T) {
	good := encode(t, create(edit(), model(finding.High)))
	damage := func(old, with string) string { return strings.Replace(good, old, with, 1) }
	tests := []struct{ reason, file, want string }{
		{"an empty file", "", "damaged baseline"},
		{"an empty object", "{}", `needs "version": 1 and "entries"`},
		{"no entries", `{"version": 1, "entries": null}`, `needs "version": 1 and "entries"`},
		{"a cut-off file", good[:len(good)-50], "line 3"},
		{"two files in one", good + good, "text after the end"},
		{"a merge conflict", damage("\n", "\n<<<<<<< ours\n"), "line 2"},
		{"a newer version", `{"version": 3, "files": {}}`, "upgrade samefind"},
		{"a damaged record", damage(`"record":"`, `"record":"?`), "line 3"},
		{"no record", `{"version": 1, "entries": [{"id": "a"}]}`, `needs its "id" and its "record"`},
		{"a date in another form", damage(`"id"`, `"expires":"31/12/2030","id"`), "as in 2030-12-31"},
		{"a key that a rewrite would lose", damage(`"id"`, `"until":"2030-12-31","id"`), `unknown key "until"`},
		{"deep nesting", `{"version": 1, "entries": ` + strings.Repeat("[", 1<<20), "damaged baseline"},
	}
	for _, test := range tests {
		_, err := baseline.Parse([]byte(test.file))
		assert.ErrorContains(t, err, test.want, test.reason)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte(encode(f, create(shop, shopRuns()...))))
	f.Fuzz(func(t *testing.T, data []byte) {
		if b, err := baseline.Parse(data); err == nil {
			file := encode(t, b)
			again := parse(t, file)
			require.Len(t, again.Entries, len(b.Entries))
			require.Equal(t, file, encode(t, again))
		}
	})
}
