package evolution_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

func TestFindingAboutDeletedCode(t *testing.T) {
	tree := func(text string) *code.Tree {
		return code.NewTree(map[string]code.Content{"pay.py": {Presence: code.Present, Data: []byte(text)}}, nil)
	}
	with, without := tree(ledger), tree(strings.Replace(ledger, "    ledger.reverse(card.number, amount)\n", "", 1))
	f := said("pay.py", 10, "", "The refund is no longer booked")
	f.Side = finding.OldSide
	records := fingerprint.Recorder{}.Records(finding.Run{Findings: []finding.Finding{f}}, code.Change{Before: with, After: without})

	fate := func(before, after *code.Tree) evolution.Fate {
		return evolution.Trace(records, code.Change{Before: before, After: after})[0].Fate
	}
	assert.Equal(t, evolution.Untouched, fate(without, without), "still deleted")
	assert.Equal(t, evolution.Edited, fate(without, with), "put back")
	assert.Equal(t, evolution.Disturbed, fate(nil, with), "it may never have been gone")
}

func TestSeriousFindingOnAComment(t *testing.T) {
	before := revision{map[string]string{"a.py": "# run the query\nrun(query)\n"}, []finding.Finding{
		said("a.py", 1, "sec.injection", "SQL injection"), said("a.py", 1, "CWE-798", "Password in a comment"),
	}}
	_, records := before.read(revision{}, false)
	after, _ := revision{files: map[string]string{"a.py": "run(query)\n"}}.read(before, false)
	traced := evolution.Trace(records, code.Change{After: after})
	assert.Equal(t, evolution.Disturbed, traced[0].Fate, "the bug is in the code below")
	assert.Equal(t, evolution.Edited, traced[1].Fate, "the secret was in the comment")
}
