package scenario_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

func (p *testPull) accept(opts samefind.AcceptOptions) (samefind.BaselineUpdate, error) {
	return samefind.Tracker{Source: p.Forge}.Accept(p.t.Context(), p.pending().History, opts)
}

func TestAnAcceptedDismissalOutlastsItsPullRequest(t *testing.T) {
	pull := newPull(t)
	entries := pull.report(shopInjection, shopShell).Result.Entries
	pull.reply(pull.PersonWrites, shopInjection, dismissal)
	update, err := pull.accept(samefind.AcceptOptions{})
	require.NoError(t, err)
	require.Len(t, update.Baseline.Entries, 1)
	assert.Equal(t, "dismissed by dev: the ID is always a number", update.Baseline.Entries[0].Reason)

	again, err := pull.accept(samefind.AcceptOptions{Baseline: &update.Baseline})
	require.NoError(t, err)
	assert.False(t, again.Changed())
	_, err = pull.accept(samefind.AcceptOptions{IDs: []string{entries[1].ID}})
	assert.ErrorContains(t, err, "give a reason")
	_, err = pull.accept(samefind.AcceptOptions{IDs: []string{entries[0].ID, "0123456789abcdef"}})
	assert.ErrorContains(t, err, `no open finding has the ID "0123456789abcdef"`)

	saved, err := update.Baseline.Encode()
	require.NoError(t, err)
	next := newPullOn(t, map[string]string{samefind.BaselinePath: string(saved)})
	rulings := next.report(shopInjection, shopShell).Gate.Rulings
	assert.Equal(t, [2]policy.State{policy.Baselined, policy.Active}, [2]policy.State{rulings[0].State, rulings[1].State})
	assert.Len(t, next.threads(), 1)
}

func TestAcceptTellsAFindingFromItsTwin(t *testing.T) {
	lint := func(lines ...int) finding.Run {
		run := finding.Run{Producer: "model", Deterministic: true}
		for _, line := range lines {
			run.Findings = append(run.Findings, shopFinding(line, "S307", finding.High, "Use of eval", ""))
		}
		return run
	}
	const once = "def run(text):\n    setup(text)\n    check(text, 1)\n    eval(text)\n    log(text)\n"
	pull := newPull(t)
	pull.Push(map[string]string{"shop.py": once})
	first, err := samefind.Tracker{Source: pull.Forge}.Baseline(t.Context(), finding.Review{Runs: []finding.Run{lint(4)}}, samefind.BaselineOptions{})
	require.NoError(t, err)
	pull.options.Gate.Baseline = &first.Baseline

	pull.Push(map[string]string{"shop.py": strings.Replace(once, "    setup", "    eval(text)\n    setup", 1)})
	require.False(t, pull.publish(lint(2, 5)).Gate.Passed)
	pull.reply(pull.PersonWrites, lint(2).Findings[0], dismissal)
	second, err := pull.accept(samefind.AcceptOptions{Baseline: &first.Baseline, Terms: baseline.Terms{Reason: "trusted"}})
	require.NoError(t, err)
	require.Len(t, second.Baseline.Entries, 2)
	assert.NotEqual(t, second.Baseline.Entries[0].ID, second.Baseline.Entries[1].ID)
}
