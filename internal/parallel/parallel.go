// Package parallel spreads independent, pure work over the processors.
package parallel

import (
	"runtime"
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
