package baseline_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/finding"
)

// The first release wrote the file. It took all four findings for secrets by their
// wording, and stored none of their words.
func TestSecretsOfVersion1StayAccepted(t *testing.T) {
	frozen, err := os.ReadFile("testdata/v1-secrets.json")
	require.NoError(t, err)
	src := files{
		"Dockerfile": "FROM x\nENV API_KEY madeUp3Vb8Nc5Hs6\n",
		"app.py": "import os\n\nDB_PASS = \"madeUp7Kq2Lr9\"\n\n\ndef save(tx):\n    tx.commit()\n\n\n" +
			"def connect(db):\n    return db.login(\"app\", \"swordfish\")\n",
	}
	report := func(path string, line int, rule, title string) finding.Finding {
		return finding.Finding{Location: finding.Location{Path: path, Line: line}, RuleID: rule, Severity: finding.High, Title: title}
	}
	for _, findings := range [][]finding.Finding{{
		report("app.py", 3, "hardcoded-secret", "Hard-coded password madeUp7Kq2Lr9"),
		report("app.py", 7, "correctness.logic", "Transaction is committed before the foreign key check"),
		report("app.py", 11, "security", "The login password is hard-coded"),
		report("Dockerfile", 2, "CWE-798", "ENV sets madeUp3Vb8Nc5Hs6"),
	}, {
		report("app.py", 3, "security", "Read the database login from the environment, not madeUp7Kq2Lr9"),
		report("app.py", 11, "hardcoded-credentials", "'swordfish' is written into connect"),
		report("Dockerfile", 2, "secret", "The image holds an API key"),
	}} {
		for i, match := range apply(parse(t, string(frozen)), src, finding.Run{Producer: "model", Findings: findings}, baseline.Date{}) {
			assert.True(t, match.Absorbed, findings[i].Title)
		}
	}
}
