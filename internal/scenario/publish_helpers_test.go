package scenario_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

const shopSource = `import os


def find_order(db, order_id):
    query = "SELECT * FROM orders WHERE id = " + order_id
    return db.execute(query)


def average_price(items):
    total = sum(item.price for item in items)
    return total / len(items)


def export_report(name):
    os.system("zip reports.zip " + name)
    return "reports.zip"
`

var (
	shopInjection = shopFinding(5, "sec.injection", finding.High, "SQL injection in find_order", "`order_id` is concatenated into the query.")
	shopDivision  = shopFinding(11, "correctness.logic", finding.Medium, "Division by zero for an empty cart", "`len(items)` may be zero.")
	shopShell     = shopFinding(15, "sec.injection", finding.Blocker, "Shell command built from a file name", "`name` reaches `os.system` unquoted.")

	// shopWithoutInjection mends the first of them.
	shopWithoutInjection = strings.Replace(shopSource, `"SELECT * FROM orders WHERE id = " + order_id`, `select(Order).filter_by(key=order_id)`, 1)
)

func shopFinding(line int, rule string, severity finding.Severity, title, body string) finding.Finding {
	return finding.Finding{Location: finding.Location{Path: "shop.py", Line: line}, RuleID: rule, Severity: severity, Title: title, Body: body}
}

// A testPull is a pull request that adds shop.py, and a bot that publishes on it.
type testPull struct {
	*providertest.Forge
	t       testing.TB
	tracker samefind.Tracker
	options samefind.PublishOptions
	head    string // at first
}

func newPull(t testing.TB) *testPull {
	t.Helper()
	return newPullOn(t, map[string]string{"README.md": "# Shop\n"})
}

func newPullOn(t testing.TB, base map[string]string) *testPull {
	t.Helper()
	pull := &testPull{Forge: providertest.NewForge(base), t: t}
	pull.head = pull.Push(map[string]string{"shop.py": shopSource})
	return pull
}

func modelRun(findings ...finding.Finding) finding.Run {
	return finding.Run{Producer: "model", Findings: findings}
}

func (p *testPull) try(runs ...finding.Run) (samefind.Publication, error) {
	return p.tracker.Publish(p.t.Context(), p.Forge, finding.Review{Runs: runs}, p.options)
}

// publish publishes runs, and requires that to do so again writes nothing.
func (p *testPull) publish(runs ...finding.Run) samefind.Publication {
	p.t.Helper()
	first, err := p.try(runs...)
	require.NoError(p.t, err)
	if !p.options.DryRun {
		again, err := p.try(runs...)
		require.NoError(p.t, err)
		require.Empty(p.t, again.Writes, "an unchanged rerun")
		require.Equal(p.t, first.Gate.Passed, again.Gate.Passed)
	}
	return first
}

func (p *testPull) report(findings ...finding.Finding) samefind.Publication {
	p.t.Helper()
	return p.publish(modelRun(findings...))
}

func (p *testPull) discussion() thread.Discussion {
	p.t.Helper()
	d, err := p.Discussion(p.t.Context())
	require.NoError(p.t, err)
	return d
}

func (p *testPull) threads() []thread.Thread { return p.discussion().Threads }

// threadOf returns the one thread that mentions a finding's title.
func (p *testPull) threadOf(f finding.Finding) thread.Thread {
	p.t.Helper()
	threads := slices.DeleteFunc(p.threads(), func(t thread.Thread) bool { return !strings.Contains(t.Comments[0].Body, f.Title) })
	require.Len(p.t, threads, 1, f.Title)
	return threads[0]
}

func (p *testPull) summary() string {
	p.t.Helper()
	comments := slices.DeleteFunc(p.discussion().Comments, func(c thread.Comment) bool { return !strings.Contains(c.Body, " summary publisher=") })
	require.Len(p.t, comments, 1)
	return comments[0].Body
}

func (p *testPull) pending() samefind.Pending {
	p.t.Helper()
	pending, err := p.tracker.SinceLastReview(p.t.Context(), p.Forge, "model")
	require.NoError(p.t, err)
	return pending
}

func (p *testPull) person(action thread.Action, f finding.Finding) {
	p.t.Helper()
	require.NoError(p.t, p.PersonWrites(thread.Write{Action: action, Thread: p.threadOf(f).ID}))
}

// pushHandlers adds n functions, and returns a distinct finding in each.
func (p *testPull) pushHandlers(n int) []finding.Finding {
	var source strings.Builder
	findings := make([]finding.Finding, n)
	for i := range findings {
		fmt.Fprintf(&source, "def handler_%d(request):\n    return eval(request.field_%d)\n", i, i)
		findings[i] = shopFinding(2*i+2, "sec.injection", finding.High, fmt.Sprintf("`field_%d` reaches eval in `handler_%d`", i, i), "Parse it instead.")
		findings[i].Path = "handlers.py"
	}
	p.Push(map[string]string{"handlers.py": source.String()})
	return findings
}

// threadActions returns the actions of the writes that touch threads.
func threadActions(published samefind.Publication) []thread.Action {
	var actions []thread.Action
	for _, w := range published.Writes {
		if w.Action != thread.PostComment && w.Action != thread.EditComment {
			actions = append(actions, w.Action)
		}
	}
	return actions
}
