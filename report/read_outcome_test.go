package report_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/report"
)

func TestSignsOfFailure(t *testing.T) {
	for members, want := range map[string]string{
		`"incomplete": "timed out"`:                           "timed out",
		`"Incomplete": true`:                                  "no reason given",
		`"refusal": "I cannot help"`:                          "I cannot help",
		`"error": {"code": 429}`:                              "reported an error",
		`"errors": ["timed out"]`:                             "reported an error",
		`"complete": false`:                                   `"complete" is not true`,
		`"status": "error", "message": "timeout"`:             `"status" is "error"`,
		`"status": "échec", "complete": true`:                 "no sign of success",
		`"success": false`:                                    `"success" is "false"`,
		`"finish_reason": "length"`:                           "no sign of success",
		`"result": "error"`:                                   "no sign of success",
		`"exitCode": 137`:                                     "no sign of success",
		`"result": "Two small things.", "exit_code": 0`:       "",
		`"truncated": true`:                                   `"truncated" is true`,
		`"incomplete": false, "error": "", "errors": [ ]`:     "",
		`"status": "Completed", "ok": true, "skipped": ["a"]`: "",
	} {
		for _, list := range []string{`"findings": []`, `"findings": [{"title": "t"}]`, `"diagnostics": []`, `"runs": [{"results": []}]`} {
			got := read(t, "{"+members+", "+list+"}").Incomplete
			assert.Contains(t, got, want, members+list)
			assert.Equal(t, want == "", got == "", members+list)
		}
	}
}

func TestConclusionThatNoFindingAccountsFor(t *testing.T) {
	for _, members := range []string{
		`"content": "Looks risky to me"`,
		`"verdict": "needs-attention"`,
		`"verdict": "reject"`,
		`"exit_code": 1`,
		`"mergeStatus": "block"`,
		`"status": "changes_requested"`,
		`"overall_correctness": "patch is incorrect"`,
		`"confidence": 1, "missingValidations": ["I could not read the diff"]`,
	} {
		assert.NotEmpty(t, read(t, `{"findings": [], `+members+`}`).Incomplete, members)
		assert.Empty(t, read(t, `{"findings": [{"title": "t"}], `+members+`}`).Incomplete, members)
	}
	assert.Empty(t, read(t, `{"findings": [], "verdict": "needs-attention", "mergeStatus": "caution", "missingValidations": ["tests"]}`).Incomplete)
}

func TestTextAroundADocument(t *testing.T) {
	const (
		model, stated  = `{"findings": []}`, `{"findings": [], "complete": true}`
		linter, proven = `{"runs": [{"results": []}]}`, `{"runs": [{"results": [], "invocations": [{"executionSuccessful": true}]}]}`
		crash          = "\nTraceback (most recent call last):\nMemoryError\n"
	)
	for _, test := range []struct {
		reason, text string
		complete     bool
	}{
		{"a lone fence", "```json\n" + model + "\n```\n", true},
		{"a fence that never closes", "```json\n" + model, false},
		{"a refusal before", "I could not access the diff.\n```json\n" + model + "\n```", false},
		{"a crash after", model + crash, false},
		{"the field", "Here it is.\n" + stated + "\nAnything else?", true},
		{"the closing line", "Here it is.\n" + model + "\nReview complete: 0 findings\n", true},
		{"a closing line that counts more", model + "\nReview complete: 2 findings\n", false},
		{"a model's count", model + "\n3 issues", false},
		{"a linter's count", "> shop@1.0.0 lint\n" + linter + "\n0 issues.\n", true},
		{"a linter's crash", linter + crash, false},
		{"a linter's warning", "warning: no files were linted\n" + linter, false},
		{"a linter that says that it succeeded", "Scanning...\n" + proven, true},
	} {
		assert.Equal(t, test.complete, read(t, test.text).Incomplete == "", test.reason)
	}
}

func TestIgnoreToolFailure(t *testing.T) {
	for run, complete := range map[string]bool{
		`{"results": [], "invocations": [{"executionSuccessful": false}]}`: true,
		`{"invocations": [{"executionSuccessful": false}]}`:                false,
	} {
		got, err := report.Reader{IgnoreToolFailure: true}.Run([]byte(`{"runs": [` + run + `]}`))
		require.NoError(t, err)
		assert.Equal(t, complete, got.Incomplete == "", run)
	}
	got, err := report.Reader{IgnoreToolFailure: true}.Run([]byte("I cannot.\n" + `{"findings": []}`))
	require.NoError(t, err)
	assert.NotEmpty(t, got.Incomplete, "a model is no tool")
}
