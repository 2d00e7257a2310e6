package scenario_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
)

var simulatedPullRequests = flag.Uint64("pull-requests", 40, "how many pull requests TestSimulation runs")

// TestSimulation follows seeded pull requests of ten pushes, reviewed by an
// erratic model. With -v it prints what it counted.
func TestSimulation(t *testing.T) {
	counts := map[string]int{}
	for seed := range *simulatedPullRequests {
		simulate(t, seed, counts)
	}
	t.Log(counts)
	for _, state := range []string{"persisting", "unresolved unknown", "resolved fixed", "resolved unknown", "reopened"} {
		assert.Positive(t, counts[state], "no finding was ever %s", state)
	}
}

func simulate(t *testing.T, seed uint64, counts map[string]int) {
	var (
		project = newSimProject(seed)
		source  = providertest.Source{}
		history evolution.History
		last    = map[string]simReport{} // by ID
	)
	for push := range 10 {
		head := fmt.Sprint("push", push)
		// One push in five is a force-push, after which the old commits are gone.
		maps.DeleteFunc(source, func(string, providertest.Files) bool { return (seed+uint64(push))%5 == 0 })
		files, findings, truth := project.review()
		source[head] = files

		review := finding.Review{Runs: []finding.Run{runOn(head, findings...)}}
		result, err := samefind.Tracker{Source: source}.Track(t.Context(), history, review, samefind.Scope{})
		require.NoError(t, err)

		accounted := map[string]bool{}
		for _, e := range result.Entries {
			accounted[e.ID] = true
			was := last[e.ID]
			where := fmt.Sprintf("seed %d, %s, %v: %s", seed, head, e.Finding.Location, e.Reason)
			if e.Status.Reported() {
				last[e.ID] = survivorOf(e, findings, truth)
				counts[string(e.Status)]++
				if e.Status != evolution.New && last[e.ID].bug != was.bug {
					counts["matched to another bug"]++
				}
				continue
			}
			counts[string(e.Status)+" "+string(e.Outcome)]++
			if e.Serious && !e.Open() {
				assert.True(t, was.edited(), "a serious finding left with its code unchanged: %s", where)
			}
			if e.Outcome == evolution.Fixed {
				assert.True(t, was.touched(), "a false fixed: %s", where)
				if was.bug.bug != nil {
					counts[fmt.Sprint("fixed by the flagged line though the bug remains, serious=", e.Serious)]++
				}
			}
		}
		for _, earlier := range history.Open() {
			assert.True(t, accounted[earlier.ID], "seed %d, %s: an open finding was dropped", seed, head)
		}

		stored, err := json.Marshal(result.History)
		require.NoError(t, err)
		history, err = evolution.ParseHistory(stored)
		require.NoError(t, err)
		assert.LessOrEqual(t, len(history.Findings), len(history.Open())+evolution.MaxResolved)
		assert.Less(t, len(stored), 2048*(len(history.Findings)+2), "under 2 KiB for each finding, with its earlier reports")
		counts["largest history in bytes"] = max(counts["largest history in bytes"], len(stored))
		project.push()
	}
}

// survivorOf returns the truth about the report that stands for an entry.
func survivorOf(e evolution.Entry, findings []finding.Finding, truth []simReport) (report simReport) {
	for _, at := range e.Current {
		if findings[at].Location == e.Finding.Location && findings[at].Title == e.Finding.Title {
			report = truth[at]
		}
	}
	return report
}
