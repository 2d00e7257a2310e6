// Package summary works out what people are told of a gate's decision. A
// terminal, a job summary and a pull request's comment only lay it out.
package summary

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/policy"
)

// A Verdict is the decision in one word.
type Verdict string

// The verdicts.
const (
	Passed     Verdict = "Passed"
	Failed     Verdict = "Failed"
	Incomplete Verdict = "Incomplete"
)

// A Gate is a gate's decision, sorted out for people.
type Gate struct {
	Verdict Verdict
	// Counts has the number of open findings in each state. Baselined ones are
	// only counted: there may be thousands, and all have been accepted.
	Counts map[policy.State]int
	// The other open findings, the most severe first.
	Blocking, WithinLimits, Allowed, Dismissed, Ignored []*policy.Ruling
	// Disposed holds the findings that the review closed by its own word.
	Disposed []*policy.Ruling
}

// Of summarises a result. The summary points into the result's rulings.
func Of(result policy.Result) Gate {
	g := Gate{Verdict: Failed, Counts: map[policy.State]int{}}
	if len(result.Incomplete) > 0 {
		g.Verdict = Incomplete
	} else if result.Passed {
		g.Verdict = Passed
	}
	for i := range result.Rulings {
		r := &result.Rulings[i]
		if r.State != "" {
			g.Counts[r.State]++
		}
		switch {
		case r.Blocking:
			g.Blocking = append(g.Blocking, r)
		case r.State == policy.Active:
			g.WithinLimits = append(g.WithinLimits, r)
		case r.State == policy.Allowed:
			g.Allowed = append(g.Allowed, r)
		case r.State == policy.Dismissed:
			g.Dismissed = append(g.Dismissed, r)
		case r.State == policy.Ignored:
			g.Ignored = append(g.Ignored, r)
		case r.ClosedBy == evolution.ByDisposition:
			g.Disposed = append(g.Disposed, r)
		}
	}
	for _, group := range g.Groups() {
		slices.SortStableFunc(group.Rulings, func(a, b *policy.Ruling) int { return cmp.Compare(b.Finding.Severity, a.Finding.Severity) })
	}
	return g
}

// A Group is a heading and the rulings under it.
type Group struct {
	Heading string
	Rulings []*policy.Ruling
}

// Groups returns the lists that are not empty, the most pressing first.
func (g Gate) Groups() []Group {
	return slices.DeleteFunc([]Group{
		{"Blocking", g.Blocking},
		{"Within the limits", g.WithinLimits},
		{"Allowed", g.Allowed},
		{"Dismissed", g.Dismissed},
		{"Ignored", g.Ignored},
		{ClosedByDisposition, g.Disposed},
	}, func(group Group) bool { return len(group.Rulings) == 0 })
}

// Findings returns, say, "2 active, 40 baselined".
func (g Gate) Findings() string {
	if g.Verdict == Incomplete && len(g.Counts) == 0 {
		return "the review did not finish"
	}
	return cmp.Or(Tally(g.Counts, policy.Active, policy.Allowed, policy.Dismissed, policy.Ignored, policy.Baselined), "no findings")
}

// Tally lists the counts of the given keys that are not zero, as in "2 new, 1 resolved".
func Tally[K ~string](counts map[K]int, keys ...K) string {
	var parts []string
	for _, key := range keys {
		if counts[key] > 0 {
			parts = append(parts, strconv.Itoa(counts[key])+" "+string(key))
		}
	}
	return strings.Join(parts, ", ")
}

// Plural returns, say, "1 finding" or "2 findings".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// ClosedByDisposition heads the findings that a reviewer closed by its own word.
const ClosedByDisposition = "Closed by a disposition"

// NotReported marks a finding that is carried forward from an earlier review.
const NotReported = "not reported again"

// Carried reports whether any of the findings is carried forward, so that the
// reader needs to be told the ways to close it.
func Carried(rulings []*policy.Ruling) bool {
	return slices.ContainsFunc(rulings, func(r *policy.Ruling) bool { return r.Status == evolution.Unresolved })
}

// Remark returns what a ruling's group does not already say about it.
func Remark(r *policy.Ruling) string {
	var remarks []string
	if r.State == policy.Active && r.Status == evolution.Unresolved {
		remarks = append(remarks, NotReported)
	}
	if r.ClosedBy == evolution.ByDisposition {
		remarks = append(remarks, Outcome(r.Outcome))
	}
	if r.Why != "" && r.Why != gating.NotExempt {
		remarks = append(remarks, r.Why)
	}
	return strings.Join(remarks, "; ")
}

// Outcome returns an outcome in words, or "" if it is unknown.
func Outcome(outcome evolution.Outcome) string {
	if outcome == evolution.Unknown {
		return ""
	}
	return strings.ReplaceAll(string(outcome), "_", " ")
}

// Stands reports whether a finding in this state is open, and nothing waives it.
func Stands(s policy.State) bool { return s == policy.Active || s == policy.Allowed }
