package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/testkit/giteatest"
	"github.com/samefind/samefind/provider/gitea"
	"github.com/samefind/samefind/thread"
)

func consoleWith(env map[string]string) *console {
	return &console{stdout: new(strings.Builder), stderr: new(strings.Builder), getenv: func(name string) string { return env[name] }}
}

func TestPullRequestDefaults(t *testing.T) {
	actions := map[string]string{
		"GITHUB_ACTIONS": "true", "GITHUB_SERVER_URL": "https://github.example", "GITHUB_REPOSITORY": "acme/shop",
		"GITHUB_EVENT_PATH": tempFile(t, "event.json", `{"pull_request": {"number": 7, "head": {"sha": "abc"}}}`),
	}
	giteaActions := map[string]string{
		"GITHUB_ACTIONS": "true", "GITEA_ACTIONS": "true", "GITHUB_SERVER_URL": "https://gitea.example/", "GITHUB_REPOSITORY": "acme/shop", "GITHUB_REF": "refs/pull/8/head",
	}
	gitlabCI := map[string]string{
		"GITLAB_CI": "true", "CI_SERVER_URL": "https://gitlab.example", "CI_PROJECT_PATH": "fork/shop", "CI_MERGE_REQUEST_PROJECT_PATH": "acme/web/shop",
		"CI_MERGE_REQUEST_IID": "9", "CI_COMMIT_SHA": "merge", "CI_MERGE_REQUEST_SOURCE_BRANCH_SHA": "def",
	}
	for _, test := range []struct {
		reason string
		env    map[string]string
		given  pullRequestFlags
		want   string
	}{
		{"GitHub Actions", actions, pullRequestFlags{}, "github https://github.example acme/shop 7 abc"},
		{"Gitea Actions", giteaActions, pullRequestFlags{}, "gitea https://gitea.example acme/shop 8 "},
		{"a fork's merged-results pipeline", gitlabCI, pullRequestFlags{}, "gitlab https://gitlab.example acme/web/shop 9 def"},
		{"another pull request has another head", actions, pullRequestFlags{PR: 1}, "github https://github.example acme/shop 1 "},
		{"another project has other numbers", actions, pullRequestFlags{Project: "a/b"}, "github https://github.example a/b 0 "},
		{"another forge's token must not go to the job's", actions, pullRequestFlags{Forge: "Gitea"}, "gitea   0 "},
		{"another server", actions, pullRequestFlags{URL: "https://other.example"}, " https://other.example  0 "},
	} {
		f, head, err := test.given.withDefaults(consoleWith(test.env))
		require.NoError(t, err)
		assert.Equal(t, test.want, fmt.Sprintf("%s %s %s %d %s", f.Forge, f.URL, f.Project, f.PR, head), test.reason)
	}
}

func TestPublishSaysWhatIsMissing(t *testing.T) {
	got := invoke(t, "", "publish", "run.json", "--forge", "gitea")
	assert.Equal(t, exitError, got.status)
	for _, mend := range []string{"--url", "--project", "--pr", "SAMEFIND_TOKEN"} {
		assert.Contains(t, got.stderr, mend)
	}
}

func TestJoinedReviewsKeepTheWarierConclusion(t *testing.T) {
	content := finding.Review{Verdict: finding.LooksGood, Confidence: 2, MergeStatus: finding.MergeReady, MissingValidations: []string{"tests"}}
	wary := finding.Review{Verdict: finding.NeedsAttention, Confidence: 5, MergeStatus: finding.MergeBlock, MissingValidations: []string{"tests", "build"}}
	want := finding.Review{Verdict: finding.NeedsAttention, Confidence: 2, MergeStatus: finding.MergeBlock, MissingValidations: []string{"build", "tests"}}
	assert.Equal(t, want, joinReviews(content, wary))
	assert.Equal(t, want, joinReviews(wary, content))
	assert.Equal(t, content, joinReviews(content, finding.Review{}), "a linter concludes nothing")
}

// A giteaPull is a pull request on a real server, with no state but its comments.
type giteaPull struct {
	*giteatest.PullRequest
	t *testing.T
}

func (p giteaPull) invoke(args ...string) invocation {
	con := consoleWith(map[string]string{"SAMEFIND_TOKEN": p.Token})
	status := run(p.t.Context(), append(args, "--forge=gitea", "--url="+p.URL, "--project="+p.Project, fmt.Sprint("--pr=", p.Number)), con)
	return invocation{status, fmt.Sprint(con.stdout), fmt.Sprint(con.stderr)}
}

func (p giteaPull) runFile(head string, findings ...finding.Finding) string {
	data, err := json.Marshal(finding.Run{Producer: "review-bot", Head: head, Findings: append([]finding.Finding{}, findings...)})
	require.NoError(p.t, err)
	return tempFile(p.t, "run.json", string(data))
}

// publish publishes from the clone, and then from the forge alone, which must
// find nothing left to write.
func (p giteaPull) publish(status int, findings ...finding.Finding) {
	p.t.Helper()
	file := p.runFile("", findings...)
	got := p.invoke("publish", file, "--repo", p.Dir)
	require.Equal(p.t, status, got.status, got.stderr)
	before := p.discussion()
	got = p.invoke("publish", file)
	require.Equal(p.t, status, got.status, got.stderr)
	require.Empty(p.t, got.stderr, "an unchanged rerun makes no write")
	require.Equal(p.t, before, p.discussion())
}

