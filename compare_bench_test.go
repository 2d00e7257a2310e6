package samefind_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
)

// BenchmarkCompare compares two runs of n findings, with no code to read. In the
// later one all lines have shifted, and one finding in a hundred is another.
func BenchmarkCompare(b *testing.B) {
	spread := func(i int) finding.Finding {
		return reportAt(fmt.Sprintf("pkg%d/file%d.py", i/2000, i/20), 1+i%20*7, finding.Medium, fmt.Sprint("R", i%37), fmt.Sprintf("Variable `name%d` is assigned but never used", i))
	}
	shapes := []struct {
		name          string
		deterministic bool
		finding       func(i int) finding.Finding
	}{
		{"linter", true, spread},
		{"model", false, spread},
		{"one-file-one-rule", true, func(i int) finding.Finding {
			return reportAt("a.py", 1+i, finding.Medium, "R1", fmt.Sprintf("Variable `name%d` is never used", i))
		}},
		{"one-text", true, func(i int) finding.Finding { return reportAt("a.py", 1+i, finding.Medium, "R1", "Line too long") }},
	}
	for _, shape := range shapes {
		for _, n := range []int{10_000, 100_000, 1_000_000} {
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				before, after := finding.Run{Deterministic: shape.deterministic}, finding.Run{Deterministic: shape.deterministic}
				for i := range n {
					f := shape.finding(i)
					before.Findings = append(before.Findings, f)
					if i%100 == 0 {
						f = shape.finding(n + i)
					}
					f.Line += 3
					after.Findings = append(after.Findings, f)
				}
				benchmarkCompare(b, samefind.Tracker{}, before, after)
			})
		}
	}
}

// BenchmarkPullRequest compares two model reviews of 50 findings in 20 files of
// 300 lines, each of which has changed.
func BenchmarkPullRequest(b *testing.B) {
	source := providertest.Source{"old": {}, "now": {}}
	for file := range 20 {
		var text strings.Builder
		for function := range 38 {
			text.WriteString(strings.NewReplacer("lookup", fmt.Sprint("lookup", function), "users", fmt.Sprint("t", file, "_", function)).Replace(lookupFunc) + "\n\n")
		}
		path := fmt.Sprintf("app/file%d.py", file)
		source["old"][path], source["now"][path] = text.String(), "import os\n"+text.String()
	}
	before, after := runOn("old"), runOn("now")
	for i := range 50 {
		path, line := fmt.Sprintf("app/file%d.py", i%20), 3+i/20*80
		before.Findings = append(before.Findings, injectionAt(path, line))
		after.Findings = append(after.Findings, rewordedAt(path, line+1))
	}
	benchmarkCompare(b, samefind.Tracker{Source: source}, before, after)
}

func benchmarkCompare(b *testing.B, tracker samefind.Tracker, before, after finding.Run) {
	b.ReportAllocs()
	for b.Loop() {
		_, err := tracker.Compare(b.Context(), before, after, samefind.Scope{})
		require.NoError(b, err)
	}
}
