package evolution_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

func identify(source string, findings ...finding.Finding) []evolution.Identity {
	tree, _ := revision{files: map[string]string{"pay.py": source}}.read(revision{}, false)
	review := finding.Review{Runs: []finding.Run{{Findings: findings}}}
	return evolution.Observe(review, fingerprint.Recorder{}, code.Change{After: tree}).Identify()
}

func TestAFirstIDOutlastsShiftsAndRewording(t *testing.T) {
	first := identify(ledger, said("pay.py", 4, "sec.data-exposure", "The owner is logged"))
	later := identify("import re\n\n"+ledger, said("pay.py", 6, "CWE-532", "Personal data in the audit log"))
	assert.Equal(t, first[0].ID, later[0].ID)
}

func TestAFindingOnASecretsLineIsSecretToo(t *testing.T) {
	identities := identify("KEY = 'hunter2'\n", said("pay.py", 1, "CWE-798", "A"), said("pay.py", 1, "style", "Quote hunter2 twice"), said("pay.py", 2, "style", "B"))
	assert.True(t, identities[1].Record.Secret)
	assert.False(t, identities[2].Record.Secret)
}
