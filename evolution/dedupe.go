package evolution

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/parallel"
)

// mergeOdds is the log-odds that merging two reports needs. It is more than a
// match needs: a reviewer that says two things at once usually means two.
const mergeOdds = 14

// Dedupe groups the reports of one problem. records[i] must be the record of
// findings[i]. Every position is in one group, whose first is its survivor: the
// most severe report, then the one with the longest body.
//
// A report joins a group only if it matches the survivor itself, so a chain of
// resemblances never merges two problems, and the survivors alone have nothing
// left to merge. A linter's findings are never merged with one another.
func Dedupe(findings []finding.Finding, records []fingerprint.Record) [][]int {
	records = records[:min(len(records), len(findings))]
	leader := make([]int, len(records))
	for i := range leader {
		leader[i] = i
	}
	if slices.ContainsFunc(records, func(r fingerprint.Record) bool { return !r.Deterministic }) {
		elect(findings, records, leader)
	}

	groups, single := make([][]int, len(records)), make([]int, len(records))
	for i := range groups {
		if single[i] = i; leader[i] == i {
			groups[i] = single[i : i+1 : i+1]
		}
	}
	for i, l := range leader {
		if l != i {
			groups[l] = append(groups[l], i)
		}
	}
	return slices.DeleteFunc(groups, func(group []int) bool { return group == nil })
}

// elect points each report that repeats a better one at that one.
func elect(findings []finding.Finding, records []fingerprint.Record, leader []int) {
	subjects := subjectsOf(records)
	slices.SortFunc(subjects, func(a, b subject) int {
		f, g := &findings[a.position], &findings[b.position]
		if order := cmp.Or(compareLocations(&f.Location, &g.Location), strings.Compare(f.Title, g.Title), strings.Compare(f.Body, g.Body),
			strings.Compare(f.Suggestion, g.Suggestion), slices.Compare(f.ContextIDs, g.ContextIDs)); order != 0 {
			return order
		}
		return compareSubjects(a, b)
	})
	outranks := func(i, j int32) int {
		f, g := &findings[subjects[i].position], &findings[subjects[j].position]
		return cmp.Or(cmp.Compare(g.Severity, f.Severity), cmp.Compare(len(g.Body), len(f.Body)), cmp.Compare(i, j))
	}

	// Rarity is left out of the weighing: it would shift as reports merge.
	index, sc := newCandidates(subjects, fingerprint.NewLexicon(records)), scale{}
	better, order := make([][]int32, len(subjects)), make([]int32, len(subjects))
	parallel.Each(len(subjects), func(j int) {
		order[j] = int32(j)
		better[j] = slices.DeleteFunc(index.of(&subjects[j]), func(i int32) bool {
			return outranks(i, int32(j)) >= 0 || !sc.repeats(&subjects[i], &subjects[j])
		})
		better[j] = slices.SortedFunc(slices.Values(better[j]), outranks)
	})
	slices.SortFunc(order, outranks)

	holdsLinter := map[int]bool{}
	for _, j := range order {
		s := &subjects[j]
		for _, i := range better[j] {
			head := int(subjects[i].position)
			if leader[head] == head && (!s.Deterministic || !holdsLinter[head]) {
				leader[s.position], holdsLinter[head] = head, holdsLinter[head] || s.Deterministic
				break
			}
		}
	}
}

// repeats reports whether two reports of one review are of one problem.
func (sc scale) repeats(a, b *subject) bool {
	if a.Deterministic && b.Deterministic || a.path != b.path {
		return false
	}
	return sc.weigh(a, b).odds() >= mergeOdds
}
