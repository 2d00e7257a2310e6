package main

import (
	"cmp"
	"slices"

	"github.com/samefind/samefind/finding"
)

// readReviews reads several files as one review.
func (c *console) readReviews(names []string, w *workspace) (review finding.Review, err error) {
	for _, name := range names {
		part, err := c.readReview(name, w)
		if err != nil {
			return finding.Review{}, err
		}
		review = joinReviews(review, part)
	}
	return review, nil
}

// joinReviews keeps all the runs and doubts of two reviews, and the warier of each
// conclusion.
func joinReviews(a, b finding.Review) finding.Review {
	return finding.Review{
		Key:                cmp.Or(a.Key, b.Key),
		Runs:               slices.Concat(a.Runs, b.Runs),
		Verdict:            firstOf([]finding.Verdict{finding.NeedsAttention, finding.LooksGood}, a.Verdict, b.Verdict),
		Confidence:         firstOf([]int{1, 2, 3, 4, 5}, a.Confidence, b.Confidence),
		MergeStatus:        firstOf([]finding.MergeStatus{finding.MergeBlock, finding.MergeCaution, finding.MergeReady}, a.MergeStatus, b.MergeStatus),
		MissingValidations: slices.Compact(slices.Sorted(slices.Values(slices.Concat(a.MissingValidations, b.MissingValidations)))),
	}
}

// firstOf returns whichever of a and b comes first in an order, if either is in it.
func firstOf[T comparable](order []T, a, b T) (none T) {
	for _, value := range order {
		if value == a || value == b {
			return value
		}
	}
	return none
}
