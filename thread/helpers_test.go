package thread_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

// A host applies plans to a pull request that adds a.go and b.go.
type host struct {
	*providertest.Forge
	thread.Planner
	t *testing.T
}

func newHost(t *testing.T) *host {
	t.Helper()
	h := &host{Forge: providertest.NewForge(nil), t: t}
	h.Push(map[string]string{"a.go": strings.Repeat("a()\n", 1000), "b.go": "b()\n"})
	return h
}

func (h *host) discussion() thread.Discussion {
	h.t.Helper()
	d, err := h.Discussion(h.t.Context())
	require.NoError(h.t, err)
	return d
}

func (h *host) update(rulings ...policy.Ruling) thread.Update {
	h.t.Helper()
	pr, err := h.PullRequest(h.t.Context())
	require.NoError(h.t, err)
	patch, err := h.Diff(h.t.Context())
	require.NoError(h.t, err)
	u := thread.Update{PullRequest: pr, Review: finding.Review{Key: "key"}, Gate: policy.Result{Passed: true, Rulings: rulings}}
	u.Diff, err = diff.Parse(patch)
	require.NoError(h.t, err)
	for _, r := range rulings {
		u.History.Findings = append(u.History.Findings, r.Tracked)
	}
	return u
}

func (h *host) state() thread.State {
	h.t.Helper()
	state, err := thread.Read(h.discussion(), "bot")
	require.NoError(h.t, err)
	return state
}

// apply makes the writes for some rulings, requires that a second plan is empty,
// and returns the actions on threads.
func (h *host) apply(rulings ...policy.Ruling) (actions []thread.Action) {
	h.t.Helper()
	writes, err := h.Plan(h.state(), h.update(rulings...))
	require.NoError(h.t, err)
	for _, w := range writes {
		require.NoError(h.t, h.Apply(h.t.Context(), w))
		if w.Action != thread.PostComment && w.Action != thread.EditComment {
			actions = append(actions, w.Action)
		}
	}
	writes, err = h.Plan(h.state(), h.update(rulings...))
	require.NoError(h.t, err)
	require.Empty(h.t, writes)
	return actions
}

// said returns the text of a thread's comments, without their markers.
func (h *host) said(i int) string {
	var texts []string
	for _, c := range h.discussion().Threads[i].Comments {
		text, _, _ := strings.Cut(c.Body, "\n\n<!--")
		texts = append(texts, text)
	}
	return strings.Join(texts, "\n\n")
}

type change func(*policy.Ruling)

// ruling returns an active, new finding of a model at a line of a.go.
func ruling(id string, line int, changes ...change) policy.Ruling {
	r := policy.Ruling{State: policy.Active}
	r.ID, r.Status, r.Reporters = id, evolution.New, []string{"bot"}
	r.Finding = finding.Finding{
		Location: finding.Location{Path: "a.go", Line: line},
		RuleID:   "correctness.error-handling", Severity: finding.Medium, Title: "The error is dropped", Body: "Check it.",
	}
	for _, apply := range changes {
		apply(&r)
	}
	r.Title = r.Finding.Title
	r.Record = fingerprint.Record{
		Location: r.Finding.Location, Rule: r.Finding.RuleID, Severity: r.Finding.Severity,
		Symbol: r.Record.Symbol, Deterministic: r.Record.Deterministic, Secret: r.Record.Secret,
	}
	if r.Record.Secret {
		r.Title = "A secret"
	}
	return r
}

func fixed(r *policy.Ruling)   { r.Status, r.Outcome, r.State = evolution.Resolved, evolution.Fixed, "" }
func skipped(r *policy.Ruling) { r.Status, r.Outcome = evolution.Unresolved, evolution.Unknown }
func linted(r *policy.Ruling)  { r.Record.Deterministic = true }
func ignored(r *policy.Ruling) { r.State, r.Why = policy.Ignored, "it is only a test" }

func graded(severity finding.Severity) change {
	return func(r *policy.Ruling) { r.Finding.Severity = severity }
}
