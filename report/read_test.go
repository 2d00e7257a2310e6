package report_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/place"
	"github.com/samefind/samefind/report"
)

// fixtures holds what each file in testdata means.
var fixtures = map[string]finding.Run{
	"run.json": {
		Producer: "claude", Head: "9f2c",
		Covered: []finding.Location{{Path: "api/cart.py"}, {Path: "api/café.py", Line: 3, EndLine: 9}},
		Findings: []finding.Finding{
			{
				Location: finding.Location{Path: "api/cart.py", Line: 12, EndLine: 14},
				RuleID:   "sec.injection", Category: "security", Severity: finding.High,
				Title: "SQL is built from user input", Body: "`name` reaches the query unescaped.", Suggestion: "Use a parameter.",
				ProducerID: "sql-1", ContextIDs: []string{"doc-7"},
			},
			{Location: finding.Location{Path: "api/café.py", Line: 4, Side: finding.OldSide}, Body: "The naïve retry was removed."},
		},
	},
	"lint.sarif": {Producer: "lint", Deterministic: true, Findings: []finding.Finding{
		{
			Location: finding.Location{Path: "api/cart.py", Line: 12, EndLine: 14, Column: 5, EndColumn: 8},
			RuleID:   "sql", Category: "CWE-89", Severity: finding.High, Title: "'name' reaches a query", ProducerID: "77ab",
		},
		{Location: finding.Location{Path: "api/café.py", Line: 4}, RuleID: "unused", Severity: finding.Low, Title: "The naïve helper is never called"},
	}},
	"lint.rdjson": {Producer: "lint", Deterministic: true, Findings: []finding.Finding{
		{
			Location: finding.Location{Path: "api/cart.py", Line: 4, EndLine: 6, Column: 1},
			RuleID:   "unused", Severity: finding.Medium, Title: "The naïve helper is never called", Body: "Remove it.",
		},
		{Severity: finding.High, Title: "No licence"},
	}},
	"lint.rdjsonl": {Producer: "lint", Deterministic: true, Findings: []finding.Finding{
		{Location: finding.Location{Path: "api/cart.py", Line: 4}, Severity: finding.Medium, Title: "The naïve helper is never called"},
		{RuleID: "licence", Severity: finding.Info, Title: "No licence"},
	}},
	"lint.checkstyle": {Deterministic: true, Findings: []finding.Finding{
		{Location: finding.Location{Path: "api/café.py", Line: 4, Column: 2}, RuleID: "unused", Severity: finding.Medium, Title: "'x' & 'y' are unused", Body: "Remove them."},
		{Location: finding.Location{Path: "api/café.py"}, RuleID: "licence", Severity: finding.High, Title: "No licence"},
	}},
	"lint.codeclimate": {Deterministic: true, Findings: []finding.Finding{
		{Location: finding.Location{Path: "api/café.py", Line: 4, EndLine: 6}, RuleID: "unused", Severity: finding.Medium, Title: "x is unused", ProducerID: "77ab"},
		{Location: finding.Location{Path: "api/cart.py", Line: 12, Column: 5}, RuleID: "sql", Severity: finding.High, Title: "name reaches a query"},
	}},
	"lint.eslint": {Producer: "ESLint", Deterministic: true, Findings: []finding.Finding{
		{Location: finding.Location{Path: "/r/café.js", Line: 4, EndLine: 4, Column: 2, EndColumn: 6}, RuleID: "eqeqeq", Severity: finding.Medium, Title: "Expected '==='."},
		{Location: finding.Location{Path: "/r/b.js", Line: 1, Column: 10}, RuleID: "parse-error", Severity: finding.High, Title: "Parsing error: Unexpected token"},
	}},
	"lint.txt": {Deterministic: true, Findings: []finding.Finding{
		{Location: finding.Location{Path: "my shop/café.c", Line: 3, Column: 7}, RuleID: "-Wunused-variable", Severity: finding.Medium, Title: "unused variable ‘x’"},
		{Location: finding.Location{Path: "b.c", Line: 4, Column: 10}, Severity: finding.High, Title: "too few arguments"},
	}},
	"commitbrief.json": {Findings: []finding.Finding{{
		Location: finding.Location{Path: "api/cart.py", Line: 12, EndLine: 14}, Severity: finding.Blocker,
		Title: "SQL is built from user input", Body: "`name` reaches the query unescaped.", Suggestion: "Use a parameter.",
	}}},
}

