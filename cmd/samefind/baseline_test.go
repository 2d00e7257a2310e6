package main

import (
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
)

// baselineIn runs baseline on a run file, and returns what it printed.
func baselineIn(t *testing.T, dir, run string, args ...string) string {
	t.Helper()
	got := invoke(t, run, append([]string{"baseline", "-", "--repo", dir}, args...)...)
	require.Equal(t, exitDone, got.status, got.stderr)
	return got.stdout
}

func TestBaselineCreatesThenPrunesAndAcceptsOnlyWhenAsked(t *testing.T) {
	r := newRepo(t)
	r.write(map[string]string{"a.py": pricingSource, "b.py": "eval(rule)\n"})
	assert.Contains(t, baselineIn(t, r.dir, evalRun("a.py:3", "b.py:1")), "created: 2 accepted, 0 pruned, 2 in all")

	r.write(map[string]string{"a.py": "import os\n" + pricingSource + "eval(request.body)\n", "b.py": ""})
	run := evalRun("a.py:4", "a.py:6")
	assert.Contains(t, baselineIn(t, r.dir, run), "updated: 0 accepted, 1 pruned, 1 in all\n1 more to accept")
	assert.NotContains(t, contentOf(t, r.dir, samefind.BaselinePath), "b.py")
	assert.Equal(t, []string{"baselined", "active"}, checkIn(t, r.dir, exitGateClosed, run).states())

	assert.Contains(t, baselineIn(t, r.dir, run, "--accept", "--expires", "2001-02-03"), "updated: 1 accepted")
	assert.Equal(t, "its baseline entry expired on 2001-02-03", checkIn(t, r.dir, exitGateClosed, run).Findings[1].Reason)
	baselineIn(t, r.dir, run, "--accept", "--expires", "9999-01-01")
	checkIn(t, r.dir, exitDone, run)
	assert.Contains(t, baselineIn(t, r.dir, run, "--accept"), "unchanged")
	assert.JSONEq(t, `{"baseline": "unchanged", "accepted": 0, "pruned": 0, "pending": 0, "refreshed": 0, "stale": 0, "total": 2}`, baselineIn(t, r.dir, run, "--format", "json"))
}

func TestEmptiedBaselineStillAcceptsNothingUnasked(t *testing.T) {
	dir := t.TempDir()
	baselineIn(t, dir, evalRun())
	assert.Contains(t, baselineIn(t, dir, evalRun("a.py:3")), "unchanged: 0 accepted")
}

func TestFailedRunChangesNoBaseline(t *testing.T) {
	r, fresh := newRepo(t), t.TempDir()
	r.write(map[string]string{"a.py": pricingSource})
	baselineIn(t, r.dir, evalRun("a.py:3"))
	before := contentOf(t, r.dir, samefind.BaselinePath)
	for reason, run := range failedRuns {
		for _, dir := range []string{r.dir, fresh} {
			got := invoke(t, run, "baseline", "-", "--repo", dir, "--accept")
			assert.Equal(t, exitError, got.status, reason)
			assert.Contains(t, got.stderr, "standard input", reason)
		}
		assert.Equal(t, before, contentOf(t, r.dir, samefind.BaselinePath), reason)
		assert.NoDirExists(t, filepath.Join(fresh, ".samefind"), reason)
	}
}

func TestBaselineThatCannotBeReadIsLeftAsItIs(t *testing.T) {
	for _, file := range []string{" ", `{"version": 1, "entries": [`, `{"version": 3, "entries": []}`} {
		r := newRepo(t)
		r.write(map[string]string{samefind.BaselinePath: file})
		got := invoke(t, evalRun("a.py:3"), "baseline", "-", "--repo", r.dir, "--accept")
		assert.Equal(t, exitError, got.status, file)
		assert.Contains(t, got.stderr, samefind.BaselinePath, file)
		assert.Equal(t, file, contentOf(t, r.dir, samefind.BaselinePath))
	}
}

