package thread_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/thread"
)

type actions = []thread.Action

func TestPlanForAFindingThatHasAThread(t *testing.T) {
	reworded := func(r *policy.Ruling) { r.Finding.Title, r.Finding.Body = "Unchecked error", "Handle it." }
	for _, test := range []struct {
		reason      string
		first, then policy.Ruling
		want        actions
		says        string
	}{
		{"unchanged", ruling("x", 5), ruling("x", 5), nil, ""},
		{"reworded and shifted", ruling("x", 5), ruling("x", 9, reworded), nil, ""},
		{"not reported again", ruling("x", 5), ruling("x", 5, skipped), nil, ""},
		{"regraded", ruling("x", 5), ruling("x", 5, graded(finding.High)), actions{thread.Edit}, "**High: "},
		{"a linter's message changed", ruling("x", 5, linted), ruling("x", 5, linted, reworded), actions{thread.Edit}, "Unchecked error"},
		{"moved to another file", ruling("x", 5), ruling("x", 1, func(r *policy.Ruling) { r.Finding.Path = "b.go" }), actions{thread.Edit}, "At: `b.go:1`"},
		{
			"also reported elsewhere", ruling("x", 5),
			ruling("x", 5, func(r *policy.Ruling) { r.AlsoAt = []finding.Location{{Path: "a.go", Line: 7}, {Path: "b.go"}} }),
			actions{thread.Edit}, "Also at: `a.go:7`, `b.go`",
		},
		{"turns out to be about a secret", ruling("x", 5, suggesting), ruling("x", 5, suggesting, func(r *policy.Ruling) { r.Record.Secret, r.Finding.Body = true, "•••" }), actions{thread.Edit}, "•••"},
		{"gained a suggestion", ruling("x", 5), ruling("x", 5, suggesting), actions{thread.Edit}, "```\nif err != nil {\n\treturn err\n}\n```"},
		{"lost a suggestion", ruling("x", 5, suggesting), ruling("x", 5), nil, "return err"},
		{"fixed", ruling("x", 5), ruling("x", 5, fixed), actions{thread.Edit, thread.Resolve, thread.Edit}, "No longer present as of "},
		{"ignored", ruling("x", 5), ruling("x", 5, ignored), actions{thread.Edit, thread.Resolve, thread.Edit}, "it is only a test"},
		{"allowed by the policy", ruling("x", 5), ruling("x", 5, func(r *policy.Ruling) { r.State = policy.Allowed }), nil, ""},
	} {
		t.Run(test.reason, func(t *testing.T) {
			h := newHost(t)
			require.Equal(t, actions{thread.Open}, h.apply(test.first))
			assert.Equal(t, test.want, h.apply(test.then))
			assert.Contains(t, h.said(0), test.says)
		})
	}
}

func suggesting(r *policy.Ruling) { r.Finding.Suggestion = "if err != nil {\n\treturn err\n}\n" }

func TestPlanOpensNoThread(t *testing.T) {
	for reason, r := range map[string]policy.Ruling{
		"ignored":            ruling("x", 5, ignored),
		"baselined":          ruling("x", 5, func(r *policy.Ruling) { r.State = policy.Baselined }),
		"not reported again": ruling("x", 5, skipped),
		"resolved":           ruling("x", 5, fixed),
	} {
		h := newHost(t)
		assert.Empty(t, h.apply(r), reason)
		assert.Len(t, h.state().History.Findings, 1, reason)
	}
}

