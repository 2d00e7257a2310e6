package review_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/review"
)

type sample struct {
	reason, answer string
	want           []string
}

func samples(t testing.TB, name string) (all []sample) {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	for _, text := range strings.Split(strings.ReplaceAll(string(data), "\r\n", "\n"), "\n=== ")[1:] {
		reason, rest, _ := strings.Cut(strings.TrimSpace(text), "\n")
		parts := strings.Split(rest, "\n>>> ")
		all = append(all, sample{reason: reason, answer: parts[0], want: parts[1:]})
	}
	require.NotEmpty(t, all)
	return all
}

func read(answer string) finding.Run {
	return review.Request{}.Read(provider.Answer{Text: answer}).Runs[0]
}

func TestProseWithFindings(t *testing.T) {
	for _, sample := range samples(t, "findings.txt") {
		t.Run(sample.reason, func(t *testing.T) {
			assert.Contains(t, read(sample.answer).Incomplete, `the last line "Review complete: N findings"`)
			sample.answer += fmt.Sprintf("\n\nReview complete: %d findings", len(sample.want))
			run := read(sample.answer)
			assert.Empty(t, run.Incomplete)
			var got []string
			for _, f := range run.Findings {
				got = append(got, fmt.Sprintf("%s | %s | %s", f.Severity, f.Location, wording.Headline(f)))
			}
			assert.Equal(t, sample.want, got)

			asOnWindows := "\uFEFF\x1b[1m" + strings.ReplaceAll(sample.answer, "\n", "\r\n") + "\x1b[0m\r\n\r\n"
			assert.Equal(t, run, read(asOnWindows))
			assert.Equal(t, run, read(strings.ReplaceAll(sample.answer, "\n", "\r")))
		})
	}
}

func TestProseWithNoFindings(t *testing.T) {
	for _, sample := range samples(t, "clean.txt") {
		assert.Equal(t, finding.Run{Findings: []finding.Finding{}}, read(sample.answer), sample.reason)
	}
}

func TestFailedReviewIsIncomplete(t *testing.T) {
	for _, sample := range samples(t, "incomplete.txt") {
		assert.NotEmpty(t, read(sample.answer).Incomplete, sample.reason)
	}
}

func TestProseKeepsAFindingsParts(t *testing.T) {
	run := read("1. **Query is concatenated** (`api/cart.py:12`): any user can inject SQL.\n" +
		"   - **Severity:** high\n" +
		"   - **Category:** CWE-89\n" +
		"   It also breaks on a quote.\n" +
		"   - **Fix:** Bind it:\n" +
		"   ```python\n" +
		"   run(query, **params)\n" +
		"   ```\n" +
		"Review complete: 1 finding")
	assert.Equal(t, finding.Run{Findings: []finding.Finding{{
		Location:   finding.Location{Path: "api/cart.py", Line: 12},
		RuleID:     "CWE-89",
		Severity:   finding.High,
		Title:      "Query is concatenated",
		Body:       "any user can inject SQL.\nIt also breaks on a quote.",
		Suggestion: "Bind it:\n```python\nrun(query, **params)\n```",
	}}}, run)
}

// However a review is cut, it never reads as a complete one.
func TestNoPrefixOfAReviewIsComplete(t *testing.T) {
	for _, sample := range samples(t, "findings.txt") {
		for end := 0; end < len(sample.answer); end += 7 {
			require.NotEmpty(t, read(sample.answer[:end]).Incomplete, "%q", sample.answer[:end])
		}
	}
}

func TestIncompleteAnswerKeepsItsFindings(t *testing.T) {
	for reason, answer := range map[string]string{
		"cut-off JSON":           `{"findings": [{"title": "Token is logged"}, {"title": "SQL inj`,
		"cut off, among prose":   "Here:\n```json\n" + `{"findings": [{"title": "Token is logged"}, {"ti`,
		"after one with no text": `{"findings": [{"line": 3}, {"title": "Token is logged"}]}`,
		"a bare list":            `[{"title": "Token is logged"}]`,
		"JSON among prose":       "Here:\n" + `{"findings": [{"title": "Token is logged"}]}`,
		"prose beside the form":  "- [High] Token is logged\n\n" + `{"findings": []}`,
	} {
		run := read(answer)
		assert.NotEmpty(t, run.Incomplete, reason)
		require.Len(t, run.Findings, 1, reason)
		assert.Equal(t, "Token is logged", run.Findings[0].Title, reason)
	}
}

func FuzzRead(f *testing.F) {
	for _, name := range []string{"findings.txt", "clean.txt", "incomplete.txt"} {
		for _, sample := range samples(f, name) {
			f.Add(sample.answer)
		}
	}
	f.Fuzz(func(t *testing.T, answer string) {
		run := read(answer)
		require.NoError(t, intake.CheckRun(run))
		require.NotNil(t, run.Findings)

		// Whatever comes before it, a crash leaves only JSON that says so complete.
		if read(answer+"\nKilled\n").Incomplete == "" {
			require.Contains(t, strings.ToLower(answer), "true")
		}
	})
}

func BenchmarkReadProse(b *testing.B) {
	for name, piece := range map[string]string{
		"findings": "1. **Unclear name** (`a.go:3`)\n   **Severity:** low\n   Rename it.\n",
		"fields":   "Fix: rename it.\n",
		"one line": "see a.b (x [y **z ",
	} {
		for _, size := range []int{50_000, 500_000} {
			answer := strings.Repeat(piece, size/len(piece))
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(answer)))
				for b.Loop() {
					read(answer)
				}
			})
		}
	}
}
