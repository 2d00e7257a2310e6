package report_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/report"
)

func TestSARIFReadsBack(t *testing.T) {
	result := sampleCheck()
	for i := range result.Rulings {
		if r := &result.Rulings[i]; r.State == policy.Baselined {
			r.State = policy.Active
		}
	}
	got := read(t, checkAs(t, report.SARIF, result)).Clean("").Findings
	for i := range got {
		assert.NotEmpty(t, got[i].ProducerID)
		got[i].ProducerID, got[i].Category = "", ""
	}

	sql := result.Rulings[0].Finding
	sql.Body, sql.Suggestion = sql.Body+"\n\nSuggestion: "+sql.Suggestion, ""
	assert.Equal(t, []finding.Finding{
		sql,
		result.Rulings[1].Finding,
		result.Rulings[2].Finding,
		{RuleID: "general.other", Severity: finding.Low, Title: "The title is vague."},
		{Location: at("a:b.py", 0), RuleID: "F401", Severity: finding.Info, Title: "`os` is unused"},
	}, got, "all but the resolved and the ignored")
}

func TestEqualFingerprintsDoNotCollapse(t *testing.T) {
	_, result := manyResults(3)
	fingerprints := func() map[int]string {
		var issues []struct {
			Fingerprint string
			Location    struct{ Lines struct{ Begin int } }
		}
		require.NoError(t, json.Unmarshal([]byte(checkAs(t, report.CodeQuality, result)), &issues))
		byLine := map[int]string{}
		for _, issue := range issues {
			byLine[issue.Location.Lines.Begin] = issue.Fingerprint
		}
		return byLine
	}
	stable := result.Rulings[0].Record.Stable()
	want := map[int]string{1: stable, 2: stable + ":2", 3: stable + ":3"}
	assert.Equal(t, want, fingerprints())
	slices.Reverse(result.Rulings)
	assert.Equal(t, want, fingerprints(), "whatever the order")
}

func TestGitHubSARIFRefusesWhatGitHubWould(t *testing.T) {
	_, result := manyResults(25_001)
	var out bytes.Buffer
	require.ErrorIs(t, report.WriteCheck(&out, report.GitHubSARIF, result), finding.ErrTooLarge)
	assert.Zero(t, out.Len())

	result.Rulings[0].State = policy.Baselined
	assert.NoError(t, report.WriteCheck(&out, report.GitHubSARIF, result))
}
