// Package parallel spreads independent, pure work over the processors.
package parallel

import (
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Each calls work for every i below n, in no fixed order, and waits.
func Each(n int, work func(i int)) {
	workers := min(n, runtime.GOMAXPROCS(0))
	// Batches keep neighbours, which often share a file, on one processor.
	batch := max(1, n/(64*max(workers, 1)))
	var next atomic.Int64
	drain := func() {
		for end := int(next.Add(int64(batch))); end-batch < n; end = int(next.Add(int64(batch))) {
			for i := end - batch; i < min(end, n); i++ {
				work(i)
			}
		}
	}
	var group sync.WaitGroup
	for range workers - 1 {
		group.Go(drain)
	}
	drain()
	group.Wait()
}

// Within is [Each] for work inside that of another Each, which has the processors busy
// unless this part is much the largest.
func Within(n int, work func(i int)) {
	const large = 1000
	if n >= large {
		Each(n, work)
		return
	}
	for i := range n {
		work(i)
	}
}

// Collect returns what work appends for each i below n, in order of i.
func Collect[T any](n int, work func(items []T, i int) []T) []T {
	return slices.Concat(Batches(n, work)...)
}

// Batches is [Collect] with the items left in several lists, which spares a copy.
func Batches[T any](n int, work func(items []T, i int) []T) [][]T {
	const batchSize = 64
	batches := make([][]T, (n+batchSize-1)/batchSize)
	Each(len(batches), func(b int) {
		first := b * batchSize
		items := work(nil, first)
		items = slices.Grow(items, len(items)*min(n-first, batchSize)) // The rest are likely to give as many.
		for i := first + 1; i < min(n, first+batchSize); i++ {
			items = work(items, i)
		}
		batches[b] = items
	})
	return batches
}
