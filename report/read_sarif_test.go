package report_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/report"
)

// sarifWith returns a log with one result, and rules and bases for it to use.
func sarifWith(result string) string {
	return `{"version": "2.1.0", "runs": [{"results": [{` + result + `}],
		"artifacts": [{"location": {"uri": "first.go"}}, {"location": {"uri": "second.go", "uriBaseId": "SUB"}}],
		"originalUriBaseIds": {
			"SUB": {"uri": "sub%20dir/", "uriBaseId": "ELSEWHERE"}, "ELSEWHERE": {"uri": "file:///ci/build/"},
			"INSIDE": {"uri": "file:///repo/web/"}, "OPEN": {}, "LOOP": {"uriBaseId": "LOOP"}},
		"tool": {
			"driver": {"name": "lint", "globalMessageStrings": {"g": {"text": "global {0}"}}, "rules": [
				{"id": "strict", "defaultConfiguration": {"level": "error"}, "shortDescription": {"text": "Be strict"},
				 "messageStrings": {"m": {"text": "{1} before {0}"}}},
				{"id": "scored", "properties": {"security-severity": "9.8", "tags": ["security"]}}]},
			"extensions": [{"name": "pack", "rules": [{"id": "packed", "defaultConfiguration": {"level": "note"}}]}]}}]}`
}

func readResult(t *testing.T, result string) finding.Finding {
	t.Helper()
	run, err := report.Reader{Root: "/repo"}.Run([]byte(sarifWith(result)))
	require.NoError(t, err)
	require.Len(t, run.Findings, 1)
	return run.Findings[0]
}

func TestSARIFRules(t *testing.T) {
	for _, tt := range []struct {
		reason, result, rule string
		severity             finding.Severity
		category             string
	}{
		{"warning by default", `"ruleId": "new"`, "new", finding.Medium, ""},
		{"the rule's level", `"ruleId": "strict"`, "strict", finding.High, ""},
		{"the result's level goes first", `"ruleId": "strict", "level": "note"`, "strict", finding.Low, ""},
		{"an unknown level stays unknown", `"ruleId": "new", "level": "dire"`, "new", finding.Unknown, ""},
		{"by index", `"ruleIndex": 0`, "strict", finding.High, ""},
		{"a wrong index", `"ruleId": "new", "ruleIndex": 0`, "new", finding.Medium, ""},
		{"an index past the end", `"ruleId": "strict", "ruleIndex": 9`, "strict", finding.High, ""},
		{"a case of a rule", `"ruleId": "strict/md5", "ruleIndex": -1`, "strict/md5", finding.High, ""},
		{"in an extension", `"rule": {"index": 0, "toolComponent": {"index": 0}}`, "packed", finding.Low, ""},
		{"a score goes before a level", `"rule": {"id": "scored"}, "level": "warning"`, "scored", finding.Blocker, "security"},
		{"the result's own properties", `"ruleId": "scored", "properties": {"security-severity": 3.1, "tags": ["CWE-79: XSS"]}`, "scored", finding.Low, "CWE-79"},
		{"a score as a word", `"ruleId": "new", "properties": {"security-severity": "CRITICAL"}`, "new", finding.Blocker, ""},
		{"a kind that is no failure", `"ruleId": "strict", "kind": "review"`, "strict", finding.Info, ""},
	} {
		t.Run(tt.reason, func(t *testing.T) {
			f := readResult(t, `"message": {"text": "m"}, `+tt.result)
			f.RuleInfo = nil
			assert.Equal(t, finding.Finding{Title: "m", RuleID: tt.rule, Severity: tt.severity, Category: tt.category}, f)
		})
	}
}

func TestSARIFMessages(t *testing.T) {
	for message, want := range map[string]string{
		`{"id": "m", "arguments": ["a", "{0}"]}`:  "{0} before a",
		`{"id": "g", "arguments": ["a"]}`:         "global a",
		`{"text": "{{{0}}}", "arguments": ["a"]}`: "{a}",
		`{"text": "use {{}}"}`:                    "use {}",
		`{"text": "use {a: {b}}"}`:                "use {a: {b}}",
		`{"text": "format {0} is unused"}`:        "format {0} is unused",
		`{"markdown": "**bold**"}`:                "**bold**",
		`{"id": "lost"}`:                          "Be strict",
	} {
		assert.Equal(t, want, readResult(t, `"ruleId": "strict", "message": `+message).Title, message)
	}
}

