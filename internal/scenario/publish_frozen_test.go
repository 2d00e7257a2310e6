package scenario_test

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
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

// A plainForge gives only what adapters gave before threads had places and people.
type plainForge struct{ provider.Forge }

func (f plainForge) Discussion(ctx context.Context) (thread.Discussion, error) {
	d, err := f.Forge.Discussion(ctx)
	plain := func(comments []thread.Comment) []thread.Comment {
		for i, c := range comments {
			comments[i] = thread.Comment{ID: c.ID, Ours: c.Ours, Body: c.Body}
		}
		return comments
	}
	for i, t := range d.Threads {
		d.Threads[i] = thread.Thread{ID: t.ID, Comments: plain(t.Comments), Resolved: t.Resolved, ResolvedByOther: t.ResolvedByOther}
	}
	return thread.Discussion{Threads: d.Threads, Comments: plain(d.Comments), Reviews: plain(d.Reviews)}, err
}

func TestAnAdapterThatKnowsNoPeopleStillWorks(t *testing.T) {
	providertest.TestForge(t, func(_ *testing.T, base, head providertest.Files) providertest.ForgeFixture {
		fake := providertest.NewForge(base)
		fake.Push(head)
		connect := func(string, func(context.Context, time.Duration) error) provider.Forge { return plainForge{fake} }
		return providertest.ForgeFixture{Connect: connect, Push: fake.Push, Person: fake.PersonWrites}
	})

	pull := newPull(t)
	publish := func(findings ...finding.Finding) samefind.Publication {
		published, err := pull.tracker.Publish(t.Context(), plainForge{pull.Forge}, finding.Review{Runs: []finding.Run{modelRun(findings...)}}, pull.options)
		require.NoError(t, err)
		return published
	}
	publish(shopInjection, shopShell)
	assert.Empty(t, publish(shopInjection, shopShell).Writes)
	pull.person(thread.Resolve, shopShell)
	pull.Push(map[string]string{"shop.py": shopWithoutInjection})
	assert.False(t, publish().Gate.Passed, "whoever resolved it may lack write access")
	assert.True(t, pull.threadOf(shopInjection).Resolved)
}

// The fixture's summary knows nothing of dismissals, and its history may have been saved
// long after a thread was resolved.
func TestAThreadOfVersion1ThatAPersonResolved(t *testing.T) {
	for source, want := range map[string]policy.State{shopSource: policy.Dismissed, shopEdited: policy.Active} {
		data, err := os.ReadFile("testdata/comments-v1.json")
		require.NoError(t, err)
		var frozen thread.Discussion
		require.NoError(t, json.Unmarshal(data, &frozen))
		for i := range frozen.Threads {
			frozen.Threads[i].Resolved, frozen.Threads[i].Resolver = true, thread.Account{Name: "dev", CanWrite: true}
		}
		forge := providertest.NewForge(nil)
		forge.Push(map[string]string{"shop.py": source})
		review := finding.Review{Runs: []finding.Run{modelRun(shopInjection, shopDivision, shopShell)}}
		published, err := samefind.Tracker{}.Publish(t.Context(), oldPull{forge, frozen}, review, samefind.PublishOptions{DryRun: true})
		require.NoError(t, err)
		assert.Equal(t, want, published.Gate.Rulings[0].State)
		assert.Equal(t, policy.Dismissed, published.Gate.Rulings[2].State)
		assert.Empty(t, threadActions(published))
	}
}
