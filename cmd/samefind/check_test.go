package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
)

const pricingSource = `def total(order):
    price = order.price
    price -= eval(order.discount)
    return price
`

// evalRun returns a linter's run file with a high finding at each "path:line".
func evalRun(places ...string) string {
	findings := make([]string, len(places))
	for i, place := range places {
		findings[i] = fmt.Sprintf(`{"path": %q, "rule_id": "S307", "severity": "high", "title": "Use of eval"}`, place)
	}
	return `{"producer": "lint", "deterministic": true, "findings": [` + strings.Join(findings, ",") + `]}`
}

// failedRuns must never be taken for a review that found nothing.
var failedRuns = map[string]string{
	"an empty object":       `{}`,
	"an empty list":         `[]`,
	"an empty file":         ``,
	"null findings":         `{"findings": null}`,
	"cut-off JSON":          `{"findings": [{"title": "Use of`,
	"a refusal":             `I cannot review this code.`,
	"an incomplete run":     `{"producer": "lint", "deterministic": true, "incomplete": "timed out", "findings": []}`,
	"SARIF with no results": `{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "lint"}}}]}`,
	"SARIF with no runs":    `{"version": "2.1.0", "runs": []}`,
	"a failed invocation":   `{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "lint"}}, "invocations": [{"executionSuccessful": false}], "results": []}]}`,
}

type checkOutput struct {
	Passed   bool
	Findings []struct{ ID, State, Reason, Status string }
	Notices  []struct{ Path, Message string }
	Added    []struct{ Path, Reason string } `json:"added_ignores"`
}

func (c checkOutput) states() (states []string) {
	for _, f := range c.Findings {
		states = append(states, f.State)
	}
	return states
}

// checkIn runs check on a run file, and requires its exit status.
func checkIn(t *testing.T, dir string, status int, run string, args ...string) (out checkOutput) {
	t.Helper()
	invoke(t, run, append([]string{"check", "-", "--repo", dir, "--format", "json"}, args...)...).decode(t, status, &out)
	require.Equal(t, status == exitDone, out.Passed)
	return out
}

func contentOf(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return string(data)
}

func TestCheckGivesEachFindingAStateAndAReason(t *testing.T) {
	r := newRepo(t)
	r.write(map[string]string{"a.py": pricingSource})
	baselineIn(t, r.dir, evalRun("a.py:3"), "--reason", "formulas come from staff")
	r.write(map[string]string{
		samefind.PolicyPath: "version: 1\npaths:\n  allow: [tests]\n",
		"b.py":              "eval(one)  # samefind-ignore[S307]: a constant\neval(two)\n",
		"tests/c.py":        "eval(three)\n",
		"quiet.py":          "one()  # samefind-ignore: left over\n",
	})

	out := checkIn(t, r.dir, exitGateClosed, evalRun("a.py:3", "b.py:1", "b.py:2", "tests/c.py:1"))
	require.Equal(t, []string{"baselined", "ignored", "active", "allowed"}, out.states())
	for i, reason := range []string{"formulas come from staff", "a constant", "no baseline entry", "paths.allow has tests"} {
		assert.Contains(t, out.Findings[i].Reason, reason)
	}
	require.Len(t, out.Notices, 1)
	assert.Equal(t, "quiet.py", out.Notices[0].Path)
	checkIn(t, r.dir, exitDone, evalRun("a.py:3", "b.py:1"))
}

func TestCheckReadsWrappedModelOutput(t *testing.T) {
	const run = `{"findings": [{"title": "Use of eval", "severity": "high"}]}`
	for _, answer := range []string{"```json\n" + run + "\n```", "Here is my review.\n\n" + run + "\nReview complete: 1 finding", fmt.Sprintf("%q", run)} {
		assert.Equal(t, []string{"active"}, checkIn(t, t.TempDir(), exitGateClosed, answer).states(), answer)
	}
}

func TestAChangeCannotAlterItsOwnGate(t *testing.T) {
	r := newRepo(t)
	r.commit(map[string]string{"a.py": pricingSource, "old.py": "eval(old)  # samefind-ignore: reviewed\n"})
	baselineIn(t, r.dir, evalRun("a.py:3"))
	r.commit(nil)
	r.git("switch", "--quiet", "--create", "change")
	r.write(map[string]string{
		"b.py":              "eval(one)\neval(two)  # samefind-ignore: trust me\n",
		"later.py":          "call()  # samefind-ignore: in advance\n",
		samefind.PolicyPath: "thresholds: {high: null}\n",
	})
	run := evalRun("a.py:3", "b.py:1", "b.py:2", "old.py:1")
	baselineIn(t, r.dir, run, "--accept")
	r.commit(nil)

	assert.Empty(t, checkIn(t, r.dir, exitDone, run).Added)
	out := checkIn(t, r.dir, exitGateClosed, run, "--base", "main")
	assert.Equal(t, []string{"baselined", "active", "ignored", "ignored"}, out.states())
	assert.Equal(t, []struct{ Path, Reason string }{{"b.py", "trust me"}, {"later.py", "in advance"}}, out.Added)
}

