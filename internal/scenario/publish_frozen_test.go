package scenario_test

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

// An oldPull is a pull request with comments from an earlier release.
type oldPull struct {
	provider.Forge
	comments thread.Discussion
}

func (p oldPull) Discussion(context.Context) (thread.Discussion, error) { return p.comments, nil }

// The fixture is what version 1 wrote for shopInjection, shopDivision and shopShell.
// It must never be regenerated. Its commit is gone here, and every path, symbol and
// line has changed, so only the evidence in its markers can tell the findings.
func TestMarkersOfVersion1StillMatch(t *testing.T) {
	data, err := os.ReadFile("testdata/comments-v1.json")
	require.NoError(t, err)
	var frozen thread.Discussion
	require.NoError(t, json.Unmarshal(data, &frozen))

	forge := providertest.NewForge(nil)
	forge.Push(map[string]string{"store.py": "import sys\n" + strings.NewReplacer("find_order", "load_order", "export_report", "archive").Replace(shopSource)})
	run := modelRun(
		shopFinding(6, "security", finding.Blocker, "Query is built by concatenating `order_id`", "Bind it as a parameter."),
		shopFinding(7, "perf", finding.Low, "Every column is fetched", "Callers need only the status."),
		shopFinding(16, "", finding.High, "Unquoted `name` is passed to a shell", "Avoid `os.system`."),
	)
	for i := range run.Findings {
		run.Findings[i].Path = "store.py"
	}

	for reason, comments := range map[string]thread.Discussion{"from the summary": frozen, "from the threads alone": {Threads: frozen.Threads}} {
		published, err := samefind.Tracker{}.Publish(t.Context(), oldPull{forge, comments}, finding.Review{Runs: []finding.Run{run}}, samefind.PublishOptions{DryRun: true})
		require.NoError(t, err, reason)
		got := map[string]evolution.Status{}
		for _, entry := range published.Result.Entries {
			got[entry.Record.String()] = entry.Status
		}
		assert.Equal(t, map[string]evolution.Status{
			"store.py:6": evolution.Persisting, "store.py:7": evolution.New, "store.py:12": evolution.Unresolved, "store.py:16": evolution.Persisting,
		}, got, reason)
		assert.ElementsMatch(t, []thread.Action{thread.Edit, thread.Edit, thread.Open}, threadActions(published), reason)
	}
}
