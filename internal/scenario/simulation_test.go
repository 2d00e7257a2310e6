package scenario_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/provider/providertest"
)

var (
	simulatedPullRequests = flag.Uint64("pull-requests", 40, "how many pull requests TestSimulation runs")
	firstSeed             = flag.Uint64("first-seed", 0, "the seed of the first of them")
)

// TestSimulation follows seeded pull requests of ten pushes, reviewed by an
// erratic model. With -v it prints what it counted.
func TestSimulation(t *testing.T) {
	counts := map[string]int{}
	for seed := range *simulatedPullRequests {
		simulate(t, *firstSeed+seed, counts)
	}
	t.Log(counts)
	for _, state := range []string{"persisting", "unresolved unknown", "resolved fixed", "resolved unknown", "reopened", "came back unreported", "held at its grade"} {
		assert.Positive(t, counts[state], "no finding was ever %s", state)
	}
}

func simulate(t *testing.T, seed uint64, counts map[string]int) {
	const pushes = 10
	var (
		project = newSimProject(seed)
		source  = providertest.Source{}
		history evolution.History
		// By ID: the line with the bug of its last report, and whether it ever closed the gate.
		bugs, blocked = map[string]*simLine{}, map[string]bool{}
	)
	for push := range pushes {
		head := fmt.Sprint("push", push)
		// One push in five is a force-push, after which the old commits are gone.
		maps.DeleteFunc(source, func(string, providertest.Files) bool { return (seed+uint64(push))%5 == 0 })
		files, findings, truth := project.review()
		source[head] = files

		review := finding.Review{Runs: []finding.Run{runOn(head, findings...)}}
		result, err := samefind.Tracker{Source: source}.Track(t.Context(), history, review, samefind.Scope{})
		require.NoError(t, err)

		unaccounted := map[string]bool{}
		for _, earlier := range history.Open() {
			unaccounted[earlier.ID] = true
		}
		for _, e := range result.Entries {
			counts[strings.TrimSpace(fmt.Sprint(e.Status, " ", e.Outcome))]++
			switch was := bugs[e.ID]; {
			case e.Status.Reported():
				bugs[e.ID] = survivorOf(e, findings, truth)
				if e.Status != evolution.New && bugs[e.ID] != was {
					counts["matched to another bug"]++
				}
				blocked[e.ID] = blocked[e.ID] && e.Status != evolution.New && bugs[e.ID] == was
				if strings.Contains(e.Reason, "but stays") {
					counts["held at its grade"]++
				}
			case !unaccounted[e.ID]:
				counts["came back unreported"]++
			case e.Outcome == evolution.Fixed && was.bug != nil:
				counts["called fixed with its bug still there"]++
				assert.False(t, e.Serious, "seed %d, %s: %s at %v is called fixed", seed, head, e.Title, e.Finding.Location)
			}
			delete(unaccounted, e.ID)
			for _, id := range e.Merged {
				if unaccounted[id] {
					counts[fmt.Sprint("merged, one bug=", bugs[id] == bugs[e.ID])]++
				}
				delete(unaccounted, id)
			}
		}
		assert.Empty(t, unaccounted, "seed %d, %s: open findings were dropped", seed, head)

		gated := map[*simLine]bool{}
		for _, f := range result.History.Open() {
			if gating.Severity(f.Record.Severity) >= finding.High {
				gated[bugs[f.ID]], blocked[f.ID] = true, true
			}
		}
		for _, f := range result.History.Findings {
			bug := bugs[f.ID].bug
			if bug != nil && bug.severity >= finding.High && blocked[f.ID] {
				assert.True(t, gated[bugs[f.ID]], "seed %d, %s: %s at %v left the gate with its bug still there: %s, %s", seed, head, f.Title, f.Record.Location, f.Status, f.Record.Severity)
			}
			if push == pushes-1 && f.Serious && bug == nil {
				counts[fmt.Sprint("serious and mended by the end, open=", f.Open())]++
			}
		}

		stored, err := json.Marshal(result.History)
		require.NoError(t, err)
		history, err = evolution.ParseHistory(stored)
		require.NoError(t, err)
		assert.LessOrEqual(t, len(history.Findings), len(history.Open())+limit.HistoryResolved)
		assert.Less(t, len(stored), 2048*(len(history.Findings)+2), "under 2 KiB for each finding")
		counts["largest history in bytes"] = max(counts["largest history in bytes"], len(stored))
		project.push()
	}
}

// survivorOf returns the line with the bug of the report that stands for an entry.
func survivorOf(e evolution.Entry, findings []finding.Finding, truth []*simLine) (report *simLine) {
	for _, at := range e.Current {
		if findings[at].Location == e.Finding.Location && findings[at].Title == e.Finding.Title {
			report = truth[at]
		}
	}
	return report
}