func TestBranchesMergeTheirBaselines(t *testing.T) {
	r := newRepo(t)
	r.write(map[string]string{"a.py": "eval(a)\n", "b.py": "eval(b)\n"})
	baselineIn(t, r.dir, evalRun("a.py:1", "b.py:1"))
	r.git("branch", "other", r.commit(nil))

	r.write(map[string]string{"a.py": "", "c.py": "def c():\n    return eval(template)\n"})
	baselineIn(t, r.dir, evalRun("b.py:1", "c.py:2"), "--accept")
	r.commit(nil)
	r.git("switch", "--quiet", "other")
	r.write(map[string]string{"b.py": "", "d.py": "def d(request):\n    eval(request.body)\n"})
	baselineIn(t, r.dir, evalRun("a.py:1", "d.py:2"), "--accept")
	r.commit(nil)

	r.git("merge", "--no-edit", "main")
	assert.Contains(t, baselineIn(t, r.dir, evalRun("c.py:2", "d.py:2")), "unchanged: 0 accepted, 0 pruned, 2 in all")
}

func TestProducersThatUpdateAtOnceLoseNothing(t *testing.T) {
	const producers = 4
	dir := t.TempDir()
	var group sync.WaitGroup
	for i := range producers {
		run := fmt.Sprintf(`{"producer": "lint%d", "deterministic": true, "findings": [{"rule_id": "R%[1]d", "title": "t"}]}`, i)
		group.Go(func() { assert.Equal(t, exitDone, invoke(t, run, "baseline", "-", "--repo", dir, "--accept").status) })
	}
	group.Wait()
	assert.Equal(t, producers, strings.Count(contentOf(t, dir, samefind.BaselinePath), `"record"`))
}

func TestPartialRunsAndSingleRules(t *testing.T) {
	r := newRepo(t)
	r.write(map[string]string{"api/a.py": pricingSource, "web/b.py": "eval(rule)\n"})
	api, web := tempFile(t, "api.json", evalRun("api/a.py:3")), evalRun("web/b.py:1")
	assert.Contains(t, baselineIn(t, r.dir, web, "--rule", "E501"), "0 in all\n1 more to accept")
	assert.Contains(t, invoke(t, web, "baseline", "-", api, "--repo", r.dir, "--accept", "--rule", "s307").stdout, "2 accepted")
	assert.Equal(t, exitDone, invoke(t, web, "check", "-", api, "--repo", r.dir, "--fail-on-stale").status)

	checkIn(t, r.dir, exitDone, web)
	checkIn(t, r.dir, exitGateClosed, web, "--fail-on-stale")
	checkIn(t, r.dir, exitDone, web, "--fail-on-stale", "--covered", "web")
	assert.Contains(t, baselineIn(t, r.dir, web), "0 pruned, 2 in all\n1 not reported")
	assert.Contains(t, baselineIn(t, r.dir, web, "--prune", "--covered", "web"), "unchanged")

	base := r.commit(nil)
	checkIn(t, r.dir, exitGateClosed, web, "--fail-on-stale", "--base", base)
	assert.Contains(t, baselineIn(t, r.dir, web, "--prune", "--covered", "web,api/"), "1 pruned")
	checkIn(t, r.dir, exitDone, web, "--fail-on-stale", "--base", base)
}

func TestCheckAgainstTheBasesRun(t *testing.T) {
	r := newRepo(t)
	base := r.commit(map[string]string{"a.py": pricingSource})
	against := tempFile(t, "base.json", evalRun("a.py:3"))
	r.commit(map[string]string{"a.py": "", "b.py": pricingSource + "eval(request.body)\n"})
	got := checkIn(t, r.dir, exitGateClosed, evalRun("b.py:3", "b.py:5"), "--against", against, "--base", base)
	assert.Equal(t, []string{"baselined", "active"}, got.states())
	assert.Equal(t, exitError, invoke(t, evalRun(), "check", "-", "--repo", r.dir, "--against", against, "--output", against).status)
}