func TestPlanClosesAndReopensAsTheForgeAllows(t *testing.T) {
	for _, test := range []struct {
		can           thread.Capabilities
		close, reopen actions
	}{
		{thread.Capabilities{Resolve: true, Reply: true}, actions{thread.Edit, thread.Resolve, thread.Edit}, actions{thread.Edit, thread.Reopen, thread.Edit}},
		{thread.Capabilities{Reply: true}, actions{thread.Reply}, actions{thread.Reply}},
		{thread.Capabilities{}, actions{thread.Edit}, actions{thread.Edit}},
	} {
		h := newHost(t)
		h.Capabilities = test.can
		h.apply(ruling("x", 5))
		for i := range 2 {
			head := h.Push(map[string]string{"c.go": strconv.Itoa(i)})
			assert.Equal(t, test.close, h.apply(ruling("x", 5, fixed)))
			assert.Contains(t, h.said(0), "No longer present as of "+head)
			assert.Equal(t, test.can.Resolve, h.discussion().Threads[0].Resolved)

			head = h.Push(nil)
			assert.Empty(t, h.apply(ruling("x", 5, fixed)), "once per transition")
			assert.Equal(t, test.reopen, h.apply(ruling("x", 5)))
			assert.Contains(t, h.said(0), "Reported again as of "+head)
			assert.NotContains(t, h.said(0), "~~")
			assert.False(t, h.discussion().Threads[0].Resolved)
		}
	}
}

func TestPlanWhenTheTokenCanNoLongerReopen(t *testing.T) {
	h := newHost(t)
	h.apply(ruling("x", 5))
	h.apply(ruling("x", 5, fixed))
	h.Capabilities.Resolve = false
	assert.Equal(t, actions{thread.Reply, thread.Edit}, h.apply(ruling("x", 5)))
	assert.NotContains(t, h.said(0), "No longer present")
	assert.Empty(t, h.state().Dismissed(), "it was we who resolved it")
}

func TestPlanKnowsAPersonWhoSharesOurAccount(t *testing.T) {
	h := newHost(t)
	h.apply(ruling("x", 5))
	require.NoError(t, h.Apply(t.Context(), thread.Write{Action: thread.Resolve, Thread: h.discussion().Threads[0].ID}))
	assert.Equal(t, []string{"x"}, h.state().Dismissed())
	assert.Empty(t, h.apply(ruling("x", 5, graded(finding.Blocker))))
}

func TestPersonResolvesAThreadThatWeHadResolved(t *testing.T) {
	h := newHost(t)
	h.apply(ruling("x", 5))
	h.apply(ruling("x", 5, fixed))

	// Only the forge's word shows that it was reopened and resolved again since.
	discussion := h.discussion()
	discussion.Threads[0].ResolvedByOther = true
	state, err := thread.Read(discussion, "bot")
	require.NoError(t, err)
	writes, err := h.Plan(state, h.update(ruling("x", 5)))
	require.NoError(t, err)
	for _, w := range writes {
		assert.Equal(t, thread.EditComment, w.Action, "only the summary may change")
	}
	assert.Contains(t, h.apply(ruling("x", 5)), thread.Reopen, "without that word, it is ours to reopen")
}

func TestPlanGivesALintersRepeatsOneThread(t *testing.T) {
	h := newHost(t)
	elsewhere := ruling("other", 50, linted, func(r *policy.Ruling) { r.Record.Symbol = "g" })
	assert.Equal(t, actions{thread.Open, thread.Open}, h.apply(ruling("x", 5, linted), ruling("y", 6, linted), elsewhere))
	assert.Contains(t, h.said(0), "Also at: `a.go:6`")

	assert.Equal(t, actions{thread.Edit}, h.apply(ruling("x", 5, linted, fixed), ruling("y", 6, linted), ruling("z", 7, linted), elsewhere))
	assert.Contains(t, h.said(0), "At: `a.go:6`\n\nAlso at: `a.go:7`")
	assert.Contains(t, h.discussion().Threads[0].Comments[0].Body, " id=x id=y id=z ")

	require.NoError(t, h.PersonWrites(thread.Write{Action: thread.Resolve, Thread: h.discussion().Threads[0].ID}))
	assert.Equal(t, actions{thread.Open}, h.apply(ruling("y", 6, linted), ruling("new", 8, linted), elsewhere), "a resolved thread would hide it")

	assert.Len(t, newHost(t).apply(ruling("x", 5), ruling("y", 6)), 2, "a model's findings are separate problems")
}

