package main

import (
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestOnlyTheFirstCollectionIsDelayed(t *testing.T) {
	percent := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	usual := percent()

	t.Setenv("GOGC", "100")
	delayFirstCollection()
	assert.Equal(t, usual, percent(), "the user's setting holds")

	t.Setenv("GOGC", "")
	runtime.GC() // so that none is under way
	delayFirstCollection()
	assert.NotEqual(t, usual, percent())
	assert.Eventually(t, func() bool { runtime.GC(); return percent() == usual }, time.Minute, time.Millisecond)
}
