package parallel_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/parallel"
)

func TestCollectKeepsTheOrder(t *testing.T) {
	work := func(items []int, i int) []int {
		for range i % 3 {
			items = append(items, i)
		}
		return items
	}
	for _, n := range []int{0, 1, 2, 64, 65, 10_000} {
		var want []int
		for i := range n {
			want = work(want, i)
		}
		assert.Equal(t, want, parallel.Collect(n, work), n)
	}
}
