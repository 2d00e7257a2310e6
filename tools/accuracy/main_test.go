package main

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/tools/internal/labelled"
)

// The sample has one finding that is kept, one lost, one hidden and one new.
func TestScoresTheSample(t *testing.T) {
	var out strings.Builder
	require.NoError(t, options{Sets: []string{"testdata/sample.jsonl"}, View: []labelled.View{labelled.Whole, labelled.Stored}, Show: 1}.run(t.Context(), &out))
	assert.Equal(t, 2, strings.Count(out.String(), "lost 50.0% and crossed  0.0% of    2  hidden 50.0% of    2  cost 150.0"), out.String())
	assert.Contains(t, out.String(), "hidden in sample")
}

// Plain repeats with free-form labels and lines a little off, among other problems on the
// same lines. The weights are not fitted to them.
func TestAccuracyFloor(t *testing.T) {
	set, err := labelled.Load(t.Context(), "testdata/shop.jsonl", nil)
	require.NoError(t, err)
	for _, view := range []labelled.View{labelled.Whole, labelled.Stored, labelled.Codeless} {
		tally, err := score(set.Cases[0], view)
		require.NoError(t, err)
		rates := tally.Rates()
		assert.Equal(t, 170, rates.Seen, view)
		assert.LessOrEqual(t, rates.Lost, 25.0, view)
		assert.LessOrEqual(t, rates.Crossed+rates.Hidden, 6.0, view)
	}
}
