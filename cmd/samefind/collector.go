package main

import (
	"os"
	"runtime"
	"runtime/debug"
)

// delayFirstCollection lets the heap grow to some 32 MB before garbage is first
// collected, where Go waits for 4 MB. A usual pull request is done by then, and a
// large input goes on at the usual pace. GOGC, if it is set, decides instead.
func delayFirstCollection() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const percent = 800 // the 4 MB grow with this setting
	usual := debug.SetGCPercent(percent)
	// Nothing refers to this object, so the first collection runs its cleanup.
	runtime.AddCleanup(new(*int), func(usual int) { debug.SetGCPercent(usual) }, usual)
}