func TestCheckRefusesAGateThatItCannotRead(t *testing.T) {
	tests := []struct {
		reason, want string
		files        map[string]string
		args         []string
	}{
		{reason: "an unknown base", args: []string{"--base", "origin/main"}, want: "origin/main"},
		{reason: "a base that was not fetched", args: []string{"--base", strings.Repeat("a", 40)}, want: "--base"},
		{reason: "a base left empty by an unset variable", args: []string{"--base", ""}, want: "--base"},
		{reason: "a faulty policy", files: map[string]string{samefind.PolicyPath: "total: 1\ntresholds: {}\n"}, want: "policy.yml:2:1: unknown key"},
		{reason: "a faulty policy at the base", files: map[string]string{samefind.PolicyPath: "total: x\n"}, args: []string{"--base", "main"}, want: ":.samefind/policy.yml:1:8"},
		{reason: "a policy under another name", files: map[string]string{".samefind/policy.yaml": "total: 0\n"}, want: "rename it"},
		{reason: "a damaged baseline", files: map[string]string{samefind.BaselinePath: "{"}, want: "baseline.json: damaged"},
		{reason: "a damaged history", args: []string{"--history", tempFile(t, "history.json", "{")}, want: "history.json: damaged"},
	}
	for _, test := range tests {
		r := newRepo(t)
		r.commit(test.files)
		got := invoke(t, evalRun(), append([]string{"check", "-", "--repo", r.dir}, test.args...)...)
		assert.Equal(t, exitError, got.status, test.reason)
		assert.Contains(t, got.stderr, test.want, test.reason)
		assert.Empty(t, got.stdout, test.reason)
	}
}

func TestFailedRunPassesNothingAndWritesNothing(t *testing.T) {
	r := newRepo(t)
	r.write(map[string]string{"a.py": pricingSource})
	history, output := filepath.Join(t.TempDir(), "history.json"), filepath.Join(t.TempDir(), "out")
	checkIn(t, r.dir, exitGateClosed, evalRun("a.py:3"), "--history", history)
	before := contentOf(t, history)

	for reason, run := range failedRuns {
		for _, args := range [][]string{{"sarif"}, {"github-sarif", "--output", output}, {"codequality", "--output", output}} {
			got := invoke(t, run, append([]string{"check", "-", "--repo", r.dir, "--history", history, "--format"}, args...)...)
			assert.Equal(t, exitError, got.status, reason)
			assert.Contains(t, got.stderr, "standard input", reason)
			assert.Empty(t, got.stdout, reason)
		}
		assert.NoFileExists(t, output, reason)
		assert.Equal(t, before, contentOf(t, history), reason)
	}
}

func TestCheckWritesEachFormat(t *testing.T) {
	output := filepath.Join(t.TempDir(), "reports", "out")
	for format, want := range map[string]string{
		"text": "Use of eval", "json": `"passed":false`, "sarif": "samefind/v1", "github-sarif": `"ruleId":"S307"`,
		"codequality": `"check_name":"S307"`, "markdown": "Use of eval",
	} {
		got := invoke(t, evalRun("a.py:3"), "check", "-", "--repo", t.TempDir(), "--format", format, "--output", output)
		assert.Equal(t, exitGateClosed, got.status, got.stderr)
		assert.Empty(t, got.stdout, format)
		assert.Contains(t, got.stderr, "Use of eval", "the log says why the job failed")
		assert.Contains(t, contentOf(t, output), want, format)
	}
}

func TestHistoryKeepsASkippedFindingInTheGate(t *testing.T) {
	const reported = `{"findings": [{"path": "a.py", "line": 3, "severity": "high", "title": "The discount is passed to eval"}]}`
	const skipped = `{"findings": []}`
	waysOut := map[string]func(r testRepo){
		"a fix": func(r testRepo) {
			r.commit(map[string]string{"a.py": strings.Replace(pricingSource, "-= eval(order.discount)", "*= RATES[order.code]", 1)})
		},
		"a marker": func(r testRepo) {
			r.commit(map[string]string{"a.py": strings.Replace(pricingSource, "    price -=", "    # samefind-ignore: validated on entry\n    price -=", 1)})
		},
		"the baseline": func(r testRepo) {
			baselineIn(t, r.dir, reported)
			r.git("branch", "--force", "base", r.commit(nil))
		},
		"leaving the change": func(r testRepo) { r.git("branch", "--force", "base") },
	}
	for way, take := range waysOut {
		r := newRepo(t)
		r.git("branch", "base", r.commit(nil))
		r.commit(map[string]string{"a.py": pricingSource})
		args := []string{"--base", "base", "--history", filepath.Join(t.TempDir(), "cache", "history.json")}
		first := checkIn(t, r.dir, exitGateClosed, reported, args...)

		r.commit(map[string]string{"b.py": "unrelated()\n"})
		second := checkIn(t, r.dir, exitGateClosed, skipped, args...)
		require.Len(t, second.Findings, 1, way)
		assert.Equal(t, first.Findings[0].ID, second.Findings[0].ID)
		assert.Equal(t, "unresolved", second.Findings[0].Status)

		take(r)
		checkIn(t, r.dir, exitDone, skipped, args...)
	}
}

func TestAScriptGetsItsOwnFieldsBack(t *testing.T) {
	r := newRepo(t)
	r.commit(map[string]string{"a.py": pricingSource})
	history := filepath.Join(t.TempDir(), "history.json")
	check := func(findings string) invocation {
		return invoke(t, `{"findings": [`+findings+`]}`, "check", "-", "--repo", r.dir, "--history", history, "--format", "json")
	}
	check(`{"path": "a.py:3", "title": "Use of eval", "extra": {"confidence": 0.9,
		"tags": ["input"]}}`)
	skipped := check("").stdout
	assert.Contains(t, skipped, `"extra":{"confidence":0.9,"tags":["input"]}`)
	assert.Contains(t, skipped, `"still_open":"not reported again, but it is serious`)
	assert.Contains(t, invoke(t, `{"issues": [{"title": "Use of eval"}]}`, "check", "-", "--repo", r.dir).stderr, "samefind schema")

	got := check(`{"path": "a.py:3", "title": "Use of eval", "extra": "` + strings.Repeat("a", 5000) + `"}`)
	assert.Equal(t, exitGateClosed, got.status)
	assert.Contains(t, got.stderr, "at most 4 KiB")
}
