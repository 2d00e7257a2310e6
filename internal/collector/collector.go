// Package collector spares the command the garbage collections that would free little.
// It is a package so that it starts before the vendors' SDKs, whose initialisers
// would set off a collection before main. GOGC, if it is set, decides instead.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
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

// A usual pull request is done before its heap has 32 MB.
func init() { start(32 << 20) }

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
			debug.SetGCPercent(usualPercent)
		}
	}, pace.turn)
}
