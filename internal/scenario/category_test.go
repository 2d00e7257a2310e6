package scenario_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/provider/providertest"
)

// job returns the files that a linter's job of a category saw.
func job(category, text string) linted {
	l := inFile("a.py", text)
	l.category = category
	return l
}

var (
	silentLoad = strings.Replace(loadFunc, " «", "", 1)
	editedLoad = strings.Replace(silentLoad, "eval(raw)", "exec(compile(source, name, mode))", 1)
)

func TestOnlyItsOwnCategoryClosesAFinding(t *testing.T) {
	for _, test := range []struct {
		reason      string
		first, then linted
		open        bool
	}{
		{"its own job", job("api", loadFunc), job("api", silentLoad), false},
		{"another job", job("api", loadFunc), job("web", silentLoad), true},
		{"another job, after an edit", job("api", loadFunc), job("web", editedLoad), true},
		{"a job with no category", job("api", loadFunc), job("", editedLoad), true},
		{"it has no category", job("", loadFunc), job("web", silentLoad), true},
		{"it has none, as from the first release, and was fixed", job("", loadFunc), job("web", mendedFunc), false},
	} {
		t.Run(test.reason, func(t *testing.T) {
			source := providertest.Source{}
			var history evolution.History
			for i, l := range []linted{test.first, test.then} {
				head := string(rune('1' + i))
				files, review := l.at(head)
				source[head] = files
				result, err := samefind.Tracker{Source: source}.Track(t.Context(), history, review, samefind.Scope{})
				require.NoError(t, err)
				history = result.History
			}
			assert.Equal(t, test.open, len(history.Open()) == 1, "in a history")

			update := newProject(t, test.first).update(test.then, samefind.BaselineOptions{Prune: true})
			assert.Equal(t, test.open, len(update.Baseline.Entries) == 1, "in a baseline")
		})
	}
}

func TestAnEntryIsStaleOnlyForItsOwnCategory(t *testing.T) {
	p := newProject(t, job("api", loadFunc))
	for category, passes := range map[string]bool{"api": false, "web": true, "": true} {
		files, review := job(category, silentLoad).at("head")
		p.source["head"] = files
		checked, err := samefind.Tracker{Source: p.source}.Check(t.Context(), review, samefind.CheckOptions{Gate: samefind.Gate{Baseline: p.accepted, FailOnStale: true}})
		require.NoError(t, err)
		assert.Equal(t, passes, checked.Passed, category)
	}
}

func TestAnEntryLearnsTheCategoriesThatReportIt(t *testing.T) {
	p := newProject(t, job("", loadFunc))
	assert.Equal(t, 1, p.update(job("linux", loadFunc), samefind.BaselineOptions{}).Refreshed)
	assert.Equal(t, 1, p.update(job("windows", loadFunc), samefind.BaselineOptions{}).Refreshed)
	assert.False(t, p.update(job("linux", loadFunc), samefind.BaselineOptions{}).Changed())

	disturbed := strings.Replace(silentLoad, "check(raw)", "log(path)", 1)
	assert.Zero(t, p.update(job("linux", disturbed), samefind.BaselineOptions{Prune: true}).Pruned, "the other job may still report it")
	assert.Equal(t, 1, p.update(job("linux", mendedFunc), samefind.BaselineOptions{}).Pruned)
}

func TestFrozenBaselineVersion2(t *testing.T) {
	frozen, err := os.ReadFile("testdata/baseline-v2.json")
	require.NoError(t, err)
	accepted, err := baseline.Parse(frozen)
	require.NoError(t, err)
	written, err := accepted.Encode()
	require.NoError(t, err)
	assert.Equal(t, strings.ReplaceAll(string(frozen), "\r", ""), string(written))

	p := &project{t: t, source: providertest.Source{}, accepted: &accepted}
	assert.Empty(t, p.active(job("api", loadFunc), "", samefind.Gate{Baseline: p.accepted}))
	assert.Zero(t, p.update(job("web", mendedFunc), samefind.BaselineOptions{}).Pruned)
	assert.Equal(t, 1, p.update(job("api", mendedFunc), samefind.BaselineOptions{}).Pruned)
}

func TestAJobClosesItsOwnThreadThoughItsLineIsUnchanged(t *testing.T) {
	pull := newPull(t)
	pull.publish(lintJob("api", shopInjection))
	pull.Push(map[string]string{"lint.toml": "strict = false\n"})
	assert.True(t, pull.publish(lintJob("api")).Gate.Passed)
}
