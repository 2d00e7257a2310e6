package thread_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/thread"
)

var everyKindOfForge = []thread.Capabilities{{Resolve: true, Reply: true}, {Reply: true}, {Resolve: true}, {}}

func onEveryForge(t *testing.T, test func(*testing.T, *host)) {
	for _, can := range everyKindOfForge {
		t.Run(fmt.Sprintf("resolve=%t,reply=%t", can.Resolve, can.Reply), func(t *testing.T) {
			h := newHost(t)
			h.Capabilities = can
			test(t, h)
		})
	}
}

// saying returns a finding with its own words, and the evidence of them.
func saying(id, words string, changes ...change) policy.Ruling {
	r := ruling(id, 5, append(changes, func(r *policy.Ruling) { r.Finding.Title, r.Finding.Body = words, "About "+words })...)
	r.Record.Evidence = fingerprint.Recorder{}.Records(finding.Run{Findings: []finding.Finding{r.Finding}}, code.Change{})[0].Evidence
	return r
}

func likelyX(r *policy.Ruling) { r.Likely = "x" }

func reworked(r *policy.Ruling) { r.Status, r.Changes = evolution.Persisting, evolution.Reworked }

func (h *host) person(action thread.Action, i int, body string) {
	h.t.Helper()
	require.NoError(h.t, h.PersonWrites(thread.Write{Action: action, Thread: h.discussion().Threads[i].ID, Body: body}))
}

// dismissed returns the IDs that people's decisions cover.
func (h *host) dismissed() (ids []string) {
	for id, dismissals := range h.state().Dismissals() {
		if _, ok := (evolution.Tracked{Dismissals: dismissals}).Dismissed(); ok {
			ids = append(ids, id)
		}
	}
	return ids
}

func TestALikelyFindingSharesAThreadUntilBothAreGone(t *testing.T) {
	onEveryForge(t, func(t *testing.T, h *host) {
		h.Budget = 1
		h.apply(saying("x", "a leak"))
		assert.Len(t, h.apply(saying("x", "a leak"), saying("y", "an early close", likelyX)), 1)
		require.Len(t, h.discussion().Threads, 1)
		assert.Regexp(t, "(?s)About a leak.*`x`.*may be the same problem.*About an early close.*`y`", h.said(0))
		assert.Empty(t, h.apply(saying("x", "a leak"), saying("y", "other words")), "the history no longer shows the doubt")

		h.apply(saying("x", "a leak", fixed), saying("y", "an early close", graded(finding.High)))
		assert.Regexp(t, `(?s)No longer present.*~~\*\*Medium: a leak.*\n\*\*High: an early close`, h.said(0))
		assert.Equal(t, []thread.Link{{URL: h.discussion().Threads[0].URL, IDs: []string{"x", "y"}, Ours: true}}, h.state().Links())

		h.apply(saying("x", "a leak", fixed), saying("y", "an early close", fixed))
		assert.True(t, h.state().Links()[0].Closed)
		assert.Equal(t, 2, strings.Count(h.said(0), "~~**"))

		h.apply(saying("x", "a leak", fixed), saying("y", "an early close"))
		assert.False(t, h.state().Links()[0].Closed)
		assert.Equal(t, 1, strings.Count(h.said(0), "~~**"))

		h.PersonDeletes(h.discussion().Comments[0].ID)
		require.Len(t, h.state().History.Open(), 1, "the threads remember both")
		assert.Len(t, h.state().History.Findings, 2)
	})
}

func TestDoubtJoinsNoResolvedThread(t *testing.T) {
	for how, end := range map[string]func(*host) policy.Ruling{
		"by a person": func(h *host) policy.Ruling { h.person(thread.Resolve, 0, ""); return saying("x", "a leak") },
		"by us": func(h *host) policy.Ruling {
			h.apply(saying("x", "a leak", fixed))
			return saying("x", "a leak", fixed)
		},
		"by a push": func(h *host) policy.Ruling {
			h.ResolveOutdated = true
			h.Push(map[string]string{"a.go": strings.Repeat("b()\n", 10)})
			return saying("x", "a leak", skipped)
		},
	} {
		t.Run(how, func(t *testing.T) {
			onEveryForge(t, func(t *testing.T, h *host) {
				h.apply(saying("x", "a leak"))
				assert.Equal(t, actions{thread.Open}, h.apply(end(h), saying("y", "an early close", likelyX)))
				assert.NotContains(t, h.said(0), "early")
			})
		})
	}
}