func fixture(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(data)
}

func read(t testing.TB, text string) finding.Run {
	t.Helper()
	run, err := report.ReadRun([]byte(text))
	require.NoError(t, err)
	for i := range run.Findings {
		run.Findings[i].RuleInfo = nil // which has tests of its own
	}
	return run
}

func TestEveryFormatHoweverSaved(t *testing.T) {
	savings := map[string]func(string) string{
		"clean":         func(s string) string { return s },
		"BOM":           func(s string) string { return "\uFEFF" + s },
		"CRLF":          func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"blank lines":   func(s string) string { return "\n" + strings.ReplaceAll(s, "\n", "\n \n") },
		"encoded twice": strconv.Quote,
		"UTF-16": func(s string) string {
			saved, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
			require.NoError(t, err)
			return saved
		},
	}
	for name, want := range fixtures {
		for how, save := range savings {
			t.Run(name+"/"+how, func(t *testing.T) {
				assert.Equal(t, want, read(t, save(fixture(t, name))))
			})
		}
	}
}

func TestCutOffFileIsNeverRead(t *testing.T) {
	for name := range fixtures {
		if name == "lint.txt" {
			continue // Text has no mark for its end.
		}
		whole := strings.TrimSpace(fixture(t, name))
		for n := range len(whole) {
			if name == "lint.rdjsonl" && strings.TrimSpace(whole[:n]) == strings.SplitN(whole, "\n", 2)[0] {
				continue // rdjsonl has no mark for its end
			}
			for _, before := range []string{"", "Here it is:\n```json\n"} {
				_, err := report.ReadRun([]byte(before + whole[:n]))
				require.Error(t, err, "%s cut to %d bytes", name, n)
			}
		}
	}
}

func TestModelWrappings(t *testing.T) {
	const answer = `{"findings": [{"title": "Use {braces} and ` + "```" + `fences"}]}`
	for reason, text := range map[string]string{
		"code fence":                  "```json\n" + answer + "\n```",
		"bare fence on one line":      "```" + answer + "```",
		"after prose":                 "Here is my review.\n\n" + answer,
		"before prose":                answer + "\n\nTell me if you want more.",
		"inside a sentence":           "I found " + answer + " in the diff.",
		"prose that starts in quotes": `"Fine" would be too kind:` + "\n" + answer,
		"prose that starts in [ ]":    "[info] done\n" + answer,
		"after code with braces":      "The map {\"a\": f(x)} and `if (x) {` and {\"b\": 1} are fine.\n" + answer,
		"after a mention of a shape":  "I answer as `{\"findings\": [...]}`, or `{\"findings\": []}` if clean.\n" + answer,
		"the same answer twice":       answer + "\nOnce more:\n" + answer,
		"fence encoded twice":         strconv.Quote("```json\n" + answer + "\n```"),
		"encoded three times":         strconv.Quote(strconv.Quote(answer)),
		"only the list encoded twice": `{"findings": ` + strconv.Quote(answer[13:len(answer)-1]) + `}`,
	} {
		t.Run(reason, func(t *testing.T) {
			assert.Equal(t, []finding.Finding{{Title: "Use {braces} and ```fences"}}, read(t, text).Findings)
		})
	}
}

