package report_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/report"
)

var update = flag.Bool("update", false, "rewrite the files in testdata/golden")

var checkFormats = []report.Format{report.Text, report.JSON, report.SARIF, report.GitHubSARIF, report.CodeQuality, report.Markdown}

func entry(id string, status evolution.Status, symbol string, f finding.Finding) evolution.Entry {
	e := evolution.Entry{Finding: f}
	e.ID, e.Status = id, status
	e.Record = fingerprint.Record{Location: f.Location, Rule: f.RuleID, Symbol: symbol, Severity: f.Severity}
	return e
}

func at(path string, line int) finding.Location { return finding.Location{Path: path, Line: line} }

// sampleComparison has an entry of each status, and each kind of place.
func sampleComparison() evolution.Result {
	sql := entry("a1", evolution.Persisting, "Cart.total", finding.Finding{
		Location: finding.Location{Path: "api/cart.py", Line: 12, EndLine: 14, Column: 5, EndColumn: 8},
		RuleID:   "sec.injection", Severity: finding.High,
		Title: "SQL is built from `{name}`", Body: "It reaches the query unescaped.", Suggestion: "Use a parameter.",
	})
	sql.Previous, sql.Current, sql.Reason = []int{0}, []int{0, 3}, "Same code and rule."
	sql.Changes, sql.Reporters = evolution.Reworded|evolution.Moved, []string{"claude", "gemini"}
	sql.AlsoAt = []finding.Location{at("api/cart.py", 30)}

	twin := entry("b2", evolution.New, "Cart.total", finding.Finding{
		Location: at("api/cart.py", 20), RuleID: "sec.injection", Severity: finding.Blocker, Title: "The sort order reaches SQL",
	})
	twin.Current, twin.Likely, twin.Reason = []int{1}, "c3", "It may be c3."

	carried := entry("c3", evolution.Unresolved, "", finding.Finding{
		Location: at("web/my café.js", 0), RuleID: "general.other", Title: "No tests cover the menu",
	})
	carried.Previous, carried.Outcome, carried.Origins = []int{1}, evolution.Unknown, []string{"k1"}
	carried.Reason = "It is serious, and its code has not changed."

	fixed := entry("d4", evolution.Resolved, "load", finding.Finding{
		Location: at("api/db.py", 7), RuleID: "correctness.error-handling", Severity: finding.Medium, Title: "The error is dropped",
	})
	fixed.Previous, fixed.Outcome, fixed.Reason = []int{2}, evolution.Fixed, "The flagged lines changed."

	back := entry("e5", evolution.Reopened, "", finding.Finding{RuleID: "general.other", Severity: finding.Low, Body: "The title is vague."})
	back.Current, back.Reason = []int{2}, "Same words."

	return evolution.Result{
		Key: "k2", Head: "9f2c", Entries: []evolution.Entry{sql, twin, carried, fixed, back},
		Rejected: []evolution.Rejection{{
			Disposition: finding.Disposition{PriorReviewKey: "k1", FindingID: "c3", Kind: finding.Resolved},
			Reason:      "it has no evidence",
		}},
	}
}

// sampleCheck has a ruling of each state.
func sampleCheck() policy.Result {
	entries := sampleComparison().Entries
	lint := func(id string, l finding.Location) evolution.Entry {
		e := entry(id, evolution.New, "", finding.Finding{Location: l, RuleID: "F401", Severity: finding.Info, Title: "`os` is unused"})
		e.Current = []int{4}
		return e
	}
	return policy.Result{
		Rulings: []policy.Ruling{
			{Entry: entries[0], State: policy.Baselined, Why: "in the baseline"},
			{Entry: entries[1], State: policy.Active, Why: "its baseline entry expired on 2020-01-01", Blocking: true},
			{Entry: entries[2], State: policy.Active, Why: gating.NotExempt, Blocking: true},
			{Entry: entries[3]},
			{Entry: entries[4], State: policy.Active, Why: gating.NotExempt},
			{Entry: lint("f6", at("/opt/gen.py", 1)), State: policy.Ignored, Why: "generated"},
			{Entry: lint("g7", finding.Location{Path: "a:b.py", Line: 9, Side: finding.OldSide}), State: policy.Allowed, Why: "rules.allow names F401"},
		},
		Violations: []policy.Violation{
			{Key: "thresholds.blocker", Count: 1, Message: "1 blocker finding, and the limit is 0"},
			{Key: "thresholds.high", Count: 1, Message: "1 high finding, and the limit is 0"},
		},
		Notices:      []policy.Notice{{Location: at("api/db.py", 3), Message: "the marker is unused"}, {Message: "1 baseline entry has expired"}},
		AddedIgnores: []policy.Ignore{{Location: at("api/db.py", 3), Covers: 4, Scopes: []string{"perf.*"}, Reason: "runs once"}},
	}
}

