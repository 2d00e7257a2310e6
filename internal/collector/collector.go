// Package collector spares a short run its garbage collections, by being imported.
// It is a package so that it starts before the vendors' SDKs, whose initialisers
// would set off a collection before main. Only the command imports it.
package collector

import (
	"os"
	"runtime"
	"runtime/debug"
)

func init() { delayFirstCollection() }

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
