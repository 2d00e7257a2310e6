package symbol_test

import (
	"bytes"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/symbol"
)

type fixture struct {
	path, reason, src string
	want              []symbol.Symbol
}

// fixtures reads testdata/find.txt, which describes its own format.
func fixtures(t testing.TB) []fixture {
	t.Helper()
	data, err := os.ReadFile("testdata/find.txt")
	require.NoError(t, err)
	var all []fixture
	for _, section := range strings.Split(strings.ReplaceAll(string(data), "\r", ""), "\n\n-- ")[1:] {
		var f fixture
		var open []int
		lines := strings.Split(strings.TrimSpace(section), "\n")
		f.path, f.reason, _ = strings.Cut(lines[0], ": ")
		for n, line := range lines[1:] {
			code, name, starts := strings.Cut(strings.TrimRight(line, " »"), " «")
			if f.src += code + "\n"; starts {
				open, f.want = append(open, len(f.want)), append(f.want, symbol.Symbol{Name: name, Start: n + 1})
			}
			for range strings.Count(line, "»") {
				f.want[open[len(open)-1]].End, open = n+1, open[:len(open)-1]
			}
		}
		all = append(all, f)
	}
	require.NotEmpty(t, all)
	return all
}

func TestFind(t *testing.T) {
	for _, f := range fixtures(t) {
		t.Run(f.path+" "+f.reason, func(t *testing.T) {
			require.Equal(t, f.want, symbol.Find(f.path, []byte(f.src)))

			windows := strings.ReplaceAll(f.src, "\n", "\r\n")
			assert.Equal(t, f.want, symbol.Find(strings.ToUpper(f.path), []byte("\uFEFF"+windows)), "with a BOM, CRLF and capitals")
			utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(windows))
			require.NoError(t, err)
			assert.Equal(t, f.want, symbol.Find(f.path, utf16), "as UTF-16")
		})
	}
}

func TestFindSkipsBinaryAndHugeFiles(t *testing.T) {
	src := bytes.Repeat([]byte("#"), limit.FileBytes+1)
	copy(src, "def f(): pass\n")
	assert.Len(t, symbol.Find("a.py", src[:limit.FileBytes]), 1)
	assert.Empty(t, symbol.Find("a.py", src))
	assert.Empty(t, symbol.Find("a.py", []byte("def f(): pass\n\x00")))
}

func TestDeepNestingGivesShortNames(t *testing.T) {
	for path, open := range map[string]string{
		"a.js": "const é = () => ", "a.java": "class É {", "a.rb": "def é\n", "a.go": "func é() {", "a.kt": "fun é() = {",
	} {
		src := bytes.Repeat([]byte(open), 20_000)
		symbols := symbol.Find(path, src)
		assert.NotEmpty(t, symbols, path)
		requireWellFormed(t, src, symbols)
	}
}

func TestUnclosedBracketsCostLittleMoreThanOtherTokens(t *testing.T) {
	const count = 2 << 20
	allocated := func(filler string) uint64 {
		src := []byte("function f() {}\n" + strings.Repeat(filler, count))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		symbols := symbol.Find("a.js", src)
		runtime.ReadMemStats(&after)
		assert.Equal(t, []symbol.Symbol{{"f", 1, 1}}, symbols)
		return after.TotalAlloc - before.TotalAlloc
	}
	assert.Less(t, allocated("("), allocated(";")+8*count)
}

func TestIndexAgreesWithASearchOfAllSymbols(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		symbols := make([]symbol.Symbol, random.IntN(8))
		for i := range symbols {
			start := 1 + random.IntN(12)
			symbols[i] = symbol.Symbol{Name: string(rune('a' + i)), Start: start, End: start - 1 + random.IntN(9)}
		}
		index := symbol.NewIndex(symbols)
		for line := range 22 {
			var want symbol.Symbol
			for _, s := range symbols {
				if s.Start <= line && line <= s.End && (s.Start > want.Start || s.Start == want.Start && s.End <= want.End) {
					want = s
				}
			}
			require.Equal(t, want, index.At(line), "line %d of %v", line, symbols)
		}
	}
}

func FuzzFind(f *testing.F) {
	for _, c := range fixtures(f) {
		f.Add(c.path, []byte(c.src))
	}
	f.Add("a.sh", []byte("x (f() { a; }) \\\ng() {\n}")) // a definition in the head of a later one
	f.Fuzz(func(t *testing.T, path string, src []byte) {
		requireWellFormed(t, src, symbol.Find(path, src))
		header, rest, _ := bytes.Cut(src, []byte("\n"))
		requireWellFormed(t, src, symbol.FindInDiff(excerpt(path, string(header), string(rest)), finding.NewSide))
	})
}

func requireWellFormed(t *testing.T, src []byte, symbols []symbol.Symbol) {
	t.Helper()
	start, lines := 1, bytes.Count(src, []byte("\n"))+1
	for _, s := range symbols {
		require.True(t, s.Name != "" && len(s.Name) <= 200 && utf8.ValidString(s.Name), "name of %v", s)
		require.True(t, start <= s.Start && s.Start <= s.End && s.End <= lines, "%v after line %d of %d", s, start, lines)
		start = s.Start
	}
}

// BenchmarkFind repeats the first fixture of each language, which has far more
// definitions and fewer comments than real source has.
func BenchmarkFind(b *testing.B) {
	seen := map[string]bool{}
	for _, f := range fixtures(b) {
		if seen[f.path] {
			continue
		}
		seen[f.path] = true
		src := []byte(f.src + strings.Repeat(strings.TrimPrefix(f.src, "package cart"), 100))
		b.Run(f.path, func(b *testing.B) {
			b.SetBytes(int64(len(src)))
			for b.Loop() {
				symbol.Find(f.path, src)
			}
		})
	}
}
