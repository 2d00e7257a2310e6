package collector

import (
	"os"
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
	returnsTo := func(want uint64) {
		assert.Eventually(t, func() bool { runtime.GC(); return percent() == want }, time.Minute, time.Millisecond)
	}
	if os.Getenv("GOGC") != "" {
		t.Skip("GOGC is set")
	}
	const usual uint64 = 100
	returnsTo(usual) // after init

	t.Setenv("GOGC", "100")
	delayFirstCollection()
	assert.Equal(t, usual, percent(), "the user's setting holds")

	t.Setenv("GOGC", "")
	delayFirstCollection()
	assert.NotEqual(t, usual, percent())
	returnsTo(usual)
}