func identities(entries []evolution.Entry) (all []evolution.Identity) {
	for _, e := range entries {
		all = append(all, evolution.Identity{ID: e.ID, Finding: e.Finding, Record: e.Record})
	}
	return all
}

// writers returns every way to write a result, by the name of its golden file.
func writers(comparison evolution.Result, check policy.Result) map[string]func(io.Writer) error {
	all := map[string]func(io.Writer) error{}
	identified := identities(comparison.Entries)
	var stability []evolution.Stability
	if len(comparison.Entries) > 0 {
		stability = []evolution.Stability{{Producer: comparison.Head, Reruns: 2, Chances: 10, Returned: 8, Reworded: 6, Regraded: 2, Moved: 1}}
	}
	for _, format := range []report.Format{report.Text, report.JSON} {
		all["identify."+string(format)] = func(w io.Writer) error { return report.WriteIdentities(w, format, identified) }
		all["compare."+string(format)] = func(w io.Writer) error { return report.WriteComparison(w, format, comparison) }
		all["stability."+string(format)] = func(w io.Writer) error { return report.WriteStability(w, format, stability) }
	}
	for _, format := range checkFormats {
		all["check."+string(format)] = func(w io.Writer) error { return report.WriteCheck(w, format, check) }
	}
	return all
}

func written(t *testing.T, write func(io.Writer) error) string {
	t.Helper()
	var out strings.Builder
	require.NoError(t, write(&out))
	return out.String()
}

func checkAs(t *testing.T, format report.Format, result policy.Result) string {
	t.Helper()
	return written(t, func(w io.Writer) error { return report.WriteCheck(w, format, result) })
}

func TestGolden(t *testing.T) {
	for name, write := range writers(sampleComparison(), sampleCheck()) {
		t.Run(name, func(t *testing.T) {
			got, file := written(t, write), filepath.Join("golden", name)
			if *update {
				require.NoError(t, os.WriteFile(filepath.Join("testdata", file), []byte(got), 0o600))
			}
			assert.Equal(t, strings.ReplaceAll(fixture(t, file), "\r\n", "\n"), got)
			if !strings.HasSuffix(name, ".text") && !strings.HasSuffix(name, ".markdown") {
				assert.True(t, json.Valid([]byte(got)))
			}
		})
	}
}

func TestComparisonSaysWhatAMatchRestsOn(t *testing.T) {
	review := finding.Review{Runs: []finding.Run{fixtures["lint.sarif"]}}
	seen := evolution.Observe(review, fingerprint.Recorder{}, code.Change{})
	result := evolution.Compare(seen, seen, code.Change{}).Classify(evolution.Facts{})

	var got struct {
		Entries []struct{ Evidence struct{ For []string } }
	}
	text := written(t, func(w io.Writer) error { return report.WriteComparison(w, report.JSON, result) })
	require.NoError(t, json.Unmarshal([]byte(text), &got))
	require.Len(t, got.Entries, 2)
	for i, e := range got.Entries {
		assert.NotEmpty(t, e.Evidence.For)
		assert.Equal(t, match.Clues(result.Entries[i].Clues).For(), e.Evidence.For)
	}
}

func TestNoFindings(t *testing.T) {
	all := writers(evolution.Result{}, policy.Result{Passed: true})
	for name, want := range map[string]string{
		"identify.json":     `{"findings":[]}`,
		"identify.text":     "0 findings",
		"compare.json":      `{"entries":[]}`,
		"compare.text":      "no findings",
		"check.json":        `{"passed":true,"violations":[],"findings":[]}`,
		"check.text":        "Passed: no findings",
		"check.codequality": "[]",
	} {
		assert.Equal(t, want+"\n", written(t, all[name]), name)
	}
}

func TestRunFileReadsBack(t *testing.T) {
	runs := []finding.Run{{
		Incomplete: "timed out", Covered: []finding.Location{}, Findings: []finding.Finding{},
		Dispositions: []finding.Disposition{{FindingID: "id", Kind: finding.Resolved, Evidence: []finding.Quote{{Text: "q"}}}},
	}}
	for _, run := range fixtures {
		runs = append(runs, run)
	}
	for _, run := range runs {
		assert.Equal(t, run, read(t, written(t, func(w io.Writer) error { return report.WriteRun(w, run) })))
	}
}