func TestSARIFPaths(t *testing.T) {
	for artifact, want := range map[string]string{
		`{"uri": "a%20b/c%23.go"}`:                       "a b/c#.go",
		`{"uri": "100%.go"}`:                             "100%.go",
		`{"uri": "file:///repo/a%20b.go"}`:               "/repo/a b.go",
		`{"uri": "file:///c%3A/repo/a.go"}`:              "C:/repo/a.go",
		`{"index": 1}`:                                   "sub dir/second.go",
		`{"uri": "a.go", "index": 0}`:                    "a.go",
		`{"uri": "a.go", "uriBaseId": "%SRCROOT%"}`:      "a.go",
		`{"uri": "a.go", "uriBaseId": "OPEN"}`:           "a.go",
		`{"uri": "a.go", "uriBaseId": "LOOP"}`:           "a.go",
		`{"uri": "a.go", "uriBaseId": "ELSEWHERE"}`:      "a.go",
		`{"uri": "a.go", "uriBaseId": "INSIDE"}`:         "web/a.go",
		`{"uri": "file:///x/a.go", "uriBaseId": "SUB"}`:  "/x/a.go",
		`{"uri": "../../../a.go", "uriBaseId": "OPEN"}`:  "../../../a.go",
		`{"uri": "../lib/a.go", "uriBaseId": "INSIDE"}`:  "lib/a.go",
		`{"uri": "a%2520b.go", "uriBaseId": "INSIDE"}`:   "web/a%20b.go",
		`{"uri": "dir/a.go", "uriBaseId": "not listed"}`: "dir/a.go",
	} {
		f := readResult(t, `"ruleId": "r", "locations": [{"logicalLocations": []}, {"physicalLocation": {"artifactLocation": `+artifact+`}}]`)
		assert.Equal(t, want, f.Path, artifact)
	}
}

func TestSARIFResultsThatAreNoFinding(t *testing.T) {
	for result, want := range map[string]int{
		`"kind": "pass"`:                                                   0,
		`"kind": "notApplicable"`:                                          0,
		`"kind": "fail"`:                                                   1,
		`"baselineState": "absent"`:                                        0,
		`"baselineState": "unchanged"`:                                     1,
		`"suppressions": [{"kind": "inSource"}]`:                           0,
		`"suppressions": [{"status": "accepted"}]`:                         0,
		`"suppressions": []`:                                               1,
		`"suppressions": [{"status": "underReview"}]`:                      1,
		`"suppressions": [{"status": "accepted"}, {"status": "rejected"}]`: 1,
	} {
		assert.Len(t, read(t, sarifWith(`"ruleId": "r", `+result)).Findings, want, result)
	}
}

func TestSARIFFailures(t *testing.T) {
	for run, want := range map[string]string{
		`{}`: `no "results"`,
		`{"results": [], "invocations": [{"exitSignalName": "SIGKILL"}]}`: "SIGKILL",
		`{"results": [], "invocations": [{"exitCode": 137}]}`:             "status 137",
		`{"results": null}`: `no "results"`,
		`{"results": [], "invocations": [{"executionSuccessful": false}, {"executionSuccessful": true}]}`: `"executionSuccessful" is false`,
		`{"results": [], "externalPropertyFileReferences": {"results": [{}]}}`:                            "in other files",
		`{"results": [], "invocations": [{"toolExecutionNotifications": [{"level": "error", "message": {"text": "Bad token"},
			"locations": [{"physicalLocation": {"artifactLocation": {"uri": "a.js"}, "region": {"startLine": 2}}}]}]}]}`: "a.js:2: Bad token",
	} {
		assert.Contains(t, read(t, `{"runs": [{"results": []}, `+run+`]}`).Incomplete, want, run)
	}
	clean := `{"runs": [{"results": [], "invocations": [{"executionSuccessful": true, "toolExecutionNotifications": [{"level": "warning"}]}]}]}`
	assert.Empty(t, read(t, clean).Incomplete)
}