func TestDoubtCrossesFilesOnlyIfTheOldOneIsGone(t *testing.T) {
	for want, oldFile := range map[thread.Action]string{thread.Open: "a()\n", thread.Reply: ""} {
		h := newHost(t)
		h.apply(saying("x", "a leak"))
		h.Push(map[string]string{"a.go": oldFile})
		assert.Equal(t, actions{want}, h.apply(saying("x", "a leak", skipped), saying("y", "no close", likelyX, func(r *policy.Ruling) { r.Finding.Path = "b.go" })))
	}
}

func TestAReworkedFindingShowsItsNewText(t *testing.T) {
	onEveryForge(t, func(t *testing.T, h *host) {
		h.apply(saying("x", "a leak"))
		assert.Len(t, h.apply(saying("x", "an early close", reworked, graded(finding.High))), 1)
		assert.Regexp(t, "(?s)Medium: a leak.*may be another problem.*High: an early close", h.said(0))
		assert.Empty(t, h.apply(saying("x", "a leak", reworked, graded(finding.High))), "the thread has these words")

		h.apply(saying("x", "a leak", fixed))
		h.apply(saying("x", "a double close", reworked))
		assert.Contains(t, h.said(0), "\n**Medium: a double close")
		assert.False(t, h.state().Links()[0].Closed)

		h.person(thread.Resolve, 0, "")
		assert.Equal(t, actions{thread.Open}, h.apply(saying("x", "a nil file", reworked)))
		assert.Empty(t, h.dismissed(), "the person saw another text")
		h.person(thread.Resolve, 1, "")
		assert.Equal(t, []string{"x"}, h.dismissed())
	})
}

func TestAThreadThatCannotBeReopenedTakesNoFollowUp(t *testing.T) {
	h := newHost(t)
	h.apply(saying("x", "a leak"))
	h.apply(saying("x", "a leak", fixed))
	h.Capabilities.Resolve = false
	assert.Equal(t, actions{thread.Open}, h.apply(saying("x", "an early close", reworked)))
	assert.Empty(t, h.apply(saying("x", "an early close")))
}

func TestAFullCommentGivesWayToANewThread(t *testing.T) {
	h := newHost(t)
	h.Capabilities = thread.Capabilities{}
	for i := range 14 {
		r := saying("x", fmt.Sprint("wording ", i), reworked)
		r.Finding.Body += strings.Repeat(" and more", 200*i)
		h.apply(r)
		assert.Contains(t, h.said(len(h.discussion().Threads)-1), r.Finding.Body)
	}
	h.apply(saying("x", "gone", fixed))
	for _, link := range h.state().Links() {
		assert.True(t, link.Closed)
	}
}

// The next run sees the doubt again only if the history has not been saved.
func TestAFollowUpComesBeforeTheSummary(t *testing.T) {
	h := newHost(t)
	h.apply(saying("x", "a leak"))
	writes, err := h.Plan(h.state(), h.update(saying("x", "an early close", reworked), saying("y", "a typo")))
	require.NoError(t, err)
	require.Len(t, writes, 3)
	assert.Equal(t, actions{thread.Reply, thread.EditComment, thread.Open}, actions{writes[0].Action, writes[1].Action, writes[2].Action})
}

func TestADismissalCoversOnlyWhatTheThreadShowed(t *testing.T) {
	onEveryForge(t, func(t *testing.T, h *host) {
		h.apply(saying("x", "a leak"))
		h.person(thread.Reply, 0, "/samefind dismiss it is closed at exit")
		h.apply(saying("x", "a leak"), saying("y", "an early close", likelyX))
		require.Len(t, h.discussion().Threads, 1)
		assert.Equal(t, []string{"x"}, h.dismissed())
		h.person(thread.Reply, 0, "/samefind dismiss this one too")
		assert.ElementsMatch(t, []string{"x", "y"}, h.dismissed())
	})
}

