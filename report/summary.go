package report

import (
	"slices"
	"strconv"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

// The words that terminal text and Markdown share.

// waysOut tells a person what to do about a finding that is carried forward.
const waysOut = "A finding that was not reported again still counts until its code changes. " +
	"If it is gone, have the reviewer give a disposition, resolve its thread, ignore it inline, or accept it in the baseline."

func verdict(result policy.Result) string {
	switch {
	case len(result.Incomplete) > 0:
		return "Incomplete"
	case result.Passed:
		return "Passed"
	}
	return "Failed"
}

// stateCounts returns, say, "2 active, 40 baselined".
func stateCounts(result policy.Result) string {
	counts := map[policy.State]int{}
	for i := range result.Rulings {
		counts[result.Rulings[i].State]++
	}
	if len(result.Incomplete) > 0 && len(result.Rulings) == counts[""] {
		return "the review did not finish"
	}
	return tally(counts, policy.Active, policy.Allowed, policy.Ignored, policy.Baselined)
}

func tally[K ~string](counts map[K]int, order ...K) string {
	var parts []string
	for _, key := range order {
		if counts[key] > 0 {
			parts = append(parts, strconv.Itoa(counts[key])+" "+string(key))
		}
	}
	if parts == nil {
		return "no findings"
	}
	return strings.Join(parts, ", ")
}

// A group is a heading and the rulings under it, the most severe first.
type group struct {
	heading string
	rulings []*policy.Ruling
}

// groupsOf sorts out the rulings that a person should see. Baselined findings
// are only counted: there may be thousands, and all have been accepted.
func groupsOf(result policy.Result) []group {
	groups := []group{
		{"Blocking", where(result.Rulings, func(r *policy.Ruling) bool { return r.Blocking })},
		{"Within the limits", where(result.Rulings, func(r *policy.Ruling) bool { return r.State == policy.Active && !r.Blocking })},
		{"Allowed", where(result.Rulings, func(r *policy.Ruling) bool { return r.State == policy.Allowed })},
		{"Ignored", where(result.Rulings, func(r *policy.Ruling) bool { return r.State == policy.Ignored })},
	}
	for _, g := range groups {
		slices.SortStableFunc(g.rulings, func(a, b *policy.Ruling) int { return bySeverity(&a.Entry, &b.Entry) })
	}
	return slices.DeleteFunc(groups, func(g group) bool { return len(g.rulings) == 0 })
}

func bySeverity(a, b *evolution.Entry) int { return int(b.Finding.Severity) - int(a.Finding.Severity) }

// remark returns what a ruling's group does not already say about it.
func remark(r *policy.Ruling) string {
	var remarks []string
	if r.State == policy.Active && r.Status == evolution.Unresolved {
		remarks = append(remarks, "not reported again")
	}
	if r.Why != "" && r.Why != policy.NotExempt {
		remarks = append(remarks, r.Why)
	}
	return strings.Join(remarks, "; ")
}

func blocksOnCarried(result policy.Result) bool {
	return slices.ContainsFunc(result.Rulings, func(r policy.Ruling) bool { return r.Blocking && r.Status == evolution.Unresolved })
}

func place(l finding.Location) string {
	switch {
	case l.Path == "":
		return "(no file)"
	case l.Side == finding.OldSide:
		return l.String() + " (old)"
	}
	return l.String()
}

// scope returns what a marker silences.
func scope(ignore policy.Ignore) string {
	if len(ignore.Scopes) == 0 {
		return "any finding"
	}
	return strings.Join(ignore.Scopes, ", ")
}