func TestSARIFWithSeveralRuns(t *testing.T) {
	const log = `{"version": "2.1.0", "runs": [
		{"tool": {"driver": {"name": "ruff", "rules": [{"id": "F401"}]}}, "results": [{"ruleIndex": 0}]},
		{"tool": {"driver": {"name": "eslint", "rules": [{"id": "eqeqeq"}]}}, "results": [{"ruleIndex": 0}]}]}`

	review, err := report.ReadReview([]byte(log))
	require.NoError(t, err)
	require.Len(t, review.Runs, 2)
	assert.Equal(t, "eslint", review.Runs[1].Producer)

	assert.Equal(t, finding.Run{Producer: "eslint+ruff", Deterministic: true, Findings: []finding.Finding{
		{RuleID: "F401", Title: "F401", Severity: finding.Medium},
		{RuleID: "eqeqeq", Title: "eqeqeq", Severity: finding.Medium},
	}}, read(t, log))
}

func TestLinterOutputAroundSARIF(t *testing.T) {
	text := "> shop@1.0.0 lint\n" + fixture(t, "lint.sarif") + "2 issues:\n* unused: 1\n"
	assert.Equal(t, fixtures["lint.sarif"], read(t, text))
}

func TestSARIFAsToolsWriteIt(t *testing.T) {
	run := read(t, `{"version": "2.1.0", "runs": [{
		"tool": {"driver": {"name": "scan", "semanticVersion": "1.2.3", "rules": [{"id": "a"}, {"id": "b"}]}},
		"invocations": [{"executionSuccessful": true, "ruleConfigurationOverrides": [
			{"descriptor": {"index": 0}, "configuration": {"level": "error"}}, {"descriptor": {"id": "b"}, "configuration": {"level": "note"}}]}],
		"results": [
			{"ruleId": "a", "locations": [{"physicalLocation": {"artifactLocation": {"uri": "a.tf"}, "region": {"startLine": -1}}}]},
			{"ruleId": "b", "locations": [{"physicalLocation": {"artifactLocation": {"uri": "a.tf"}, "region": {"startLine": 2, "snippet": {"text": "x = 1"}}}}]}]}]}`)
	assert.Equal(t, finding.Run{Producer: "scan", Version: "1.2.3", Deterministic: true, Findings: []finding.Finding{
		{Location: finding.Location{Path: "a.tf"}, RuleID: "a", Title: "a", Severity: finding.High},
		{Location: finding.Location{Path: "a.tf", Line: 2}, RuleID: "b", Title: "b", Severity: finding.Low, Snippet: "x = 1"},
	}}, run)

	_, err := report.ReadRun([]byte(`{"version": "1.0.0", "runs": [{"results": [{"message": "As Roslyn writes it"}]}]}`))
	assert.ErrorContains(t, err, "version=2.1")
}

func TestScannersGradeAndRuleTextAreKept(t *testing.T) {
	run, err := report.ReadRun([]byte(`{"runs": [{"tool": {"driver": {"rules": [{"id": "CVE-1",
		"shortDescription": {"text": "zlib: overflow"}, "fullDescription": {"text": "In inflate."}, "help": {"text": "Upgrade."},
		"helpUri": "https://example.com/CVE-1", "properties": {"security-severity": "7.5", "tags": ["vulnerability"]}}]}},
		"results": [{"ruleId": "CVE-1", "message": {"text": "Package: zlib\nInstalled Version: 1.2"}},
			{"ruleId": "CVE-1", "message": {"text": "m"}, "properties": {"security-severity": "9.1"}}]}]}`))
	require.NoError(t, err)
	assert.Equal(t, "Package: zlib (zlib: overflow)", wording.Headline(run.Findings[0]))

	var result policy.Result
	for _, f := range run.Findings {
		entry := evolution.Entry{Finding: f}
		entry.Record.Rule = f.RuleID
		result.Rulings = append(result.Rulings, policy.Ruling{Entry: entry, State: policy.Active})
	}
	var out bytes.Buffer
	require.NoError(t, report.WriteCheck(&out, report.GitHubSARIF, result))
	back, err := report.ReadRun(out.Bytes())
	require.NoError(t, err)
	assert.Equal(t, &finding.RuleInfo{
		Summary: "zlib: overflow", Description: "In inflate.", Help: "Upgrade.", HelpURI: "https://example.com/CVE-1",
		Tags: []string{"security", "vulnerability"}, SecurityScore: 9.1,
	}, back.Findings[0].RuleInfo)
}
