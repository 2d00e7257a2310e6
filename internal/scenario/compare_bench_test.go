package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
)

// A benchShape makes finding i of a run, and the line of code that it flags. The
// later run's has later set.
type benchShape struct {
	name          string
	deterministic bool
	withCode      bool
	make          func(i int, later bool) (finding.Finding, string)
}

func benchShapes() []benchShape {
	spread := func(i int) string { return fmt.Sprintf("pkg%d/file%d.py", i/2000, i/20) }
	unused := func(path, rule string, i int) (finding.Finding, string) {
		return reportAt(path, 0, finding.Medium, rule, fmt.Sprintf("Variable `name%d` is assigned but never used", i)), fmt.Sprintf("name%d = load(%d)", i, i)
	}
	reworded := func(path string, i int, later bool) (finding.Finding, string) {
		f, line := unused(path, "dead-code", i)
		if later {
			f.Title = fmt.Sprintf("Nothing reads the value assigned to `name%d`, so remove the variable", i)
		}
		return f, line
	}
	sameText := func(int, bool) (finding.Finding, string) {
		return reportAt("a.py", 0, finding.Medium, "R1", "The result is not checked"), "run(job)"
	}
	return []benchShape{
		{"linter", true, false, func(i int, _ bool) (finding.Finding, string) { return unused(spread(i), fmt.Sprint("R", i%37), i) }},
		{"linter-with-code", true, true, func(i int, _ bool) (finding.Finding, string) { return unused(spread(i), fmt.Sprint("R", i%37), i) }},
		{"one-file-one-rule", true, false, func(i int, _ bool) (finding.Finding, string) { return unused("a.py", "R1", i) }},
		{"one-file-all-edited", true, true, func(i int, later bool) (finding.Finding, string) {
			f, line := unused("a.py", "R1", i)
			return f, fmt.Sprint(line, " or ", later)
		}},
		{"one-text", true, false, sameText},
		{"one-text-with-code", true, true, sameText},
		{"model", false, false, func(i int, later bool) (finding.Finding, string) { return reworded(spread(i), i, later) }},
		{"model-with-code", false, true, func(i int, later bool) (finding.Finding, string) { return reworded(spread(i), i, later) }},
		{"model-one-file", false, false, func(i int, later bool) (finding.Finding, string) { return reworded("a.py", i, later) }},
		{"model-one-text", false, false, sameText},
	}
}

// run makes n findings. In the later run all lines have shifted, and one finding
// in a hundred is another.
func (s benchShape) run(head string, n int, later bool) (finding.Run, providertest.Files) {
	run, lines := finding.Run{Head: head, Deterministic: s.deterministic}, map[string][]string{}
	for i := range n {
		f, line := s.make(i, later)
		if later && i%100 == 0 {
			other, otherLine := s.make(n+i, later)
			f.Title, line = other.Title, otherLine
		}
		if later && lines[f.Path] == nil {
			lines[f.Path] = []string{"import os", "import re", ""}
		}
		lines[f.Path] = append(lines[f.Path], line)
		f.Line = len(lines[f.Path])
		run.Findings = append(run.Findings, f)
	}
	files := providertest.Files{}
	for path := range lines {
		files[path] = strings.Join(lines[path], "\n")
	}
	return run, files
}

// BenchmarkCompare shows how time and memory grow. The largest size is for shapes
// whose one file stays under the limit on source files.
func BenchmarkCompare(b *testing.B) {
	for _, shape := range benchShapes() {
		for _, n := range []int{10_000, 100_000, 1_000_000} {
			if n > 100_000 && shape.withCode && strings.HasPrefix(shape.name, "one-file") {
				continue
			}
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				before, oldFiles := shape.run("old", n, false)
				after, newFiles := shape.run("now", n, true)
				var tracker samefind.Tracker
				if shape.withCode {
					tracker.Source = providertest.Source{"old": oldFiles, "now": newFiles}
				}
				benchmarkCompare(b, tracker, before, after)
			})
		}
	}
}

// BenchmarkUnchangedFile compares 100,000 findings in one file that is the same at
// both revisions.
func BenchmarkUnchangedFile(b *testing.B) {
	shape := benchShape{deterministic: true, make: func(i int, _ bool) (finding.Finding, string) {
		return reportAt("a.py", 0, finding.Medium, "R1", "Never used"), fmt.Sprintf("name%d = load(%d)", i, i)
	}}
	before, files := shape.run("old", 100_000, false)
	after, _ := shape.run("now", 100_000, false)
	benchmarkCompare(b, samefind.Tracker{Source: providertest.Source{"old": files, "now": files}}, before, after)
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
