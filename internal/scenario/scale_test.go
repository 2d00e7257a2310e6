package scenario_test

import (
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
