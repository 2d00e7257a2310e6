package evolution_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
)

func TestWhatClosedAFinding(t *testing.T) {
	tests := map[evolution.Closure]struct {
		first  finding.Run
		source string
		facts  func(id string) evolution.Facts
	}{
		"":                      {first: modelRun(shopBlocker), source: shopSource},
		evolution.ByFix:         {first: modelRun(shopBlocker), source: shopFixed},
		evolution.ByDeletion:    {first: modelRun(shopBlocker)},
		evolution.ByLinter:      {first: linterRun(shopBlocker), source: shopFixed},
		evolution.ByLapse:       {first: modelRun(shopNit), source: shopDisturbed},
		evolution.ByLeavingDiff: {modelRun(shopBlocker), shopSource, func(string) evolution.Facts { return evolution.Facts{Diff: diffOf(t, "other.py")} }},
		evolution.ByPerson:      {modelRun(shopBlocker), shopSource, func(id string) evolution.Facts { return evolution.Facts{Dismissed: []string{id}} }},
		evolution.ByOmission:    {modelRun(shopBlocker), shopSource, func(string) evolution.Facts { return evolution.Facts{TrustOmission: true} }},
	}
	for want, test := range tests {
		t.Run(string(want), func(t *testing.T) {
			pr := &pullRequest{t: t, facts: evolution.Facts{Diff: diffOf(t, "shop.py")}}
			first := pr.push("h1", shopSource, test.first)
			if test.facts != nil {
				pr.facts = test.facts(first.ID)
			}
			silent := test.first
			silent.Findings = nil
			assert.Equal(t, want, pr.push("h2", test.source, silent).ClosedBy)
			assert.Equal(t, want, pr.history.Findings[0].ClosedBy, "it is stored")
			assert.Empty(t, pr.push("h3", shopSource, test.first).ClosedBy, "reported again")
		})
	}
}
