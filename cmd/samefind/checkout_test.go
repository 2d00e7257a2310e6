package main

import (
	"fmt"
	"strings"
	"testing"

	sdk "code.gitea.io/sdk/gitea"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/testkit/giteatest"
	"github.com/samefind/samefind/thread"
)

var evalFinding = finding.Finding{Location: finding.Location{Path: "orders.py", Line: 12}, Severity: finding.High, Title: "Input reaches eval"}

func newEvalPull(t *testing.T) giteaPull {
	return giteaPull{giteatest.New(t, map[string]string{"orders.py": ordersSource}, map[string]string{"orders.py": ordersSource + "eval(input())\n"}), t}
}

func TestTheCheckoutSaysWhatWasReviewed(t *testing.T) {
	pull := newEvalPull(t)
	head := pull.Git("rev-parse", "HEAD")
	pull.Git("switch", "main")
	pull.Edit(map[string]string{"orders.py": "import sys\n\n" + ordersSource})
	pull.Git("push", "origin", "main")
	pull.Git("switch", "--create", "merge")
	pull.Git("merge", "--no-edit", "topic")
	pull.Git("branch", "older", "main")
	pull.Git("switch", "main")
	pull.Edit(map[string]string{"README.md": "# Shop\n"})
	pull.Git("push", "origin", "main")
	shallowClone := func(branch string) string {
		dir := t.TempDir()
		pull.Git("clone", "--depth=1", "--branch", branch, "file://"+pull.Dir, dir)
		return dir
	}
	lineOfThread := func(args ...string) int {
		var plan struct{ Writes []thread.Write }
		pull.invoke(append([]string{"publish", "--dry-run", "--format=json"}, args...)...).decode(t, exitGateClosed, &plan)
		require.Len(t, plan.Writes, 2)
		assert.Equal(t, head, plan.Writes[1].Head)
		return plan.Writes[1].Anchor.NewLine
	}

	inMerge := evalFinding
	inMerge.Line += 2
	t.Chdir(shallowClone("merge"))
	assert.Equal(t, 12, lineOfThread(pull.runFile("", inMerge)), "the merge commit")

	for reason, dir := range map[string]string{"the target": pull.Dir, "a shallow clone of an older target": shallowClone("older")} {
		t.Chdir(dir)
		got := pull.invoke("publish", pull.runFile(""))
		assert.Equal(t, exitError, got.status, reason)
		assert.Contains(t, got.stderr, "give --head", reason)
		assert.Equal(t, 12, lineOfThread(pull.runFile("", evalFinding), "--head", head), reason)
	}
	assert.Empty(t, pull.discussion().Comments)

	other := newRepo(t)
	other.commit(map[string]string{"bot.py": "review()\n"})
	t.Chdir(other.dir)
	assert.Equal(t, 12, lineOfThread(pull.runFile("", evalFinding)), "a clone of another project")
}

func TestAJobThatAPushOvertookWritesNothing(t *testing.T) {
	pull := newEvalPull(t)
	older := pull.Git("rev-parse", "HEAD")
	pull.Push(map[string]string{"README.md": "# Shop\n"})
	pull.Git("switch", "--detach", older)
	t.Chdir(pull.Dir)
	con := consoleWith(map[string]string{
		"SAMEFIND_TOKEN": pull.Token, "GITHUB_ACTIONS": "true", "GITEA_ACTIONS": "true", "GITHUB_SERVER_URL": pull.URL, "GITHUB_REPOSITORY": pull.Project,
		"GITHUB_EVENT_PATH": tempFile(t, "event.json", fmt.Sprintf(`{"pull_request": {"number": %d, "head": {"sha": %q}}}`, pull.Number, older)),
	})
	assert.Equal(t, exitGateClosed, run(t.Context(), []string{"publish", pull.runFile("", evalFinding)}, con))
	assert.Contains(t, fmt.Sprint(con.stderr), "not published: the review is of "+older[:12])
	assert.Empty(t, pull.discussion().Comments)
}

func TestAReadOnlyTokenExitsByTheVerdict(t *testing.T) {
	pull := newEvalPull(t)
	bot, err := sdk.NewClient(pull.URL, sdk.SetBasicAuth("bot", giteatest.Password))
	require.NoError(t, err)
	token, _, err := bot.CreateAccessToken(sdk.CreateAccessTokenOption{Name: pull.Name + "-read", Scopes: []sdk.AccessTokenScope{"read:repository", "read:issue", "read:user"}})
	require.NoError(t, err)
	pull.Token = token.Token

	for status, findings := range map[int][]finding.Finding{exitDone: nil, exitGateClosed: {evalFinding}} {
		got := pull.invoke("publish", pull.runFile("", findings...))
		assert.Equal(t, status, got.status, got.stderr)
		assert.Contains(t, got.stderr, "not published: the token may not write")
		assert.Equal(t, len(findings) > 0, strings.Contains(got.stdout, evalFinding.Title), got.stdout)
	}
}
