package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/tools/internal/labelled"
)

func TestRegressionFindsTheWeightsThatMadeItsExamples(t *testing.T) {
	want := vector{-2, 3, 0, -1}
	rng := rand.New(rand.NewPCG(1, 2))
	examples := make([]example, 20_000)
	for i := range examples {
		e := &examples[i]
		e.strengths = match.Strengths{1, rng.Float32(), rng.Float32(), rng.Float32()}
		e.same, e.weight = rng.Float64() < 1/(1+math.Exp(-e.odds(&want))), 1
	}
	got := regress(examples, match.Fitted)
	assert.InDeltaSlice(t, want[:], got[:], 0.15)

	without := regress(examples, 1)
	assert.Zero(t, without[1])
	assert.Greater(t, loss(examples, without), loss(examples, got))
}

func TestFitIsRepeatableAndHoldsOnOtherProjects(t *testing.T) {
	trials, err := options{Sets: []string{"testdata/short.jsonl"}}.load(t.Context())
	require.NoError(t, err)
	rest := slices.DeleteFunc(slices.Clone(trials), reserved)
	model := fit(rest)
	assert.Equal(t, model, fit(rest))

	scored := results{}
	scored.add(where(trials, reserved), model)
	assert.Less(t, scored[part{"short", labelled.Whole}].Rates().Cost(), 90.0, "matching nothing costs 100")

	source, err := generate(model)
	require.NoError(t, err)
	assert.Contains(t, string(source), "similarWords:")
}