func TestPlanSplitsMoreRepeatsThanAMarkerHolds(t *testing.T) {
	var rulings []policy.Ruling
	for line := 1; line <= 1000; line++ {
		rulings = append(rulings, ruling(strconv.Itoa(1e15+line), line, linted))
	}
	h := newHost(t)
	assert.Len(t, h.apply(rulings...), 2)
	assert.Contains(t, h.said(0), " more")
}

func TestPlanKeepsToTheBudgetAndTheFloor(t *testing.T) {
	h := newHost(t)
	h.Budget, h.Floor = 2, finding.Medium
	rulings := []policy.Ruling{ruling("low", 1, graded(finding.Low)), ruling("medium", 2), ruling("unrated", 3, graded(finding.Unknown)), ruling("blocker", 4, graded(finding.Blocker))}
	assert.Len(t, h.apply(rulings...), 2)
	assert.Contains(t, h.said(0), "**Blocker")
	assert.Contains(t, h.said(1), "**Unrated")
	assert.Contains(t, h.discussion().Comments[0].Body, "At: `a.go:2`")
	assert.Len(t, h.state().History.Open(), 4)

	fixed(&rulings[2])
	fixed(&rulings[3])
	h.apply(rulings...)
	require.Len(t, h.discussion().Threads, 3, "a fix makes room, but not below the floor")
	assert.Contains(t, h.said(2), "**Medium")
}

func TestPlanLeavesALintersBaselineOutOfTheHistory(t *testing.T) {
	h := newHost(t)
	h.apply(ruling("x", 5, linted, func(r *policy.Ruling) { r.State = policy.Baselined }))
	assert.Empty(t, h.state().History.Findings)
	assert.Contains(t, h.discussion().Comments[0].Body, "1 baselined")
}

func TestPlanAnchors(t *testing.T) {
	renamed, err := diff.ParsePatch("old.go", "a.go", "@@ -10,2 +20,2 @@\n same\n-old\n+new\n@@ -40,1 +50,2 @@\n same\n+new\n")
	require.NoError(t, err)
	h := newHost(t)
	for _, test := range []struct {
		reason        string
		at            finding.Location
		new, old, end int
	}{
		{"context", finding.Location{Path: "a.go", Line: 20}, 20, 10, 0},
		{"added", finding.Location{Path: "a.go", Line: 21}, 21, 0, 0},
		{"removed", finding.Location{Path: "old.go", Line: 11, Side: finding.OldSide}, 0, 11, 0},
		{"a range", finding.Location{Path: "a.go", Line: 20, EndLine: 21}, 20, 10, 21},
		{"an old range from an unchanged line", finding.Location{Path: "old.go", Line: 10, EndLine: 11, Side: finding.OldSide}, 20, 10, 0},
		{"across hunks", finding.Location{Path: "a.go", Line: 21, EndLine: 51}, 21, 0, 0},
		{"a range that starts between hunks", finding.Location{Path: "a.go", Line: 30, EndLine: 1 << 30}, 50, 40, 51},
		{"between hunks", finding.Location{Path: "a.go", Line: 30, EndLine: 49}, 0, 0, 0},
		{"no line", finding.Location{Path: "a.go"}, 0, 0, 0},
	} {
		u := h.update(ruling("x", 0, func(r *policy.Ruling) { r.Finding.Location = test.at }))
		u.Diff, err = diff.New(renamed)
		require.NoError(t, err)
		writes, err := h.Plan(h.state(), u)
		require.NoError(t, err)
		assert.Equal(t, thread.Anchor{Path: "a.go", OldPath: "old.go", NewLine: test.new, OldLine: test.old}, writes[1].Anchor, test.reason)
		assert.Equal(t, test.end, writes[1].EndLine, test.reason)
	}
}
