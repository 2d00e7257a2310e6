package report_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/report"
)

func brief(run finding.Run) string {
	var lines []string
	for _, f := range run.Findings {
		lines = append(lines, fmt.Sprintf("%s|%s|%s|%s", f.Location, f.Severity, f.RuleID, f.Title))
	}
	return strings.Join(lines, "\n")
}

func TestLinesOfText(t *testing.T) {
	for line, want := range map[string]string{
		`a.c:3:7: error: unused x [-Werror=unused-variable]`: "a.c:3|high|-Wunused-variable|unused x",
		`a.c:1:10: fatal error: b.h: No such file`:           "a.c:1|high||b.h: No such file",
		`a.py:6: error: Bad type "List[int]"  [arg-type]`:    `a.py:6|high|arg-type|Bad type "List[int]"`,
		`a.py:6:1:8:2: error: Bad type  [misc]`:              "a.py:6-8|high|misc|Bad type",
		`./a.py:1:80: E501 line too long (90 > 79)`:          "./a.py:1|unknown|E501|line too long (90 > 79)",
		"a.py:1:8: F401 [*] `os` imported but unused":        "a.py:1|unknown|F401|`os` imported but unused",
		`a.py:5:4: W0123: Use of eval (eval-used)`:           "a.py:5|medium|W0123|Use of eval",
		`app/(shop)/[id].ts(1,24): error TS2322: Bad type.`:  "app/(shop)/[id].ts:1|high|TS2322|Bad type.",
		"\x1b[96ma.ts\x1b[0m:1:24 - error TS2322: Bad type.": "a.ts:1|high|TS2322|Bad type.",
		`C:\my shop\a.cs(3,1): warning CS0168: Unused x`:     `C:\my shop\a.cs:3|medium|CS0168|Unused x`,
		`a.go:4:2: ineffectual assignment (ineffassign)`:     "a.go:4|unknown|ineffassign|ineffectual assignment",
		`a.sh:3:6: note: Double quote it. [SC2086]`:          "a.sh:3|low|SC2086|Double quote it.",
		`a.yaml:1:5: [error] too many spaces (colons)`:       "a.yaml:1|high|colons|too many spaces",
		`my shop/Dockerfile:3: warning: runs as root`:        "my shop/Dockerfile:3|medium||runs as root",
		`n.ipynb:cell 2:1:9: S307 Insecure eval`:             "n.ipynb:cell 2:1|unknown|S307|Insecure eval",
	} {
		run := read(t, line)
		assert.Equal(t, want, brief(run), line)
		assert.Empty(t, run.Incomplete, line)
	}
}

func TestTextIsNeverCleanByAccident(t *testing.T) {
	for _, text := range []string{
		"Traceback (most recent call last):\n  File \"a.py\", line 3\nMemoryError\n",
		"flake8: command not found\n",
		"12:30:45: started\n",
		"a.py:3: note: only a note\n",
		"warning: No Python files found\nAll checks passed!\n",
		"Found 2 errors in 1 file\n",
		"error: no config\nSuccess: no issues found in 1 source file\n",
	} {
		for _, format := range []report.Format{"", report.Text, "mypy"} {
			_, err := report.Reader{Format: format}.Run([]byte(text))
			assert.ErrorIs(t, err, intake.ErrUnreadable, text)
		}
	}
}

func TestCleanTextNeedsItsFormatNamed(t *testing.T) {
	for _, test := range []struct {
		format         report.Format
		text, producer string
	}{
		{report.Text, "", ""},
		{"Flake8", "\r\n", "flake8"},
		{"rdjsonl", "", ""},
		{"mypy", "Success: no issues found in 3 source files\n", "mypy"},
		{"pylint", "\n------\nYour code has been rated at 10.00/10\n\n", "pylint"},
	} {
		run, err := report.Reader{Format: test.format}.Run([]byte(test.text))
		require.NoError(t, err, test.format)
		assert.Equal(t, finding.Run{Producer: test.producer, Deterministic: true, Findings: []finding.Finding{}}, run)

		_, err = report.ReadRun([]byte(test.text))
		assert.Error(t, err, test.format)
	}
	_, err := report.Reader{Format: report.SARIF}.Run(nil)
	assert.ErrorContains(t, err, "the file is empty", "a tool that writes SARIF is never silent")
}

func TestCrashAmongFindings(t *testing.T) {
	const found = "a.py:1:1: F401 unused\n"
	for _, text := range []string{
		found + "Traceback (most recent call last):\n  File \"a.py\", line 3\nMemoryError\n",
		found + "Killed\n",
		found + "panic: index out of range\n\ngoroutine 1:\n\t/src/main.go:12 +0x1d\n",
		"cc1: fatal error: b.c: No such file\n" + found,
		"vet: b.go:3:2: undefined: x\n" + found,
	} {
		run := read(t, text)
		assert.Len(t, run.Findings, 1, text)
		assert.NotEmpty(t, run.Incomplete, text)

		run, err := report.Reader{IgnoreToolFailure: true}.Run([]byte(text))
		require.NoError(t, err)
		assert.Empty(t, run.Incomplete, text)
	}
}

func TestLongLineCostsNoFinding(t *testing.T) {
	assert.Len(t, read(t, "a.js:1:1: "+strings.Repeat("é", 100_000)+"\na.js:2:1: b\n").Findings, 2)
}

func TestCustomErrorFormat(t *testing.T) {
	reader := report.Reader{ErrorFormat: []string{`%-P== %f`, `%Eproblem %n at %l`, `%C  %m`, `%t %l %m`, `%-Gdone`}}
	run, err := reader.Run([]byte("== a.x\nproblem 7 at 3\n  Bad name\nchecking\nW 9 Long line\ndone\n"))
	require.NoError(t, err)
	assert.Equal(t, "a.x:3|high|7|Bad name\na.x:9|medium||Long line", brief(run))
	assert.Empty(t, run.Incomplete)

	for _, pattern := range []string{"%", "%f:%y", "%*["} {
		_, err = report.Reader{ErrorFormat: []string{pattern}}.Run([]byte("a"))
		assert.ErrorContains(t, err, "is not valid", pattern)
	}
}

func TestDiagnosticPrintedTwice(t *testing.T) {
	run := read(t, "a.h:1:2: warning: x\nb.c:1:2: warning: x\n./a.h:1:2: warning: x\na.h:1:9: warning: x\n")
	assert.Equal(t, "a.h:1|medium||x\nb.c:1|medium||x\na.h:1|medium||x", brief(run))
	assert.Len(t, read(t, `{"findings": [{"title": "t"}, {"title": "t"}]}`).Findings, 2, "dedupe sees to a model's")
}

func FuzzText(f *testing.F) {
	f.Add(fixture(f, "lint.txt"), "")
	f.Add("== a\nW 9 b\n", "%-P== %f\n%t %l %m")
	f.Add("a\nb\n", "%-Aa\n%Zb")
	f.Fuzz(func(t *testing.T, text, patterns string) {
		reader := report.Reader{Format: report.Text, ErrorFormat: strings.FieldsFunc(patterns, func(r rune) bool { return r == '\n' })}
		if run, err := reader.Run([]byte(text)); err == nil {
			require.NoError(t, intake.CheckRun(run))
		}
	})
}
