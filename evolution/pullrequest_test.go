package evolution_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

const shopSource = `import db


def find_order(order_id):
    cursor = db.connect().cursor()
    cursor.execute("SELECT * FROM orders WHERE id = " + order_id)
    row = cursor.fetchone()
    cursor.close()
    return row


def average_price(items):
    total = sum(item.price for item in items)
    count = len(items)
    return total / count
`

// Versions of shop.py, by what became of line 6.
var (
	shopFixed     = strings.Replace(shopSource, `" + order_id)`, `%s", [order_id])`, 1)
	shopDisturbed = strings.Replace(shopSource, "    return row\n", "    log_lookup(order_id)\n    return row or {}\n", 1)
	shopShifted   = "import os\nimport sys\n" + shopSource
)

// shopBlocker is serious, and shopNit is a lesser finding on the same line.
var (
	shopBlocker = finding.Finding{
		Location: finding.Location{Path: "shop.py", Line: 6}, RuleID: "sec.injection", Severity: finding.Blocker,
		Title: "SQL injection through order_id", Body: "The query is built by concatenating `order_id`.",
	}
	shopNit = finding.Finding{
		Location: finding.Location{Path: "shop.py", Line: 6}, RuleID: "general.other", Severity: finding.Low,
		Title: "Selecting every column fetches unused data",
	}
	shopDivision = finding.Finding{
		Location: finding.Location{Path: "shop.py", Line: 15}, RuleID: "correctness.error-handling", Severity: finding.Medium,
		Title: "Division by zero when items is empty",
	}
)

func modelRun(findings ...finding.Finding) finding.Run {
	return finding.Run{Producer: "model", Findings: findings}
}

func linterRun(findings ...finding.Finding) finding.Run {
	return finding.Run{Producer: "linter", Deterministic: true, Findings: findings}
}

// shopTree holds one version of shop.py; "" is a tree from which it is deleted.
func shopTree(source string) *code.Tree {
	content := code.Content{Presence: code.Present, Data: []byte(source)}
	if source == "" {
		content = code.Content{Presence: code.Absent}
	}
	return code.NewTree(map[string]code.Content{"shop.py": content}, nil)
}

// A pullRequest is a history that is stored as JSON between reviews.
type pullRequest struct {
	t       *testing.T
	history evolution.History
	tree    *code.Tree
	// For the next review:
	key   string
	facts evolution.Facts
}

// follow matches runs on a head with the history.
func (pr *pullRequest) follow(head string, tree *code.Tree, runs ...finding.Run) evolution.Comparison {
	review := finding.Review{Key: pr.key}
	for _, run := range runs {
		run.Head = head
		review.Runs = append(review.Runs, run)
	}
	pr.facts.Code = code.Change{Before: pr.tree, After: tree}
	return evolution.Follow(pr.history, evolution.Observe(review, fingerprint.Recorder{}, code.Change{After: tree}), pr.facts.Code)
}

// review classifies runs on a head, and keeps the history.
func (pr *pullRequest) review(head string, tree *code.Tree, runs ...finding.Run) evolution.Result {
	pr.t.Helper()
	result := pr.follow(head, tree, runs...).Classify(pr.facts)
	data, err := json.Marshal(result.History)
	require.NoError(pr.t, err)
	pr.history, err = evolution.ParseHistory(data)
	require.NoError(pr.t, err)
	if pr.history.Head() == head {
		pr.tree = tree
	}
	return result
}

// push is review of a version of shop.py, where one entry is expected.
func (pr *pullRequest) push(head, source string, runs ...finding.Run) evolution.Entry {
	pr.t.Helper()
	entries := pr.review(head, shopTree(source), runs...).Entries
	require.Len(pr.t, entries, 1)
	return entries[0]
}

// standing is a status, with the outcome if there is one.
func standing(t evolution.Tracked) string {
	return strings.TrimSpace(string(t.Status) + " " + string(t.Outcome))
}

// dispose returns a well-founded disposition of a finding at a head.
func dispose(t evolution.Tracked, kind finding.DispositionKind, head string) finding.Disposition {
	return finding.Disposition{
		PriorReviewKey: t.Origins[0], FindingID: t.ID, Kind: kind, Explanation: "The caller validates it.",
		Evidence: []finding.Quote{{Head: head, Path: "shop.py", Text: "cursor = db.connect().cursor()"}},
	}
}

func disposing(run finding.Run, dispositions ...finding.Disposition) finding.Run {
	run.Dispositions = dispositions
	return run
}
