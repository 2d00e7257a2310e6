package scenario_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
)

func BenchmarkPublishUnchanged(b *testing.B) {
	for _, n := range []int{50, 500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			pull := newPull(b)
			pull.options.Planner.Budget = 500
			run := modelRun(pull.pushHandlers(n)...)
			pull.publish(run)
			for b.Loop() {
				_, err := pull.try(run)
				require.NoError(b, err)
			}
			b.ReportMetric(float64(len(pull.discussion().Comments)-1), "history-pages")
		})
	}
}