func (p giteaPull) discussion() thread.Discussion {
	forge, err := gitea.Open(p.URL, p.Token, p.Project, p.Number)
	require.NoError(p.t, err)
	d, err := forge.Discussion(p.t.Context())
	require.NoError(p.t, err)
	return d
}

const ordersSource = `import os


def find_order(db, order_id):
    query = "SELECT * FROM orders WHERE id = " + order_id
    return db.execute(query).fetchone()


def average_price(items):
    total = sum(item.price for item in items)
    return total / len(items)
`

func TestLifeOfAPullRequestOnGitea(t *testing.T) {
	pull := giteaPull{giteatest.New(t, map[string]string{"README.md": "# Shop\n"}, map[string]string{"orders.py": ordersSource}), t}
	injection := finding.Finding{
		Location: finding.Location{Path: "orders.py", Line: 5}, RuleID: "sec.injection", Severity: finding.High,
		Title: "SQL injection in `find_order`", Body: "`order_id` comes from the request and is concatenated into the query.",
		Suggestion: "Pass it as a parameter: `db.execute(query, (order_id,))`.",
	}
	division := finding.Finding{
		Location: finding.Location{Path: "orders.py", Line: 11}, RuleID: "correctness.logic", Severity: finding.Medium,
		Title: "Division by zero for an empty cart", Body: "`len(items)` is 0 until something is added.",
	}

	var plan struct{ Writes []thread.Write }
	pull.invoke("publish", pull.runFile("", injection, division), "--dry-run", "--format=json").decode(t, exitGateClosed, &plan)
	assert.Len(t, plan.Writes, 3)
	assert.Empty(t, pull.discussion().Comments)

	pull.publish(exitGateClosed, injection, division)
	first := pull.discussion().Threads
	require.Len(t, first, 2)
	firstHead := pull.Git("rev-parse", "HEAD")

	source := "\"\"\"Orders and their prices.\"\"\"\n\n" + ordersSource
	pull.Push(map[string]string{"orders.py": source})
	history := tempFile(t, "history.json", "")
	assert.Contains(t, pull.invoke("since", "--publisher=review-bot", "--history", history).stdout, "incremental "+firstHead)
	kept, err := os.ReadFile(history)
	require.NoError(t, err)
	assert.Contains(t, string(kept), division.Title)
	injection.Line, injection.Title = 7, "Unescaped `order_id` reaches the SQL query"
	division.Line, division.Title = 13, "`average_price` divides by zero when there are no items"
	pull.publish(exitGateClosed, injection, division)
	assert.Equal(t, first, pull.discussion().Threads, "reworded and shifted")

	late := pull.invoke("publish", pull.runFile(firstHead))
	assert.Contains(t, late.stderr, "not published")

	pull.Push(map[string]string{"README.md": "# The shop\n"})
	pull.publish(exitGateClosed, division)
	assert.Equal(t, first, pull.discussion().Threads, "skipped")
	assert.Contains(t, pull.discussion().Comments[0].Body, "not reported again")

	head := pull.Push(map[string]string{"orders.py": strings.NewReplacer(`" + order_id`, `?"`, "(query)", "(query, (order_id,))").Replace(source)})
	pull.publish(exitDone, division)
	assert.Contains(t, fmt.Sprint(pull.discussion().Threads[0]), "No longer present as of "+head)
	assert.Equal(t, first[1], pull.discussion().Threads[1])

	head = pull.Push(map[string]string{"orders.py": source})
	pull.publish(exitGateClosed, injection, division)
	returned := pull.discussion().Threads
	require.Len(t, returned, 2)
	assert.Contains(t, fmt.Sprint(returned[0]), "Reported again as of "+head)

	pull.Git("reset", "--soft", "main")
	pull.Git("commit", "--message=Add orders")
	pull.Sync()
	pull.publish(exitGateClosed, injection, division)
	assert.Equal(t, returned, pull.discussion().Threads, "squashed")

	pull.Resolve(returned[0].ID, true)
	pull.publish(exitDone, injection, division)
	pull.publish(exitDone, division)
	assert.Equal(t, returned[0].Comments, pull.discussion().Threads[0].Comments, "a person has decided")
	assert.Len(t, pull.discussion().Comments, 1)

	failed := tempFile(t, "run.json", `{"producer": "review-bot", "incomplete": "timed out", "findings": []}`)
	assert.Equal(t, exitError, pull.invoke("publish", failed).status)
	assert.Equal(t, first[1], pull.discussion().Threads[1])
}

func TestSummaryModeOnGitea(t *testing.T) {
	pull := giteaPull{giteatest.New(t, map[string]string{"README.md": "# Shop\n"}, map[string]string{"orders.py": ordersSource}), t}
	file := pull.runFile("", finding.Finding{Severity: finding.Low, Title: "No tests"})
	t.Setenv("PATH", "") // neither a clone nor git is needed
	for _, writes := range []int{3, 0} {
		got := pull.invoke("publish", file, "--summary-mode")
		require.Equal(t, exitDone, got.status, got.stderr)
		assert.Equal(t, writes, strings.Count(got.stderr, "\n"), got.stderr)
	}
	assert.Len(t, pull.discussion().Reviews, 1)
}