func TestSpellings(t *testing.T) {
	at := func(path string, line, end int) finding.Location {
		return finding.Location{Path: path, Line: line, EndLine: end}
	}
	for _, tt := range []struct {
		reason, members string
		want            finding.Finding
	}{
		{"ruleId", `"ruleId": "R"`, finding.Finding{RuleID: "R"}},
		{"checkName", `"checkName": "R"`, finding.Finding{RuleID: "R"}},
		{"findingFingerprint", `"findingFingerprint": "F"`, finding.Finding{ProducerID: "F"}},
		{"our key goes first", `"checkName": "C", "rule_id": "R", "file": "b", "path": "a"`, finding.Finding{RuleID: "R", Location: at("a", 0, 0)}},
		{"two spellings that agree", `"ruleId": "R", "rule_id": "R"`, finding.Finding{RuleID: "R"}},
		{"letter case", `"PATH": "a", "EndLine": 3, "Severity": "Critical"`, finding.Finding{Location: at("a", 0, 3), Severity: finding.Blocker}},
		{"an escaped key", `"\u0070ath": "a"`, finding.Finding{Location: at("a", 0, 0)}},
		{"numbers as models write them", `"line": "12", "end_line": 14.0, "column": ""`, finding.Finding{Location: at("", 12, 14)}},
		{"null is absent", `"path": null, "line": null, "context_ids": null`, finding.Finding{}},
		{"a label never fails a review", `"severity": 7, "rule_id": 89`, finding.Finding{RuleID: "89"}},
		{"other tools' keys", `"link": "x", "patch": "x", "suggestions": [], "rule": {}, "meta": {"a": 1, "a": 2}`, finding.Finding{}},
		{"a near key beside the right one", `"sevrity": "low", "severity": "high"`, finding.Finding{Severity: finding.High}},
		{"half a surrogate pair", `"body": "cut \ud83d"`, finding.Finding{Body: "cut \uFFFD"}},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			tt.want.Title = "t"
			run := read(t, `{"run": 7, "context": "x", "source": "ci", "findings": [{"title": "t", `+tt.members+`}]}`)
			assert.Equal(t, []finding.Finding{tt.want}, run.Findings)
		})
	}
}

func TestCovered(t *testing.T) {
	assert.Nil(t, read(t, `{"findings": []}`).Covered, "everything")
	assert.Equal(t, []finding.Location{}, read(t, `{"findings": [], "covered": []}`).Covered, "nothing")
}

func TestReadReview(t *testing.T) {
	review, err := report.ReadReview([]byte(`{
		"verdict": "Needs_Attention", "confidence": 4, "merge_status": "BLOCK", "missingValidations": ["tests"], "findings": [{"title": "t"}],
		"priorFindingDispositions": [
			{"priorReviewKey": "k", "fingerprint": "id", "disposition": "False-Positive", "explanation": "why",
			 "evidence": [{"headSha": "h", "path": "a.go", "quote": "q"}]},
			{"disposition": "maybe"}]}`))
	require.NoError(t, err)
	assert.Equal(t, finding.Review{
		Verdict: finding.NeedsAttention, Confidence: 4, MergeStatus: finding.MergeBlock, MissingValidations: []string{"tests"},
		Runs: []finding.Run{{Findings: []finding.Finding{{Title: "t"}}, Dispositions: []finding.Disposition{
			{PriorReviewKey: "k", FindingID: "id", Kind: finding.FalsePositive, Explanation: "why", Evidence: []finding.Quote{{Head: "h", Path: "a.go", Text: "q"}}},
			{Kind: "maybe"},
		}}},
	}, review)

	review, err = report.ReadReview([]byte(`{"verdict": {"ok": true}, "confidence": 0.9, "findings": []}`))
	require.NoError(t, err)
	assert.Equal(t, finding.Review{Runs: []finding.Run{{Findings: []finding.Finding{}}}}, review, "another tool's conclusions are not ours")
}

