// Package linediff compares two files line by line.
package linediff

import (
	"slices"
	"sort"
)

// Origins returns, for each line of after, its number in before, or 0 if it is new. It
// is a patience diff, whose work stays near linear however often lines repeat.
func Origins(before, after []string) []int {
	const maxDepth = 8
	origins := make([]int, len(after))
	var pair func(from, to linePair, depth int)
	pair = func(from, to linePair, depth int) {
		for ; from.i < to.i && from.j < to.j && before[from.i] == after[from.j]; from.i, from.j = from.i+1, from.j+1 {
			origins[from.j] = from.i + 1
		}
		for ; from.i < to.i && from.j < to.j && before[to.i-1] == after[to.j-1]; to.i, to.j = to.i-1, to.j-1 {
			origins[to.j-1] = to.i
		}
		anchors := longestInOrder(uniqueLines(before, after, from, to))
		if len(anchors) == 0 || depth == maxDepth {
			return
		}
		for _, anchor := range append(anchors, to) { // each is the first line of the next part
			pair(from, anchor, depth+1)
			from = anchor
		}
	}
	pair(linePair{}, linePair{len(before), len(after)}, 0)
	return origins
}

// A linePair is an index into the lines before, and one into those after.
type linePair struct{ i, j int }

// uniqueLines returns the lines that stand once in each side of a part, in the order of after.
func uniqueLines(before, after []string, from, to linePair) (pairs []linePair) {
	type count struct{ before, after, i int }
	counts := map[string]count{}
	for i := from.i; i < to.i; i++ {
		counts[before[i]] = count{before: counts[before[i]].before + 1, i: i}
	}
	for _, line := range after[from.j:to.j] {
		c := counts[line]
		c.after++
		counts[line] = c
	}
	for j := from.j; j < to.j; j++ {
		if c := counts[after[j]]; c.before == 1 && c.after == 1 {
			pairs = append(pairs, linePair{c.i, j})
		}
	}
	return pairs
}

// longestInOrder returns the most pairs that are also in the order of before.
func longestInOrder(pairs []linePair) []linePair {
	var ends []int // of the best sequence of each length
	previous := make([]int, len(pairs))
	for n, p := range pairs {
		length := sort.Search(len(ends), func(k int) bool { return pairs[ends[k]].i > p.i })
		if length > 0 {
			previous[n] = ends[length-1]
		}
		if length == len(ends) {
			ends = append(ends, 0)
		}
		ends[length] = n
	}
	longest := make([]linePair, len(ends))
	for k := range slices.Backward(ends) {
		longest[k] = pairs[ends[k]]
		if k > 0 {
			ends[k-1] = previous[ends[k]]
		}
	}
	return longest
}
