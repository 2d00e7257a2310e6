package intake_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/limit"
)

func TestCheckRun(t *testing.T) {
	validate := func(f finding.Finding) error {
		return intake.CheckRun(finding.Run{Findings: []finding.Finding{{Title: "Fine"}, f}})
	}
	require.NoError(t, validate(finding.Finding{Body: "Enough"}))
	require.ErrorContains(t, validate(finding.Finding{Title: " "}), `findings[1]: no text`)
	require.ErrorContains(t, validate(finding.Finding{Title: "A", Location: finding.Location{Line: -1}}), "count from 1")
	require.ErrorIs(t, validate(finding.Finding{Body: strings.Repeat("a", limit.TextBytes+1)}), finding.ErrTooLarge)
	require.ErrorIs(t, intake.CheckRun(finding.Run{Producer: strings.Repeat("p", 2000)}), finding.ErrTooLarge)
	require.ErrorIs(t, intake.CheckRun(finding.Run{Findings: make([]finding.Finding, limit.Findings+1)}), finding.ErrTooLarge)
}
