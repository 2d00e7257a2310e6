package main

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	sdk "code.gitea.io/sdk/gitea"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/testkit/giteatest"
	"github.com/samefind/samefind/internal/testkit/gittest"
	"github.com/samefind/samefind/thread"
)

var (
	ordersInjection = finding.Finding{Location: finding.Location{Path: "orders.py", Line: 5}, RuleID: "sec.injection", Severity: finding.High, Title: "SQL injection in `find_order`"}
	ordersDivision  = finding.Finding{Location: finding.Location{Path: "orders.py", Line: 11}, RuleID: "correctness.logic", Severity: finding.High, Title: "Division by zero for an empty cart"}
)

func TestABotInAnotherLanguageOnGitea(t *testing.T) {
	pull := giteaPull{giteatest.NewBy(t, giteatest.Guest, map[string]string{"README.md": "# Shop\n"}, map[string]string{"orders.py": ordersSource}), t}
	type publication struct {
		Passed  bool
		Writes  []thread.Write
		Threads []thread.Link
		Counts  []evolution.Tally
	}
	publish := func(status int, flags ...string) (published publication, keys []string) {
		got := pull.invoke(append([]string{"publish", pull.runFile("", ordersInjection, ordersDivision), "--format=json", "--repo", pull.Dir}, flags...)...)
		var object map[string]json.RawMessage
		got.decode(t, status, &object)
		got.decode(t, status, &published)
		return published, slices.Sorted(maps.Keys(object))
	}
	dry, dryKeys := publish(exitGateClosed, "--dry-run")
	first, keys := publish(exitGateClosed)
	assert.Equal(t, dryKeys, keys)
	assert.Equal(t, dry.Writes, first.Writes)
	require.Len(t, first.Threads, 2)
	assert.Contains(t, first.Threads[0].URL, pull.Project+"/pulls/1")

	threads := pull.discussion().Threads
	pull.ResolveAs(giteatest.Guest, threads[0].ID, true)
	pull.Reply(giteatest.Guest, threads[1].ID, "/samefind dismiss it is my pull request")
	second, _ := publish(exitGateClosed)
	assert.Equal(t, first.Counts, second.Counts, "the author has no write access")

	pull.Reply("dev", threads[1].ID, "/samefind dismiss a cart is never empty here")
	_, _, err := pull.Dev.CreateIssueComment("dev", pull.Name, 1, sdk.CreateIssueCommentOption{Body: "/samefind dismiss " + first.Threads[0].IDs[0] + " the ID is a number"})
	require.NoError(t, err)
	third, _ := publish(exitDone)
	assert.Equal(t, evolution.Tally{Producer: "review-bot", Rule: "sec.injection", Dismissed: 1}, third.Counts[1])

	pull.Push(map[string]string{"notes é.txt": "later\n"})
	left, err := diff.Parse([]byte(pull.invoke("since", "--publisher=review-bot", "--diff").stdout))
	require.NoError(t, err)
	require.Len(t, left.Files, 1)
	assert.Equal(t, "notes é.txt", left.Files[0].NewPath)
	var pending struct{ Feedback map[string]thread.Feedback }
	pull.invoke("since", "--publisher=review-bot", "--format=json").decode(t, exitDone, &pending)
	assert.Len(t, pending.Feedback[first.Threads[1].IDs[0]].Replies, 2)

	accepted := pull.invoke("accept", "--publisher=review-bot", "--repo", pull.Dir)
	assert.Contains(t, accepted.stdout, "created: 2 accepted", accepted.stderr)
	assert.Equal(t, exitDone, invoke(t, "", "check", pull.runFile("", ordersInjection, ordersDivision), "--repo", pull.Dir).status)
}

func TestAcceptFromARun(t *testing.T) {
	repo := gittest.New(t)
	repo.Edit(map[string]string{"orders.py": ordersSource})
	run := giteaPull{t: t}.runFile("", ordersInjection, ordersDivision)
	var checked struct{ Findings []struct{ ID, State string } }
	check := func(status int) {
		invoke(t, "", "check", run, "--repo", repo.Dir, "--format=json").decode(t, status, &checked)
	}
	accept := func(args ...string) invocation {
		return invoke(t, "", append([]string{"accept", "--repo", repo.Dir}, args...)...)
	}
	check(exitGateClosed)
	id := checked.Findings[0].ID

	for complaint, args := range map[string][]string{
		"say where the findings are": {id, "--reason=safe"},
		"no IDs":                     {"--run", run, "--reason=safe"},
		"give a reason":              {id, "--run", run},
		"no open finding":            {id, id[:8], "--run", run, "--reason=safe"},
	} {
		assert.Contains(t, accept(args...).stderr, complaint)
		assert.NoFileExists(t, filepath.Join(repo.Dir, samefind.BaselinePath))
	}

	require.Equal(t, exitDone, accept(id, "--run", run, "--reason=the ID is a number").status)
	check(exitGateClosed)
	assert.Equal(t, [2]string{"baselined", "active"}, [2]string{checked.Findings[0].State, checked.Findings[1].State})
	assert.Contains(t, accept(id, checked.Findings[1].ID, "--run", run, "--reason=never empty").stdout, "1 accepted, 0 pruned, 2 in all")
	check(exitDone)
	saved, err := os.ReadFile(filepath.Join(repo.Dir, samefind.BaselinePath))
	require.NoError(t, err)
	assert.Contains(t, string(saved), "the ID is a number")
}
