package collector

import (
	"os"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func currentPercent() uint64 {
	sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

func TestEachDelayIsForOneCollection(t *testing.T) {
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC is set")
	}
	const steady uint64 = usualPercent * leastGrowth / firstHeap // of this test's small heap
	returnsToSteady := func() {
		assert.Eventually(t, func() bool { runtime.GC(); return currentPercent() == steady }, time.Minute, time.Millisecond)
	}
	Expect(1 << 30)
	assert.Greater(t, currentPercent(), steady)
	returnsToSteady()

	Expect(1 << 30)
	assert.Equal(t, steady, currentPercent(), "the first collection has run")

	DropInput()
	assert.EqualValues(t, 2*usualPercent, currentPercent())
	returnsToSteady()

	t.Setenv("GOGC", "100")
	start(1 << 30)
	assert.Equal(t, steady, currentPercent(), "the user's setting holds")
}

func TestAHeapGrowsByWhatItCostsToCollect(t *testing.T) {
	const gigabyte = 1 << 30
	assert.Equal(t, 100, steadyPercent(gigabyte, gigabyte))
	assert.Equal(t, 50, steadyPercent(gigabyte, gigabyte/4))
	assert.Equal(t, 20, steadyPercent(1000<<20, 0))
	assert.Equal(t, 200, steadyPercent(16<<20, 0))
}
