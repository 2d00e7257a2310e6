package evolution_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
)

func TestCodeThatComesBack(t *testing.T) {
	tests := []struct {
		reason, closing string
		kind            finding.DispositionKind
		head, source    string
		open            bool
	}{
		{"a fix is reverted", shopFixed, "", "h3", shopSource, true},
		{"the branch is reset", shopFixed, "", "h1", shopSource, true},
		{"the line returns among other changes", shopFixed, "", "h3", "import os\n" + shopDisturbed, true},
		{"it returns in another style", shopFixed, "", "h3", strings.Replace(shopSource, `("SELECT * FROM orders WHERE id = " + order_id)`, `(f"SELECT * FROM orders WHERE id = {order_id}")`, 1), true},
		{"the fix is edited", shopFixed, "", "h3", strings.Replace(shopFixed, "[order_id]", "(order_id,)", 1), false},
		{"a deleted file is restored", "", "", "h3", shopSource, true},
		{"what a disposition rested on is reverted", shopDisturbed, finding.Resolved, "h3", shopSource, true},
		{"it is not", shopDisturbed, finding.Resolved, "h3", "import os\n" + shopDisturbed, false},
		{"a false positive rests on no change", shopDisturbed, finding.FalsePositive, "h1", shopSource, false},
	}
	for _, test := range tests {
		t.Run(test.reason, func(t *testing.T) {
			pr, run := &pullRequest{t: t}, modelRun()
			first := pr.push("h1", shopSource, modelRun(shopBlocker))
			if test.kind != "" {
				run = disposing(run, dispose(first.Tracked, test.kind, "h2"))
			}
			require.False(t, pr.push("h2", test.closing, run).Open())

			pr.review(test.head, shopTree(test.source), modelRun())
			got := pr.history.Findings[0]
			assert.Equal(t, first.ID, got.ID)
			assert.Equal(t, test.open, got.Open())
			assert.Equal(t, test.open, got.ClosedBy == "")
		})
	}
}

func TestAFileThatReturnsToTheDiff(t *testing.T) {
	pr := &pullRequest{t: t, facts: evolution.Facts{Diff: diffOf(t, "shop.py")}}
	pr.push("h1", shopSource, modelRun(shopBlocker))
	pr.facts.Diff = diffOf(t, "other.py")
	require.Equal(t, evolution.ByLeavingDiff, pr.push("h2", shopSource, modelRun()).ClosedBy)
	assert.Empty(t, pr.review("h3", shopTree(shopSource), modelRun()).Entries)
	pr.facts.Diff = diffOf(t, "shop.py")
	assert.Equal(t, evolution.Unresolved, pr.push("h4", shopShifted, modelRun()).Status)
}

func TestOfTheReportedLinesTheBestFitCounts(t *testing.T) {
	const source = "def remove(store, order):\n    audit.note(order)\n    store.delete(order)\n"
	at := func(line int) finding.Run {
		return modelRun(finding.Finding{Location: finding.Location{Path: "shop.py", Line: line}, Title: "No permission check before delete"})
	}
	for _, lines := range [][]int{{3, 2}, {2, 3}} {
		for edit, fixed := range map[[2]string]bool{{"audit.note", "audit.write"}: false, {"store.delete", "store.archive_own"}: true} {
			pr := &pullRequest{t: t}
			pr.push("h1", source, at(lines[0]))
			pr.push("h2", source, at(lines[1]))
			got := pr.push("h3", strings.Replace(source, edit[0], edit[1], 1), modelRun())
			assert.Equal(t, fixed, got.Outcome == evolution.Fixed, "lines %v, %v", lines, edit)
		}
	}
}

func TestADispositionNeedsAChange(t *testing.T) {
	const caller = "def view(request):\n    return find_order(request.id)\n"
	checked := strings.Replace(caller, "request.id", "int(request.id)", 1)
	tests := []struct {
		reason, head, shop, view, quoted string
		accepted                         bool
	}{
		{"the same head", "h1", shopSource, caller, "view.py", false},
		{"an empty commit", "h2", shopSource, caller, "view.py", false},
		{"a comment", "h2", "# Orders.\n" + shopSource, caller, "shop.py", false},
		{"another function of its file", "h2", strings.Replace(shopSource, "/ count", "/ max(count, 1)", 1), caller, "shop.py", false},
		{"a file that is not quoted", "h2", shopSource, checked, "shop.py", false},
		{"the quoted file", "h2", shopSource, checked, "view.py", true},
		{"its own function", "h2", shopDisturbed, caller, "shop.py", true},
		{"its own function, in the work tree", "h1", shopDisturbed, caller, "shop.py", true},
	}
	for _, test := range tests {
		pr := &pullRequest{t: t}
		first := pr.review("h1", treeOf(map[string]string{"shop.py": shopSource, "view.py": caller}), modelRun(shopBlocker)).Entries[0]
		d := dispose(first.Tracked, finding.Resolved, test.head)
		if test.quoted == "view.py" {
			d.Evidence[0].Path, d.Evidence[0].Text = "view.py", "return find_order("
		}
		result := pr.review(test.head, treeOf(map[string]string{"shop.py": test.shop, "view.py": test.view}), disposing(modelRun(), d))
		assert.Equal(t, test.accepted, len(result.Accepted) == 1, test.reason)
	}
}

func TestALintersReportDoesNotEaseAModelsFinding(t *testing.T) {
	lesser := shopBlocker
	lesser.Severity = finding.High
	pr := &pullRequest{t: t}
	require.True(t, pr.push("h1", shopSource, linterRun(shopBlocker), modelRun(lesser)).Record.Deterministic)
	assert.True(t, pr.push("h2", strings.Replace(shopSource, "cursor.execute", "await cursor.execute", 1), modelRun()).Open())
	assert.Equal(t, evolution.Fixed, pr.push("h3", shopFixed, modelRun()).Outcome)
}
