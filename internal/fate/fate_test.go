package fate_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/fate"
)

func tree(text string) *code.Tree {
	return code.NewTree(map[string]code.Content{"pay.py": {Presence: code.Present, Data: []byte(text)}}, nil)
}

func TestFindingAboutDeletedCode(t *testing.T) {
	const reversal = "    ledger.reverse(card.number, amount)\n"
	const source = "def refund(card, amount):\n    gateway.refund(card.token, amount)\n" + reversal + "    return receipt(card)\n"
	with, without := tree(source), tree(strings.Replace(source, reversal, "", 1))
	f := finding.Finding{Location: finding.Location{Path: "pay.py", Line: 3, Side: finding.OldSide}, Title: "The refund is no longer booked"}
	records := fingerprint.Recorder{}.Records(finding.Run{Findings: []finding.Finding{f}}, code.Change{Before: with, After: without})

	between := func(before, after *code.Tree) fate.Fate {
		return fate.Trace(records, code.Change{Before: before, After: after})[0].Fate
	}
	assert.Equal(t, fate.Untouched, between(without, without), "still deleted")
	assert.Equal(t, fate.Edited, between(without, with), "put back")
	assert.Equal(t, fate.Disturbed, between(nil, with), "it may never have been gone")
}

func TestSeriousFindingOnAComment(t *testing.T) {
	at := finding.Location{Path: "pay.py", Line: 1}
	records := fingerprint.Recorder{}.Records(finding.Run{Findings: []finding.Finding{
		{Location: at, RuleID: "sec.injection", Title: "SQL injection"},
		{Location: at, RuleID: "CWE-798", Title: "Password in a comment"},
	}}, code.Change{After: tree("# run the query\nrun(query)\n")})
	traced := fate.Trace(records, code.Change{After: tree("run(query)\n")})
	assert.Equal(t, fate.Disturbed, traced[0].Fate, "the bug is in the code below")
	assert.Equal(t, fate.Edited, traced[1].Fate, "the secret was in the comment")
}
