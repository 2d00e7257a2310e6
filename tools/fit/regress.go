package main

import (
	"math"

	"github.com/samefind/samefind/internal/match"
)

type vector = [match.Fitted]float64

// regress fits a logistic regression by Newton's method, with one feature left out
// unless that is match.Fitted.
func regress(examples []example, without match.Feature) (weights vector) {
	const (
		steps = 10
		// ridge keeps weights small where few examples speak for them.
		ridge = 1e-3
	)
	for range steps {
		var slope vector
		var curve [match.Fitted]vector
		for i := range examples {
			e := &examples[i]
			var x vector
			for f := range match.Fitted {
				if f != without {
					x[f] = float64(e.strengths[f])
				}
			}
			p := 1 / (1 + math.Exp(-e.odds(&weights)))
			miss := p
			if e.same {
				miss--
			}
			for f, strength := range x {
				if strength == 0 {
					continue
				}
				slope[f] += e.weight * miss * strength
				bend := e.weight * p * (1 - p) * strength
				for g := range x {
					curve[f][g] += bend * x[g]
				}
			}
		}
		for f := range weights {
			slope[f] += ridge * weights[f]
			curve[f][f] += ridge
		}
		for f, step := range solve(curve, slope) {
			weights[f] -= step
		}
	}
	for f, w := range weights {
		weights[f] = math.Round(100*w) / 100
	}
	return weights
}

func (e *example) odds(weights *vector) (sum float64) {
	for f, w := range weights {
		sum += w * float64(e.strengths[f])
	}
	return sum
}

// loss is the weighted log loss of some weights on the examples.
func loss(examples []example, weights vector) (sum float64) {
	for i := range examples {
		odds := examples[i].odds(&weights)
		if examples[i].same {
			odds = -odds
		}
		sum += examples[i].weight * math.Log1p(math.Exp(odds))
	}
	return sum
}

// solve returns x such that a·x = b. The matrix is positive definite, so it needs no pivoting.
func solve(a [match.Fitted]vector, b vector) vector {
	for i := range a {
		for j := range a {
			if j == i {
				continue
			}
			ratio := a[j][i] / a[i][i]
			for k := range a {
				a[j][k] -= ratio * a[i][k]
			}
			b[j] -= ratio * b[i]
		}
	}
	for i := range b {
		b[i] /= a[i][i]
	}
	return b
}
