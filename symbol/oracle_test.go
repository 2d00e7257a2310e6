package symbol_test

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/symbol"
)

var oracle = flag.String("oracle", "", "a `file` of definitions that another tool found")

// TestOracle compares Find with another tool on any source, as docs/symbols.md
// describes. Each row of that tool's output is "file|start|end|kind|name". A line
// inside a function agrees if the tool's innermost name is ours, or the end of ours.
func TestOracle(t *testing.T) {
	all, functions := readOracle(t)
	lines, agreed := 0, 0
	for _, file := range slices.Sorted(maps.Keys(functions)) {
		src, err := os.ReadFile(file)
		require.NoError(t, err)
		ours, theirs := symbol.NewIndex(symbol.Find(file, src)), symbol.NewIndex(all[file])
		inFunction, reported := symbol.NewIndex(functions[file]), ""
		for line := range strings.Count(string(src), "\n") + 2 {
			if inFunction.At(line).Name == "" {
				continue
			}
			lines++
			if got, want := ours.At(line).Name, theirs.At(line).Name; strings.HasSuffix("."+got, "."+want) {
				agreed++
			} else if reported != got+want {
				reported = got + want
				t.Logf("%s:%d: got %q, want %q", file, line, got, want)
			}
		}
	}
	require.Positive(t, lines, "the oracle lists no function")
	share := 100 * float64(agreed) / float64(lines)
	t.Logf("%.2f%% of %d lines in %d files agree", share, lines, len(functions))
	assert.GreaterOrEqual(t, share, 97.0)
}

// BenchmarkOracle times Find on the files that TestOracle reads.
func BenchmarkOracle(b *testing.B) {
	all, _ := readOracle(b)
	sources, size := map[string][]byte{}, 0
	for file := range all {
		src, err := os.ReadFile(file)
		require.NoError(b, err)
		sources[file], size = src, size+len(src)
	}
	b.SetBytes(int64(size))
	for b.Loop() {
		for file, src := range sources {
			symbol.Find(file, src)
		}
	}
}

func readOracle(t testing.TB) (all, functions map[string][]symbol.Symbol) {
	t.Helper()
	if *oracle == "" {
		t.Skip("give -oracle a file of definitions; see docs/symbols.md")
	}
	data, err := os.ReadFile(*oracle)
	require.NoError(t, err)
	all, functions = map[string][]symbol.Symbol{}, map[string][]symbol.Symbol{}
	for row := range strings.Lines(string(data)) {
		fields := strings.SplitN(strings.TrimSpace(row), "|", 5)
		require.Len(t, fields, 5, row)
		file, kind, s := fields[0], fields[3], symbol.Symbol{Name: fields[4]}
		if _, err := fmt.Sscan(fields[1]+" "+fields[2], &s.Start, &s.End); err != nil {
			continue // ctags knows no end for some definitions
		}
		all[file] = append(all[file], s)
		if slices.Contains([]string{"func", "function", "member", "method", "singletonMethod"}, kind) {
			functions[file] = append(functions[file], s)
		}
	}
	return all, functions
}
