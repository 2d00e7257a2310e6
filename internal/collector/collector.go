// Package collector spares the command the garbage collections that would free little,
// and has it make more of those that cost little.
// It is a package so that it starts before the vendors' SDKs, whose initialisers
// would set off a collection before main. GOGC, if it is set, decides instead.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
)

const (
	usualPercent = 100
	// firstHeap is the size at which Go first collects, at the usual percentage. It grows with that.
	firstHeap = 4 << 20
)

// pace holds how far the next collection is put off.
var pace struct {
	sync.Mutex
	heap int64 // the size that the first one waits for, or 0 once it has run
	turn int   // counts the delays, of which only the last may end
}

// leastGrowth is what may be allocated before any collection. A usual pull request needs less.
const leastGrowth = 32 << 20

func init() { start(leastGrowth) }

func start(heap int64) {
	pace.Lock()
	defer pace.Unlock()
	pace.heap = heap
	delay(int(usualPercent * heap / firstHeap))
}

// Expect puts off the first collection while an input of some bytes is read. Nearly all that
// reading allocates is kept, and a collection would only scan the room that was made for it.
func Expect(bytes int64) {
	const growth = 4
	pace.Lock()
	defer pace.Unlock()
	if pace.heap > 0 {
		pace.heap += growth * bytes
		delay(int(usualPercent * pace.heap / firstHeap))
	}
}

// DropInput collects the bytes of a large input that has been read, so that its findings'
// records take their place. Those are kept too, so the heap may then triple before the next.
func DropInput() {
	runtime.GC()
	pace.Lock()
	defer pace.Unlock()
	pace.heap = 0
	delay(2 * usualPercent)
}

// delay sets the percentage for the next collection alone. The caller holds the lock.
func delay(percent int) {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(percent)
	pace.turn++
	// Nothing refers to this object, so the next collection runs its cleanup.
	runtime.AddCleanup(new(*int), func(turn int) {
		pace.Lock()
		defer pace.Unlock()
		if turn == pace.turn {
			pace.heap = 0
			delay(steadyPercent(measureHeap()))
		}
	}, pace.turn)
}

// steadyPercent returns by how much a heap may grow before the next collection. Go lets it
// double, so that the work of collecting keeps in step with what is allocated. But only the
// part that holds pointers takes any work, and analysed source holds few.
func steadyPercent(live, withPointers int64) int {
	growth := max(leastGrowth, live/5, min(live, 2*withPointers))
	return int(usualPercent * growth / max(live, firstHeap))
}

// measureHeap returns the bytes that the last collection kept, and those of them that it scanned.
func measureHeap() (live, withPointers int64) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
}
