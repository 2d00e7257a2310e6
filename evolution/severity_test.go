package evolution_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/gating"
)

func graded(severity finding.Severity) finding.Finding {
	f := shopBlocker
	f.Severity = severity
	return f
}

func TestTheHighestGradeOfAReviewGates(t *testing.T) {
	for _, grades := range [][3]finding.Severity{
		{finding.Unknown, finding.Low, finding.High},
		{finding.Medium, finding.Unknown, finding.High},
		{finding.Unknown, finding.Blocker, finding.Blocker},
	} {
		got := (&pullRequest{t: t}).push("h1", shopSource, modelRun(graded(grades[0])), finding.Run{Producer: "other", Findings: []finding.Finding{graded(grades[1])}})
		assert.Equal(t, grades[2], gating.Severity(got.Record.Severity), grades)
	}
}

func TestAGradeFallsOnlyWithItsCode(t *testing.T) {
	edited := func(old, now string) string { return strings.Replace(shopSource, old, now, 1) }
	tests := []struct {
		reason, head, source string
		run                  func(...finding.Finding) finding.Run
		want                 finding.Severity
	}{
		{"a rerun", "h1", shopSource, modelRun, finding.Blocker},
		{"a push beside it", "h2", shopDisturbed, modelRun, finding.Blocker},
		{"an await", "h2", edited("cursor.execute", "await cursor.execute"), modelRun, finding.Blocker},
		{"a new call in it", "h2", edited("+ order_id", "+ clean(order_id)"), modelRun, finding.Info},
		{"a linter's settings", "h1", shopSource, linterRun, finding.Info},
	}
	for _, test := range tests {
		pr := &pullRequest{t: t}
		pr.push("h1", shopSource, test.run(shopBlocker))
		for range 2 {
			got := pr.push(test.head, test.source, test.run(graded(finding.Info)))
			assert.Equal(t, []finding.Severity{test.want, test.want}, []finding.Severity{got.Record.Severity, got.Finding.Severity}, test.reason)
		}
	}
}