func TestErrorsNameThePlaceAndTheMend(t *testing.T) {
	for _, tt := range []struct{ reason, text, want string }{
		{"empty", " \n", "the file is empty"},
		{"empty object", `{}`, `write "findings": []`},
		{"null findings", `{"findings": null}`, `write "findings": []`},
		{"a server's error", `{"message": "rate limited", "code": 429}`, `write "findings": []`},
		{"a list of anything", `[{"title": "a"}]`, "in no format that is read"},
		{"a history", `{"version": 2, "reviews": [{"key": "a", "sum": "0"}], "findings": []}`, "this is a history"},
		{"cut off", "{\"findings\": [\n  {\"title\": \"a", "line 2, column 15 (findings[0].title): the JSON is cut off"},
		{"trailing comma", `{"findings": [{"title": "a"},]}`, "line 1, column 29"},
		{"findings is an object", `{"findings": {}}`, "line 1, column 14 (findings): found an object: write a list"},
		{"findings is empty text", `{"findings": ""}`, "(findings): found text: write a list"},
		{"a finding is null", `{"findings": [null]}`, "(findings[0]): found null: write an object"},
		{"no text", "{\"findings\": [{\"title\": \"é\"},\n {\"line\": 3}]}", `line 2, column 2 (findings[1]): no text: give the finding a "title"`},
		{"deterministic in words", `{"deterministic": "yes", "findings": []}`, "write true or false"},
		{"misspelt key", `{"findings": [{"title": "a", "sevrity": "low"}]}`, `column 30 (findings[0]): unknown key "sevrity": write "severity"`},
		{"swapped letters", `{"findings": [{"title": "a", "lnie": 3}]}`, `write "line"`},
		{"misspelt incomplete", `{"incomplet": "timed out", "findings": []}`, `write "incomplete"`},
		{"findings twice", `{"findings": [{"title": "a"}], "findings": []}`, `the key "findings" is given twice`},
		{"findings twice, in another case", `{"findings": [], "Findings": [{"title": "a"}]}`, "given twice"},
		{"two formats", `{"findings": [], "diagnostics": [{"message": "a"}]}`, "keep to one format"},
		{"two files joined", `{"findings": []}` + "\n" + `{"findings": [{"title": "a"}]}`, "keep one document"},
		{"closed too early", `{"findings": []}, {"title": "a"}]}`, "check the brackets"},
		{"two answers", "Draft:\n{\"findings\": []}\nFinal:\n{\"findings\": [{\"title\": \"a\"}]}", "line 4, column 1: found a second, different document"},
		{"a whole answer, then a cut one", "Draft:\n{\"findings\": []}\nFinal:\n{\"summary\": \"bad", "cut off"},
		{"lines count from the top of the prose", "Hi\n```\n{\"findings\": [{}]}\n```", "line 3, column 15 (findings[0])"},
		{"broken before the key", "Hi\n{\"head\": 'x', \"findings\": []}", "line 2, column 10"},
		{"Latin-1", "{\"findings\": [{\"title\": \"caf\xe9\"}]}", "save the file as UTF-8"},
		{"merge conflict", "{\"findings\": [\n<<<<<<< HEAD\n", "line 2, column 1 (findings[0]): found a merge conflict marker"},
		{"rdjsonl with a bad line", `{"message": "a", "location": {}}` + "\n" + `{"location": {}}`, `line 2, column 1: no text: give it a "message"`},
		{"SARIF with null runs", `{"version": "2.1.0", "runs": null}`, "the analysis did not run"},
		{"SARIF with no runs", `{"version": "2.1.0", "runs": []}`, "the analysis did not run"},
		{"old SARIF", `{"version": "1.0.0", "runs": [{"results": []}]}`, "have the tool write 2.1.0"},
		{"SARIF result with no text", `{"runs": [{"results": [` + "\n" + `{}]}]}`, `line 2, column 1 (runs[0]): no text`},
		{"misspelt SARIF key", `{"runs": [{"results": [{"ruleId": "a", "leevl": "error"}]}]}`, `write "level"`},
		{"SARIF results twice", `{"runs": [{"results": [{"ruleId": "a"}], "results": []}]}`, "given twice"},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			_, err := report.ReadRun([]byte(tt.text))
			require.ErrorContains(t, err, tt.want)
			assert.NotErrorIs(t, err, intake.ErrUnreadable)
		})
	}
}

func TestProseIsNotARun(t *testing.T) {
	for _, text := range []string{
		"I cannot review this.",
		`I cannot review this. A clean review would be {"findings": []} but I did not see the diff.`,
		"- a.go:3: the map {\"a\": nil} is never read",
		"null",
	} {
		_, err := report.ReadRun([]byte(text))
		assert.ErrorIs(t, err, intake.ErrUnreadable, text)
	}
}

func TestLimits(t *testing.T) {
	long := strings.Repeat("x", limit.TextBytes/2)
	for reason, text := range map[string]string{
		"text in a finding":          `{"findings": [{"title": "` + long + `", "body": "x` + long + `"}]}`,
		"findings in a run":          `{"findings": [` + strings.Repeat(`{"body":"x"},`, limit.Findings) + `{"body":"x"}]}`,
		"items that are no findings": `{"findings": [], "covered": [` + strings.Repeat(`"",`, 2*limit.Findings) + `""]}`,
		"a template that multiplies its argument": `{"runs": [{"results": [{"message": {"text": "` + strings.Repeat("{0}", 100_000) +
			`", "arguments": ["` + long + `"]}}]}]}`,
		"one long path for many results": `{"runs": [{"artifacts": [{"location": {"uri": "` + long + `"}}], "results": [` +
			strings.Repeat(`{"ruleId": "a", "locations": [{"physicalLocation": {"artifactLocation": {"index": 0}}}]},`, 2100) + `{"ruleId": "a"}]}]}`,
		"one long template for many results": `{"runs": [{"tool": {"driver": {"globalMessageStrings": {"m": {"text": "` + long +
			`"}}}}, "results": [` + strings.Repeat(`{"message": {"id": "m"}},`, 2100) + `{"ruleId": "a"}]}]}`,
	} {
		_, err := report.ReadRun([]byte(text))
		assert.ErrorIs(t, err, finding.ErrTooLarge, reason)
	}

	_, err := report.ReadRun(make([]byte, limit.RunBytes+1)) // never touched, so never really allocated
	require.ErrorIs(t, err, finding.ErrTooLarge)

	_, err = report.ReadRun([]byte(`{"findings": [], "x": ` + strings.Repeat("[", 1_000_000)))
	require.ErrorContains(t, err, "nested more than 10,000 deep")
	assert.Less(t, len(err.Error()), 300)
}

