package subject_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/subject"
)

func codeOf(path, source string) subject.Change {
	files := map[string]locate.Content{path: {Presence: locate.Present, Data: []byte(source)}}
	return subject.NewChange(locate.Change{After: locate.NewTree(files, nil)})
}

func reportAt(path string, line int, title, body string) []subject.Report {
	f := finding.Finding{Location: finding.Location{Path: path, Line: line}, Title: title, Body: body}
	return []subject.Report{{Finding: f, Serious: true}}
}

const orders = `def find(db, key, limit):
    if limit <= 0 or not key:
        return None
    rows = db.execute("SELECT * FROM orders WHERE id = " + key)
    return requests.post(AUDIT, json=rows[0], verify=False)
`

// Stored histories hold these hashes. If this test fails, their findings may be called fixed.
func TestFrozenSubjects(t *testing.T) {
	tests := []struct {
		line               int
		title, body        string
		old, mended, bytes string
	}{
		{2, "`limit` of 0 is refused", "", "<=", "<", "s1:J1jFHidYxR4AAd5y/zXPjTqaRpCYF6o48AMBAgbnc4VXVHs12skHS0e3Uxvgvq4AA+C+rjXayZAHWgKQBc+x5/oAAaIYhAAAAA"},
		{4, "SQL injection", "", `" + key`, `?", [key]`, "s1:J1jFHidYxR4AAfmZHGQE3zRPH6rQ6qo48AgDBAGtE1sAC/CaefAdyWLY6UHomBEDy7F84iFL6kFnyoHdhUFWyZAHWgAAAqITW/KTtQAAAA"},
		{5, "No timeout", "Pass `stream=True` too.", "False)", "False, timeout=5)", "s1:J1jFHidYxR4AATydea8v/bHn+nb7Oao48AAEBQgCOnf24FM12sngx9Nwg/kgThnwmnmg3uwAB+DH0wI6d3CD+SBOGfCaeTXayaDe7AE6mkYAAjJPS+JHYQNyxSWiIPMihqAAAQECdcUloCDz"},
	}
	for _, test := range tests {
		reports := reportAt("a.py", test.line, test.title, test.body)
		text, err := subject.Of(reports, subject.Subject{}, codeOf("a.py", orders).After).MarshalText()
		require.NoError(t, err)
		assert.Equal(t, test.bytes, string(text))

		var stored subject.Subject
		require.NoError(t, stored.UnmarshalText([]byte(test.bytes)))
		for source, want := range map[string]subject.State{orders: subject.Untouched, strings.Replace(orders, test.old, test.mended, 1): subject.Fixed} {
			_, verdict := stored.Follow("a.py", reports[0].Location, codeOf("a.py", source))
			assert.Equal(t, want, verdict.State, test.title)
		}
		for _, damaged := range []string{test.bytes[:len(test.bytes)-4], test.bytes + "AAAA", "s2" + test.bytes[2:]} {
			assert.ErrorContains(t, stored.UnmarshalText([]byte(damaged)), "damaged")
		}
	}
}

func FuzzUnmarshal(f *testing.F) {
	reports := reportAt("a.py", 5, "No timeout", "Pass `stream=True` too.")
	code := codeOf("a.py", orders)
	seed, err := subject.Of(reports, subject.Subject{}, code.After).MarshalText()
	require.NoError(f, err)
	f.Add(seed)
	f.Fuzz(func(t *testing.T, text []byte) {
		var s subject.Subject
		if s.UnmarshalText(text) == nil {
			_, verdict := s.Follow("a.py", reports[0].Location, code)
			assert.LessOrEqual(t, verdict.State, subject.Fixed)
		}
	})
}

// Whatever the code and the words, code that did not change shows no fix.
func FuzzUnchangedCodeIsNotFixed(f *testing.F) {
	paths := []string{"a.py", "a.js", "a.go", "a.php", "a.sh", "a.rs", "a.yml", "a.md", "a"}
	for i := range paths {
		for line := range uint8(6) {
			f.Add(uint8(i), orders, line, "SQL injection: use `escape(key)`", line%2 == 0)
		}
		f.Add(uint8(i), "a(\"$b{c}\" + `${d}` ]) /* e\n */ 'f\n", uint8(1), "```diff\n-a(\n+}\n```", false)
	}
	f.Fuzz(func(t *testing.T, language uint8, source string, line uint8, text string, serious bool) {
		path := paths[int(language)%len(paths)]
		reports := reportAt(path, int(line), text, text)
		reports[0].Serious = serious
		s := subject.Of(reports, subject.Subject{}, codeOf(path, source).After)
		for range 2 {
			var verdict subject.Verdict
			s, verdict = s.Follow(path, reports[0].Location, codeOf(path, source))
			assert.LessOrEqual(t, verdict.State, subject.Untouched)
		}
	})
}

func BenchmarkFollow(b *testing.B) {
	for _, n := range []int{1000, 10_000} {
		var source strings.Builder
		for i := range n {
			fmt.Fprintf(&source, "def find_%d(db, key):\n    return db.execute(\"SELECT * FROM table_%[1]d WHERE id = \" + key)\n", i)
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				before, after := codeOf("a.py", source.String()), codeOf("a.py", strings.ReplaceAll(source.String(), `" + key`, `?", [key]`))
				for i := range n {
					reports := reportAt("a.py", 2*i+2, "SQL injection through `key`", "")
					subject.Of(reports, subject.Subject{}, before.After).Follow("a.py", reports[0].Location, after)
				}
			}
		})
	}
}
