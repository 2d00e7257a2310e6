package report_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
)

func readBeside(t *testing.T, members string) (finding.Finding, []string) {
	t.Helper()
	run := read(t, `{"findings": [{"title": "t", `+members+`}, {"title": "other"}]}`)
	require.Len(t, run.Findings, 2, members)
	require.Empty(t, run.Incomplete, members)
	return run.Findings[0], run.Unread
}

func TestShapesOfAPlace(t *testing.T) {
	for members, want := range map[string]string{
		`"path": "a.py", "line": "12-14"`:                                                            "a.py:12-14",
		`"path": "a.py", "line": "L12"`:                                                              "a.py:12",
		`"path": "a.py", "line": "L12–L14"`:                                                          "a.py:12-14",
		`"path": "a.py", "line": "12, 40"`:                                                           "a.py:12",
		`"path": "a.py", "line": [12, 14]`:                                                           "a.py:12-14",
		`"path": "a.py", "lines": [12, 40, 90]`:                                                      "a.py:12",
		`"path": "a.py", "lines": "lines 12 to 14"`:                                                  "a.py:12-14",
		`"path": "a.py", "lines": {"start": 12, "end": 14}`:                                          "a.py:12-14",
		`"path": "a.py", "lines": "eval(x)", "line": 12`:                                             "a.py:12",
		`"path": "a.py", "position": 3, "line": 12`:                                                  "a.py:12",
		`"path": "a.py:12-14,20-22"`:                                                                 "a.py:12-14",
		`"path": "a.py#L12-L14"`:                                                                     "a.py:12-14",
		`"path": "my notes/page 2"`:                                                                  "my notes/page 2",
		`"file": "a.py", "lineNumber": 12`:                                                           "a.py:12",
		`"file": "a.py", "location": "line 12"`:                                                      "a.py:12",
		`"location": "a.py:12"`:                                                                      "a.py:12",
		`"location": "a.py (line 12)"`:                                                               "a.py:12",
		`"location": {"file": "a.py", "line": 12}`:                                                   "a.py:12",
		`"locations": [{"path": "a.py", "line": 12}, "b.py:40"]`:                                     "a.py:12",
		`"path": "a.py", "range": {"start": {"line": 12}, "end": {"line": 14}}`:                      "a.py:12-14",
		`"code_location": {"absolute_file_path": "/r/a.py", "line_range": {"start": 12, "end": 14}}`: "/r/a.py:12-14",
	} {
		f, unread := readBeside(t, members)
		assert.Equal(t, want, f.String(), members)
		assert.Empty(t, unread, members)
	}
}

func TestShapesOfASeverity(t *testing.T) {
	for members, want := range map[string]finding.Severity{
		`"priority": 0`:                     finding.Blocker,
		`"priority": "P2"`:                  finding.Medium,
		`"level": "warning"`:                finding.Medium,
		`"severity": "🔴 High (under load)"`: finding.High,
		`"severity": "low to medium"`:       finding.Medium,
		`"priority": 3, "severity": "high"`: finding.High,
		`"severity": "unknown"`:             finding.Unknown,
	} {
		f, unread := readBeside(t, members)
		assert.Equal(t, want, f.Severity, members)
		assert.Empty(t, unread, members)
	}
	assert.Equal(t, finding.High, read(t, `{"findings": [{"title": "[P1] Avoid eval"}]}`).Findings[0].Severity)
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	for members, want := range map[string]string{
		`"line": "N/A"`:                   "column 54 (findings[0].line): this is no line",
		`"line": -1`:                      "(findings[0].line)",
		`"line": 1.5`:                     "(findings[0].line)",
		`"line": 99999999999`:             "(findings[0].line)",
		`"line": true`:                    "(findings[0].line)",
		`"location": "the login handler"`: "(findings[0].location): this is no place",
		`"location": {"offset": 7}`:       "(findings[0].location): this is no place",
		`"affectedLines": "3"`:            "(findings[0].affectedLines): this key is not read",
		`"side": "up"`:                    `unknown side "up"`,
		`"severity": {"score": 7}`:        "(findings[0].severity): this is no severity",
		`"priority": 9`:                   "(findings[0].priority): this is no severity",
	} {
		f, unread := readBeside(t, `"path": "a.py", `+members)
		assert.Equal(t, finding.Finding{Title: "t", Location: finding.Location{Path: "a.py"}}, f, members)
		assert.Contains(t, strings.Join(unread, "\n"), want, members)
	}
}

func TestExtraKeyIsNoError(t *testing.T) {
	_, unread := readBeside(t, `"context_id": "x", "suggestion": {"code": "x"}, "category": ["a"], "deadline": 3, "fingerprints": {}`)
	assert.Empty(t, unread)
	assert.Empty(t, read(t, `{"head": {"sha": "a"}, "producers": 2, "missingValidations": "none", "findings": []}`).Incomplete)
}

func TestCoveredLinesInAnotherShape(t *testing.T) {
	assert.Equal(t, []finding.Location{{Path: "a", Line: 3, EndLine: 9}}, read(t, `{"findings": [], "covered": [{"path": "a", "line": "3-9"}]}`).Covered)
}
