package main

import (
	"net/http"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Two reports of one problem that have no word in common, and a judge's answer on them.
const (
	byCause  = `{"findings": [{"path": "cart.py", "line": 2, "severity": "high", "title": "The discount is applied twice"}]}`
	byEffect = `{"findings": [{"path": "cart.py", "line": 2, "severity": "high", "title": "Totals with a coupon come out too low"}]}`
	theSame  = `{"verdicts": [{"pair": 1, "same": true}], "fixes": []}`
)

type judgedComparison struct {
	JudgeFailure string `json:"judge_failure"`
	Entries      []struct {
		Status     string
		Score      float64
		Candidates []struct{ Weights []struct{ Clue string } }
	}
}

func compareWordings(t *testing.T, flags ...string) invocation {
	return invoke(t, byEffect, append([]string{"compare", tempFile(t, "before.json", byCause), "-", "--format", "json"}, flags...)...)
}

func TestJudgeFromAProgramOrAVendor(t *testing.T) {
	judges := [][]string{{"--judge-vendor", "anthropic", "--judge-model", "m", "--judge-base-url", serveModel(t, says(theSame))}}
	if _, err := exec.LookPath("cat"); err == nil {
		judges = append(judges, []string{"--judge", "cat", "--judge-arg", tempFile(t, "answer", theSame)})
	}
	for _, flags := range judges {
		var got judgedComparison
		compareWordings(t, flags...).decode(t, exitDone, &got)
		require.Len(t, got.Entries, 1, flags)
		assert.Empty(t, got.JudgeFailure)

		repo := newRepo(t)
		repo.commit(map[string]string{"cart.py": "def total(cart):\n    return discount(discount(cart.sum))\n"})
		require.Equal(t, exitDone, invoke(t, byCause, "baseline", "-", "--repo", repo.dir).status)
		check := []string{"check", "-", "--repo", repo.dir}
		assert.Equal(t, exitGateClosed, invoke(t, byEffect, check...).status)
		assert.Equal(t, exitDone, invoke(t, byEffect, append(check, flags...)...).status)
		assert.Contains(t, invoke(t, byEffect, append([]string{"baseline", "-", "--accept", "--repo", repo.dir}, flags...)...).stdout, "1 in all")
	}
}

func TestFailedJudgeIsReportedAndChangesNothing(t *testing.T) {
	refuse := func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }
	for want, flags := range map[string][]string{
		"401":                {"--judge-vendor", "openai", "--judge-model", "m", "--judge-base-url", serveModel(t, refuse)},
		"set OPENAI_API_KEY": {"--judge-vendor", "openai", "--judge-model", "m"},
	} {
		var got judgedComparison
		compared := compareWordings(t, flags...)
		compared.decode(t, exitDone, &got)
		assert.Len(t, got.Entries, 2)
		assert.Contains(t, got.JudgeFailure, want)
		assert.Contains(t, compared.stderr, want)

		dir := t.TempDir()
		require.Equal(t, exitDone, invoke(t, byCause, "baseline", "-", "--repo", dir).status)
		for command, status := range map[string]int{"check": exitGateClosed, "baseline": exitDone} {
			var got judgedComparison
			invoke(t, byEffect, append([]string{command, "-", "--repo", dir, "--format", "json"}, flags...)...).decode(t, status, &got)
			assert.Contains(t, got.JudgeFailure, want, command)
		}
	}
}

func TestJudgeUsage(t *testing.T) {
	for _, flags := range [][]string{{"--judge", ""}, {"--judge-model", "m"}, {"--judge-arg", "x"}, {"--judge", "cat", "--judge-vendor", "openai"}} {
		got := compareWordings(t, flags...)
		assert.Equal(t, exitError, got.status, flags)
		assert.Contains(t, got.stderr, "name one judge")
	}
}

func TestAMistypedJudgeIsAnErrorThoughThereIsNoQuestion(t *testing.T) {
	got := invoke(t, `{"findings": []}`, "check", "-", "--repo", t.TempDir(), "--judge", "no-such-program")
	assert.Equal(t, exitError, got.status)
	assert.Contains(t, got.stderr, "no-such-program")
}

func TestExplain(t *testing.T) {
	var got judgedComparison
	compareWordings(t, "--explain").decode(t, exitDone, &got)
	for _, e := range got.Entries {
		require.Len(t, e.Candidates, 1)
		assert.Contains(t, e.Candidates[0].Weights, struct{ Clue string }{"a line nearby"})
	}
	assert.Regexp(t, `0\.\d\d, no match: cart.py:2 The discount is applied twice\n +\+\d\.\d\d a line nearby`, compareWordings(t, "--explain", "--format", "text").stdout)
}
