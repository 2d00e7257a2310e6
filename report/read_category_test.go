package report_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestARunsCategory(t *testing.T) {
	for id, want := range map[string]string{`"lint/api/"`: "lint/api", `"lint/api/2026-01-02"`: "lint/api", `"run-7"`: "", `null`: ""} {
		run := read(t, `{"version": "2.1.0", "runs": [{"automationDetails": {"guid": "g", "id": `+id+`}, "results": []}]}`)
		assert.Equal(t, want, run.Category, id)
	}
	assert.Equal(t, "api", read(t, `{"category": "api", "findings": []}`).Category)
}
