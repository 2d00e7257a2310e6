package collector

import (
	"os"
	"runtime"
	"runtime/metrics"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestEachDelayIsForOneCollection(t *testing.T) {
	percent := func() uint64 {
		sample := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		metrics.Read(sample)
		return sample[0].Value.Uint64()
	}
	returnsTo := func(want uint64) {
		assert.Eventually(t, func() bool { runtime.GC(); return percent() == want }, time.Minute, time.Millisecond)
	}
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC is set")
	}
	const usual uint64 = 100
	returnsTo(usual) // after init

	Expect(1 << 30)
	assert.Equal(t, usual, percent(), "the first collection has run")

	t.Setenv("GOGC", "100")
	start(32 << 20)
	assert.Equal(t, usual, percent(), "the user's setting holds")

	t.Setenv("GOGC", "")
	start(32 << 20)
	small := percent()
	Expect(1 << 30)
	assert.Greater(t, small, usual)
	assert.Greater(t, percent(), small)
	DropInput()
	assert.Equal(t, 2*usual, percent())
	returnsTo(usual)
}
