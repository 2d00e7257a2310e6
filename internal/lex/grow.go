package lex

import "slices"

// Grow makes room for one more item in a list that was made of the first done bytes of a
// text. It makes room for the rest of the text too, by the density so far: growing as append
// does would leave five times a long list's size as garbage.
func Grow[T any](list []T, done, total int) []T {
	if len(list) < cap(list) {
		return list
	}
	return grow(list, done, total)
}

func grow[T any](list []T, done, total int) []T {
	const sample = 64 // fewer items say little of the density
	n := int64(len(list))
	if n < sample {
		return slices.Grow(list, sample)
	}
	// A dense start must not ask for much more than the text could need.
	rest := n * int64(total-done) / int64(max(done, 1))
	if rest > 16*n {
		rest = 3 * n
	}
	return append(make([]T, 0, n+rest+(n+rest)/8), list...)
}