func TestConclusionReadsBack(t *testing.T) {
	want := finding.Review{
		Runs:    []finding.Run{{Producer: "bot", Findings: []finding.Finding{{Title: "a"}}}},
		Verdict: finding.NeedsAttention, Confidence: 3, MergeStatus: finding.MergeBlock, MissingValidations: []string{"tests"},
	}
	got, err := report.ReadReview([]byte(written(t, func(w io.Writer) error { return report.WriteReview(w, want) })))
	require.NoError(t, err)
	assert.Equal(t, want, got)
	assert.ErrorContains(t, report.WriteReview(io.Discard, finding.Review{}), "0 runs")
}

func TestIncompleteResult(t *testing.T) {
	result := policy.Result{Incomplete: []string{"timed out"}}
	for _, format := range []report.Format{report.SARIF, report.GitHubSARIF, report.CodeQuality} {
		var out bytes.Buffer
		require.ErrorIs(t, report.WriteCheck(&out, format, result), policy.ErrIncomplete)
		assert.Empty(t, out.String(), format)
	}
	for _, format := range []report.Format{report.Text, report.JSON, report.Markdown} {
		text := checkAs(t, format, result)
		assert.Contains(t, text, "timed out", format)
		assert.NotContains(t, text, "no findings", format)
	}
}

// hostile returns results in which every text is the given one.
func hostile(text string) (evolution.Result, policy.Result) {
	place := at(text, 1)
	e := entry(text, evolution.Unresolved, text, finding.Finding{Location: place, RuleID: text, Title: text, Body: text})
	e.Reason, e.AlsoAt = text, []finding.Location{place, place}
	comparison := evolution.Result{
		Head: text, Entries: []evolution.Entry{e},
		Rejected: []evolution.Rejection{{Disposition: finding.Disposition{FindingID: text}, Reason: text}},
	}
	return comparison, policy.Result{
		Rulings:      []policy.Ruling{{Entry: e, State: policy.Active}, {Entry: e, State: policy.Ignored, Why: text}},
		Violations:   []policy.Violation{{Key: text, Message: text}},
		Notices:      []policy.Notice{{Location: place, Message: text}},
		AddedIgnores: []policy.Ignore{{Location: place, Scopes: []string{text}, Reason: text}},
	}
}

func TestTextCannotDriveATerminal(t *testing.T) {
	comparison, check := hostile("::a\x1b[2J\x07\u009b\u202e\xff\rb\n::error::c")
	check.Incomplete = []string{comparison.Head}
	for name, write := range writers(comparison, check) {
		if strings.HasSuffix(name, ".text") {
			text := written(t, write)
			assert.False(t, strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsGraphic(r) }), "%s: %q", name, text)
			assert.NotRegexp(t, `(?m)^\s*::`, text, name)
		}
	}
}

func TestMarkdownStaysText(t *testing.T) {
	_, check := hostile("a|b\n/merge\n# big")
	check.Rulings[0].Finding.Title = "@everyone <!-- x --> ![i](http://example.com/i.png)"
	text := checkAs(t, report.Markdown, check)
	for _, live := range []string{"@everyone", "<!--", "![i](", "\n/merge", "\n# big"} {
		assert.NotContains(t, text, live)
	}
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "|") {
			assert.Equal(t, 5, strings.Count(line, "|")-strings.Count(line, `\|`), line)
		}
	}
}

type fullDisk struct{}

var errFull = errors.New("disk full")

func (fullDisk) Write([]byte) (int, error) { return 0, errFull }

func TestWriteErrors(t *testing.T) {
	for _, n := range []int{1, 2000} { // within the buffer, and past it
		for name, write := range writers(manyResults(n)) {
			require.ErrorIs(t, write(fullDisk{}), errFull, name)
		}
	}
	assert.ErrorContains(t, report.WriteComparison(io.Discard, report.SARIF, evolution.Result{}), `use "text" or "json"`)
}

// manyResults returns n findings that share a file, a rule and a symbol.
func manyResults(n int) (comparison evolution.Result, check policy.Result) {
	for i := range n {
		e := entry(fmt.Sprintf("%016x", i), evolution.Persisting, "Cart.total", finding.Finding{
			Location: at("api/cart.py", i+1), RuleID: "F841", Severity: finding.Medium, Title: "Local variable `v` is assigned to but never used",
		})
		e.Previous, e.Current, e.Reason = []int{i}, []int{i}, "Same code, rule and words."
		comparison.Entries = append(comparison.Entries, e)
		check.Rulings = append(check.Rulings, policy.Ruling{Entry: e, State: policy.Active, Why: "within the limits"})
	}
	return comparison, check
}

func BenchmarkWrite(b *testing.B) {
	all := writers(manyResults(100_000))
	for _, name := range []string{"compare.json", "compare.text", "check.json", "check.sarif", "check.codequality", "check.markdown"} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				require.NoError(b, all[name](io.Discard))
			}
		})
	}
}
