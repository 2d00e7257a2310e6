package match

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/parallel"
)

// SortByFile returns the positions below n in order of their paths and, within a file, as
// compare has it.
func SortByFile(n int, pathOf func(i int) string, compare func(i, j int) int) []int {
	// Findings come file by file, so it is stretches of them that are gathered.
	type stretch struct{ from, to int }
	stretches := map[string][]stretch{}
	for from := 0; from < n; {
		path, to := pathOf(from), from+1
		for to < n && pathOf(to) == path {
			to++
		}
		stretches[path], from = append(stretches[path], stretch{from, to}), to
	}
	all, files := make([]int, 0, n), make([][]int, 0, len(stretches))
	for _, path := range slices.Sorted(maps.Keys(stretches)) {
		first := len(all)
		for _, s := range stretches[path] {
			for i := s.from; i < s.to; i++ {
				all = append(all, i)
			}
		}
		files = append(files, all[first:])
	}
	parallel.Each(len(files), func(i int) { slices.SortFunc(files[i], compare) })
	return all
}

// sortedByFile returns some subjects in the order of [SortByFile].
func sortedByFile(subjects []*subject, compare func(a, b *subject) int) []*subject {
	order := SortByFile(len(subjects), func(i int) string { return subjects[i].path }, func(i, j int) int { return compare(subjects[i], subjects[j]) })
	sorted := make([]*subject, len(order))
	for i, at := range order {
		sorted[i] = subjects[at]
	}
	return sorted
}

func comparePlaces(a, b *subject) int {
	if a.path != b.path {
		return strings.Compare(a.path, b.path)
	}
	return cmp.Compare(a.line, b.line)
}

// compareSubjects is an order that owes nothing to the order of the input.
func compareSubjects(a, b *subject) int {
	if order := comparePlaces(a, b); order != 0 {
		return order
	}
	if order := cmp.Or(CompareLocations(&a.Location, &b.Location), cmp.Compare(a.Text.Text, b.Text.Text), strings.Compare(a.Rule, b.Rule)); order != 0 {
		return order
	}
	if a.Deterministic && b.Deterministic && a.Severity == b.Severity && a.Code().Hash() == b.Code().Hash() && a.Text.Hashes == b.Text.Hashes {
		return cmp.Compare(a.position, b.position)
	}
	x, y := a.Digest(), b.Digest()
	return cmp.Or(bytes.Compare(x[:], y[:]), cmp.Compare(a.position, b.position))
}

// CompareLocations orders locations by file, then by place.
func CompareLocations(a, b *finding.Location) int {
	if a.Path != b.Path {
		return strings.Compare(a.Path, b.Path)
	}
	if a.Line != b.Line {
		return cmp.Compare(a.Line, b.Line)
	}
	return cmp.Or(cmp.Compare(a.Column, b.Column), cmp.Compare(a.EndLine, b.EndLine), cmp.Compare(a.EndColumn, b.EndColumn), cmp.Compare(a.Side, b.Side))
}
