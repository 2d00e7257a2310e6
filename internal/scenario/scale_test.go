package scenario_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
)

// allocatedBy returns the bytes that some work allocates, which bound the memory that it needs.
func allocatedBy(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

func TestFixBesideLargeFiles(t *testing.T) {
	const flagged = "    return eval(payload + suffix)\n"
	table := strings.Repeat("1,2\n", 1_100_000)
	for name, test := range map[string]struct {
		added providertest.Files
		fixed bool
	}{
		"tables that lack the code":   {providertest.Files{"a.csv": table, "b.csv": table, "c.dat": table}, true},
		"a table that may hold it":    {providertest.Files{"a.csv": table + flagged}, false},
		"a program of too many lines": {providertest.Files{"b.py": table}, false},
		"too many programs":           {providertest.Files{"b.py": table[:3e6], "c.py": table[:3e6], "d.py": table[:3e6]}, false},
	} {
		t.Run(name, func(t *testing.T) {
			size := 0
			for _, text := range test.added {
				size += len(text)
			}
			test.added["run.py"] = "def run(payload):\n    return int(payload)\n"
			tracker := samefind.Tracker{Source: providertest.Source{"old": {"run.py": "def run(payload):\n" + flagged}, "now": test.added}}
			before := runOn("old", reportAt("run.py", 2, finding.High, "sec.injection", "eval of user input"))
			allocated := allocatedBy(func() {
				result, err := tracker.Compare(t.Context(), before, runOn("now"), samefind.Scope{})
				require.NoError(t, err)
				assert.Equal(t, test.fixed, result.Entries[0].Outcome == evolution.Fixed)
				assert.Equal(t, !test.fixed, result.Entries[0].Open())
			})
			assert.Less(t, allocated, uint64(15*size))
		})
	}
}

func TestFindingInFileOfTooManyLines(t *testing.T) {
	table := strings.Repeat("1,2\n", 1_100_000)
	tracker := samefind.Tracker{Source: providertest.Source{"old": {"a.csv": "x,y\n" + table}, "now": {"a.csv": table}}}
	before := runOn("old", reportAt("a.csv", 1, finding.High, "", "The header is wrong"))
	allocated := allocatedBy(func() {
		result, err := tracker.Compare(t.Context(), before, runOn("now"), samefind.Scope{})
		require.NoError(t, err)
		assert.Equal(t, evolution.Unresolved, result.Entries[0].Status)
	})
	assert.Less(t, allocated, uint64(15*2*len(table)))
}

// erraticRuns makes runs of a model, of whose 100 findings one comes back every fifth run, and no other.
func erraticRuns(count, files int) (runs []finding.Run) {
	for i := range count {
		run := finding.Run{Producer: "model"}
		for j := range 100 {
			n := i*100 + j
			if j == 0 {
				n = i % 5 * 100
			}
			run.Findings = append(run.Findings, reportAt(fmt.Sprintf("file%d.py", n%files), 1+10*n, finding.High, "", fmt.Sprintf("word%d", n)))
		}
		runs = append(runs, run)
	}
	return runs
}

func TestStabilityOfManyRuns(t *testing.T) {
	measure := func(count int) uint64 {
		runs, want := erraticRuns(count, 1e6), evolution.Stability{Producer: "model", Reruns: count - 1, Returned: count - 5}
		for earlier := 1; earlier < count; earlier++ {
			want.Chances += 99*earlier + min(earlier, 5)
		}
		return allocatedBy(func() {
			got, err := samefind.Tracker{}.Stability(t.Context(), runs, samefind.Scope{})
			require.NoError(t, err)
			assert.Equal(t, []evolution.Stability{want}, got)
		})
	}
	assert.Less(t, measure(100), 12*measure(10))
}

func BenchmarkStability(b *testing.B) {
	for _, files := range []int{1, 1e6} {
		for _, count := range []int{10, 100, 1000} {
			b.Run(fmt.Sprintf("files=%d/runs=%d", files, count), func(b *testing.B) {
				runs := erraticRuns(count, files)
				for b.Loop() {
					_, err := samefind.Tracker{}.Stability(b.Context(), runs, samefind.Scope{})
					require.NoError(b, err)
				}
			})
		}
	}
}

// So much code is not kept in memory once it is parsed, and must be found all the same.
func TestCodeMovesAmongManyPrograms(t *testing.T) {
	const flagged = "def run(payload):\n    return eval(payload + suffix)\n"
	for moved, want := range map[string]evolution.Status{flagged: evolution.Unresolved, "": evolution.Resolved} {
		now := providertest.Files{"run.py": "def run(payload):\n    return int(payload)\n", "zone.py": moved}
		for i := range 40 {
			now[fmt.Sprintf("file%d.py", i)] = strings.Repeat(fmt.Sprintf("total = add(total, %d)\n", i), 1000)
		}
		tracker := samefind.Tracker{Source: providertest.Source{"old": {"run.py": flagged}, "now": now}}
		before := runOn("old", reportAt("run.py", 2, finding.High, "sec.injection", "eval of user input"))
		result, err := tracker.Compare(t.Context(), before, runOn("now"), samefind.Scope{})
		require.NoError(t, err)
		assert.Equal(t, want, result.Entries[0].Status)
	}
}
