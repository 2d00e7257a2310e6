package policy

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/gating"
)

// scanSample scans source in which @@ stands for the keyword.
func scanSample(path, src string) []marker {
	return scanner{keyword: gating.Keyword}.scan(path, []byte(strings.ReplaceAll(src, "@@", gating.Keyword)))
}

var markerSamples = []struct {
	reason, path, src string
	covers            int
}{
	{"after code", "a.go", "a()\nb() // @@: why\nc()\n", 2},
	{"alone", "a.go", "a()\n// @@: why\nb()\n", 3},
	{"with no space", "a.go", "a() //@@: why", 1},
	{"before another linter's comment", "a.go", "// @@: why\n//nolint:errcheck\n\nb()\n", 4},
	{"before a block comment", "a.c", "// @@: why\n/* one\n   two */\nb();\n", 4},
	{"before code on its line", "a.c", "/* @@: why */ a();\nb();\n", 1},
	{"inside a block comment", "a.java", "/**\n * @@: why\n */\nint a;\n", 4},
	{"after another linter's directive", "a.py", "a()  # noqa: E501  # type: ignore  # @@: why\n", 1},
	{"above a string", "a.py", "# @@: why\n'text'\nb()\n", 2},
	{"with CRLF", "a.py", "# @@: why\r\n\r\nb()\r\n", 3},
	{"in JSX", "a.jsx", "const a = <p>\n{/* @@: why */}\n<b/></p>\n", 3},
	{"in SQL", "a.sql", "-- @@: why\nDROP TABLE a;\n", 2},
	{"in HTML", "a.html", "<!-- @@: why -->\n<img>\n", 2},
	{"in YAML", "a.yml", "key: value # @@: why\n", 1},
	{"in an unknown language", "a.xyz", "# @@: why\nrun\n", 2},
	{"with no code after it", "a.go", "a()\n// @@: why\n", 0},
}

func TestMarkerCovers(t *testing.T) {
	for _, test := range markerSamples {
		t.Run(test.reason, func(t *testing.T) {
			markers := scanSample(test.path, test.src)
			require.Len(t, markers, 1)
			assert.NoError(t, markers[0].fault)
			assert.Equal(t, "why", markers[0].Reason)
			assert.Equal(t, test.covers, markers[0].Covers)
		})
	}
}

func TestMentionIsNoMarker(t *testing.T) {
	tests := []struct{ reason, path, src string }{
		{"in a string", "a.go", `a("// @@: why")`},
		{"in a raw string", "a.go", "a(`\n// @@: why\n`)"},
		{"in a docstring", "a.py", "'''\n# @@: why\n'''\na()"},
		{"in a here-document", "a.sh", "cat <<END\n# @@: why\nEND\n"},
		{"in prose", "a.go", "// Never write @@: why here.\na()"},
		{"in prose that shows a comment", "a.py", "a()  # do not add # @@: why"},
		{"in quotes", "a.go", "// `@@: why` silences a line.\na()"},
		{"in code that is commented out", "a.go", "// b() // @@: why\na()"},
		{"in a comment that is commented out", "a.go", "// // @@: why\na()"},
		{"in Markdown", "a.md", "# @@: why\ntext"},
		{"in a longer word", "a.go", "// @@d: why\na()"},
		{"behind another language's comment sign", "a.py", "a = 4 // @@: why"},
	}
	for _, test := range tests {
		assert.Empty(t, scanSample(test.path, test.src), test.reason)
	}
}

func TestMalformedMarker(t *testing.T) {
	const usage = `write "samefind-ignore: reason"`
	tests := []struct{ reason, rest, want string }{
		{"no reason", ":", usage},
		{"no colon", " why", usage},
		{"another tool's suffix", "-next-line: why", usage},
		{"round brackets", "(sec.injection): why", usage},
		{"an open bracket", "[sec.injection: why", usage},
		{"no scope", "[]: why", "not a rule pattern"},
		{"a bare star", "[*]: why", "not a rule pattern"},
		{"a typo beside a good scope", "[perf.*, sec.injecton]: why", `"sec.injecton" names no rule`},
		{"no comma", "[E501 F401]: why", "commas"},
	}
	for _, test := range tests {
		markers := scanSample("a.c", "a(); /* @@"+test.rest+" */")
		require.Len(t, markers, 1, test.reason)
		assert.ErrorContains(t, markers[0].fault, test.want, test.reason)
	}
}

func FuzzScan(f *testing.F) {
	for _, sample := range markerSamples {
		f.Add(sample.path, sample.src)
	}
	f.Add("a.go", "a() /* @@[high, sec.*]: one */ /* @@ [E501] : two */")
	f.Fuzz(func(t *testing.T, path, src string) {
		lines := bytes.Split([]byte(strings.ReplaceAll(src, "@@", gating.Keyword)), []byte("\n"))
		last := 0
		for _, m := range scanSample(path, src) {
			require.Contains(t, string(lines[m.Line-1]), gating.Keyword)
			require.True(t, m.Covers == 0 || m.Line <= m.Covers && m.Covers <= len(lines))
			require.True(t, m.fault != nil || m.Reason != "")
			require.GreaterOrEqual(t, m.lastLine(), last, "markers are found by binary search")
			last = m.lastLine()
		}
	})
}