func TestADismissalWhileAFollowUpIsOnItsWay(t *testing.T) {
	onEveryForge(t, func(t *testing.T, h *host) {
		h.apply(saying("x", "a leak"))
		seen := h.state()
		writes, err := h.Plan(seen, h.update(saying("x", "a leak"), saying("y", "an early close", likelyX)))
		require.NoError(t, err)
		h.person(thread.Resolve, 0, "")
		for _, w := range writes {
			require.NoError(t, h.Apply(t.Context(), w))
		}
		_, writes, err = seen.Amend(h.discussion())
		require.NoError(t, err)
		require.Len(t, writes, 1)
		require.NoError(t, h.Apply(t.Context(), writes[0]))
		assert.Equal(t, []string{"x"}, h.dismissed())

		h.apply(saying("x", "a leak"), saying("y", "an early close"))
		assert.Contains(t, h.discussion().Comments[0].Body, "About an early close", "its thread hides it")
	})
}

func TestALintersRepeatJoinsNoThreadWithACommand(t *testing.T) {
	h := newHost(t)
	h.apply(ruling("x", 5, linted))
	h.person(thread.Reply, 0, "/samefind dismiss it cannot fail")
	assert.Equal(t, actions{thread.Open}, h.apply(ruling("x", 5, linted), ruling("y", 6, linted)))
	assert.Equal(t, []string{"x"}, h.dismissed())
}

func TestTheThreadsOfMergedFindings(t *testing.T) {
	merged := func(r *policy.Ruling) { r.Status, r.Merged = evolution.Persisting, []string{"y"} }
	t.Run("in one thread", func(t *testing.T) {
		h := newHost(t)
		h.apply(saying("x", "a leak"))
		h.apply(saying("x", "a leak"), saying("y", "no close", likelyX))
		assert.Empty(t, h.apply(saying("x", "a leak", merged)))
		h.apply(saying("x", "a leak", merged, fixed))
		assert.Equal(t, 2, strings.Count(h.said(0), "No longer present"))
	})
	t.Run("in two threads", func(t *testing.T) {
		h := newHost(t)
		h.apply(saying("x", "a leak"), saying("y", "no close"))
		h.apply(saying("x", "a leak", merged))
		threads := h.discussion().Threads
		assert.Equal(t, [2]bool{false, true}, [2]bool{threads[0].Resolved, threads[1].Resolved})
		assert.Regexp(t, "A duplicate .*"+threads[0].URL, h.said(1))
		h.person(thread.Reply, 1, "/samefind dismiss it is a duplicate")
		assert.NotContains(t, h.dismissed(), "x")
		assert.Len(t, h.state().Feedback()["x"].Replies, 1)
	})
	t.Run("after a person resolved the older", func(t *testing.T) {
		h := newHost(t)
		h.apply(saying("x", "a leak"), saying("y", "no close"))
		h.person(thread.Resolve, 0, "")
		assert.Equal(t, actions{thread.Reply}, h.apply(saying("x", "a leak", merged)))
		assert.Empty(t, h.dismissed())
		h.apply(saying("x", "a leak", merged, fixed))
		assert.True(t, h.discussion().Threads[1].Resolved)
	})
}

func TestOnlyAFixIsNoLongerPresent(t *testing.T) {
	for says, how := range map[string]evolution.Tracked{
		"No longer present":    {Outcome: evolution.Fixed, ClosedBy: evolution.ByFix},
		"Code changed":         {Outcome: evolution.Unknown, ClosedBy: evolution.ByFix},
		"Lapsed":               {Outcome: evolution.Unknown, ClosedBy: evolution.ByLapse},
		"No longer reported":   {Outcome: evolution.Unknown, ClosedBy: evolution.ByLinter},
		"File deleted":         {Outcome: evolution.NoLongerApplicable, ClosedBy: evolution.ByDeletion},
		"Out of scope":         {Outcome: evolution.NoLongerApplicable, ClosedBy: evolution.ByLeavingDiff},
		"No longer applicable": {Outcome: evolution.NoLongerApplicable, ClosedBy: evolution.ByDisposition},
		"Withdrawn":            {Outcome: evolution.FalsePositive, ClosedBy: evolution.ByDisposition},
	} {
		h := newHost(t)
		h.apply(ruling("x", 5, linted), ruling("y", 6, linted))
		h.apply(ruling("x", 5, linted, fixed, func(r *policy.Ruling) { r.Outcome, r.ClosedBy = how.Outcome, how.ClosedBy }), ruling("y", 6, linted, fixed))
		assert.Contains(t, h.said(0), "**"+says+" as of")
		assert.Contains(t, h.discussion().Comments[0].Body, "`a.go:5` ("+strings.ToLower(strings.Replace(says, "No longer present", "fixed", 1))+")")
	}
}