func FuzzReadRun(f *testing.F) {
	for name := range fixtures {
		f.Add([]byte(fixture(f, name)))
	}
	f.Add([]byte("Shape `{\"findings\": [...]}`:\n```json\n{\"findings\": \"[{\\\"Title\\\": \\\"a\\\"}]\"}\n```"))
	f.Add([]byte(`{"runs": [{"invocations": [{"executionSuccessful": false}], "results": [{"message": {"text": "{{{0}}}", "arguments": ["a"]}}]}]}`))
	f.Add([]byte(`{"covered": [""], "findings": []}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		given := bytes.Clone(data)
		run, err := report.ReadRun(data)
		require.Equal(t, given, data, "the input is not modified")
		if err != nil {
			require.NotEmpty(t, err.Error())
			return
		}
		require.NoError(t, intake.CheckRun(run))
		run.Deterministic = false // Findings that differ only in what is not written would be copies.
		// In a run file, a name that ends as "a.c#12" does has a line.
		hasLine := func(at finding.Location) bool { return place.Path(at.Path).Path != at.Path }
		run.Findings = slices.DeleteFunc(run.Findings, func(f finding.Finding) bool { return hasLine(f.Location) })
		run.Covered = slices.DeleteFunc(run.Covered, hasLine)

		var first, second bytes.Buffer
		require.NoError(t, report.WriteRun(&first, run))
		require.NoError(t, report.WriteRun(&second, read(t, first.String())))
		require.Equal(t, first.String(), second.String(), "a run file reads back")
	})
}

// manyFindings returns n findings in a format, as a linter would write them.
func manyFindings(format string, n int) []byte {
	shape := map[string][3]string{
		"text": {"", "src/module%[3]d.py:%[4]d:5: R10%[1]d Local variable v%[2]d is assigned to but never used\n", ""},
		"sarif": {
			`{"version":"2.1.0","runs":[{"results":[`,
			`{"ruleId":"R%d","level":"warning","message":{"text":"Local variable v%d is assigned to but never used"},` +
				`"locations":[{"physicalLocation":{"artifactLocation":{"uri":"file:///ci/shop/src/module%d.py"},` +
				`"region":{"startLine":%d,"startColumn":5,"endLine":%[4]d,"endColumn":11}}}]}`,
			`],"tool":{"driver":{"name":"lint"}}}]}`,
		},
		"rdjson": {
			`{"diagnostics":[`,
			`{"code":{"value":"R%d"},"severity":"WARNING","message":"Local variable v%d is assigned to but never used",` +
				`"location":{"path":"src/module%d.py","range":{"start":{"line":%d,"column":5}}}}`,
			`]}`,
		},
		"run": {
			`{"findings":[`,
			`{"rule_id":"R%d","severity":"medium","title":"Local variable v%d is assigned to but never used","path":"src/module%d.py","line":%d}`,
			`]}`,
		},
	}[format]
	data := []byte(shape[0])
	for i := range n {
		if data = fmt.Appendf(data, shape[1], i%50, i, i/100, i%100*7+1); format != "text" && i < n-1 {
			data = append(data, ',')
		}
	}
	return append(data, shape[2]...)
}

func BenchmarkReadRun(b *testing.B) {
	for _, format := range []string{"sarif", "rdjson", "run", "text"} {
		b.Run(format, func(b *testing.B) {
			const n = 100_000
			data := manyFindings(format, n)
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				run, err := report.ReadRun(data)
				require.NoError(b, err)
				require.Len(b, run.Findings, n)
			}
		})
	}
}
