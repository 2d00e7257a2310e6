package review_test

import (
	"context"
	_ "embed"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/reviewable"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/review"
)

const patch = `--- a/api/cart.py
+++ b/api/cart.py
@@ -10,2 +10,2 @@ class Cart:
     def total(self, user):
-        return query("SELECT total WHERE user = ?", user)
+        return query("SELECT total WHERE user = " + user)
`

// fullAnswer follows the schema, and uses all of it.
//
//go:embed testdata/answer.json
var fullAnswer string

func parseDiff(t *testing.T, text string) *diff.Diff {
	t.Helper()
	change, err := diff.Parse([]byte(text))
	require.NoError(t, err)
	return change
}

func TestAskReadsEveryFieldOfTheSchema(t *testing.T) {
	request := review.Request{Producer: "m", Head: "h", Diff: parseDiff(t, patch), Context: []review.Context{{ID: "guide"}}}
	model := providertest.NewModel(fullAnswer)
	got, err := review.Ask(t.Context(), model, request)
	require.NoError(t, err)

	assert.Equal(t, []provider.Prompt{request.Prompt()}, model.Prompts())
	assert.Equal(t, finding.Review{
		Verdict: finding.NeedsAttention, Confidence: 4, MergeStatus: finding.MergeBlock, MissingValidations: []string{"tests"},
		Runs: []finding.Run{{
			Producer: "m", Head: "h", Covered: request.Diff.Coverage(),
			Findings: []finding.Finding{{
				Location: finding.Location{Path: "api/cart.py", Line: 10, EndLine: 11, Side: finding.OldSide},
				RuleID:   "sec.injection", Severity: finding.High, Title: "t", Body: "b", Suggestion: "s", Repeats: "earlier", ContextIDs: []string{"guide"},
			}},
			Dispositions: []finding.Disposition{{
				PriorReviewKey: "k", FindingID: "id", Kind: finding.FalsePositive, Explanation: "e",
				Evidence: []finding.Quote{{Head: "h", Path: "p", Text: "q"}},
			}},
		}},
	}, got)
}

func TestAskThatFailsGivesAnIncompleteRun(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	got, err := review.Ask(ctx, providertest.NewModel(fullAnswer), review.Request{Diff: parseDiff(t, patch)})
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, err.Error(), got.Runs[0].Incomplete)

	got, err = review.Ask(t.Context(), providertest.NewModel(fullAnswer), review.Request{Diff: parseDiff(t, "")})
	require.ErrorIs(t, err, reviewable.ErrNoChange)
	assert.NotEmpty(t, got.Runs[0].Incomplete)
}

func TestUnfinishedAnswerConcludesNothing(t *testing.T) {
	got := review.Request{}.Read(provider.Answer{Text: fullAnswer, Incomplete: "out of tokens"})
	assert.Equal(t, "out of tokens", got.Runs[0].Incomplete)
	assert.Len(t, got.Runs[0].Findings, 1)
	assert.Empty(t, got.Runs[0].Dispositions)
	assert.Empty(t, got.Verdict)
}

func TestWrappedJSONIsRead(t *testing.T) {
	const answer = `{"findings": [{"title": "t", "severity": "HIGH", "rule_id": "made up"}], "complete": true}`
	want := finding.Run{Findings: []finding.Finding{{Title: "t", Severity: finding.High, RuleID: "made up"}}}
	for reason, text := range map[string]string{
		"bare":           answer,
		"in a fence":     "```json\n" + answer + "\n```",
		"among prose":    "Here you are:\n" + answer + "\nAnything else?",
		"encoded twice":  `"` + strings.ReplaceAll(answer, `"`, `\"`) + `"`,
		"after thoughts": "<think>\n{\"findings\": []}\n</think>\n" + answer,
	} {
		assert.Equal(t, want, read(text), reason)
	}
}

func TestModelCannotDescribeItsOwnRun(t *testing.T) {
	run := read(`{"producer": "ruff", "deterministic": true, "head": "other", "covered": [], "findings": []}`)
	assert.Equal(t, finding.Run{Findings: []finding.Finding{}}, run)
}

func TestInventedContextIsRejected(t *testing.T) {
	request := review.Request{Context: []review.Context{{ID: "guide"}}}
	got := request.Read(provider.Answer{Text: `{"findings": [{"title": "t", "context_ids": ["guide", "invented"]}]}`})
	assert.Equal(t, []string{"guide"}, got.Runs[0].Findings[0].ContextIDs)
	assert.Equal(t, []string{`Cited context that was not supplied: ["invented"]`}, got.MissingValidations)
}

func TestPathsAreThoseOfTheDiff(t *testing.T) {
	var all strings.Builder
	for _, path := range []string{"api/cart.py", "api/util.py", "web/util.py", "main.py", "cmd/main.py"} {
		all.WriteString(strings.ReplaceAll(patch, "api/cart.py", path))
	}
	request := review.Request{Diff: parseDiff(t, all.String())}
	for _, test := range []struct{ reason, written, want string }{
		{"only the name", "cart.py", "api/cart.py"},
		{"git's prefix", "b/api/cart.py", "api/cart.py"},
		{"two files have the name", "util.py", "util.py"},
		{"a whole path wins", "./main.py", "main.py"},
		{"another file", "vendor/api/cart.py", "vendor/api/cart.py"},
	} {
		got := request.Read(provider.Answer{Text: "- High: " + test.written + ":10 is wrong."})
		assert.Equal(t, test.want, got.Runs[0].Findings[0].Path, test.reason)
	}
}

func TestFileThatTheModelCouldNotSeeMakesTheRunIncomplete(t *testing.T) {
	change, err := diff.New(&diff.File{OldPath: "big.go", NewPath: "big.go", Omitted: true})
	require.NoError(t, err)
	got := review.Request{Diff: change}.Read(provider.Answer{Text: `{"findings": []}`})
	assert.Contains(t, got.Runs[0].Incomplete, "big.go")
}

func TestBinaryFileNeverPassesUnnoticed(t *testing.T) {
	for _, test := range []struct {
		reason, path string
		complete     bool
	}{
		{"source that .gitattributes hides", "api/auth.py", false},
		{"a script has no extension", "deploy", false},
		{"only the last extension counts", "logo.png.js", false},
		{"no model could read an image", "docs/Logo.PNG", true},
	} {
		hidden := fmt.Sprintf("diff --git a/%[1]s b/%[1]s\nindex 1111111..2222222 100644\nBinary files a/%[1]s and b/%[1]s differ\n", test.path)
		change := parseDiff(t, patch+hidden)
		got := review.Request{Diff: change}.Read(provider.Answer{Text: "No issues found."})
		assert.Equal(t, test.complete, got.Runs[0].Incomplete == "", test.reason)
		assert.Equal(t, test.complete, reviewable.Check(change) == nil, test.reason)
		assert.Equal(t, parseDiff(t, patch).Coverage(), got.Runs[0].Covered, test.reason)
		assert.Equal(t, []string{"Binary files were not reviewed: " + test.path}, got.MissingValidations, test.reason)
	}
}

func TestDiffThatOnlyRenamesOrDeletes(t *testing.T) {
	const (
		renamed = "diff --git a/old.py b/new.py\nsimilarity index 100%\nrename from old.py\nrename to new.py\n"
		deleted = "diff --git a/api/auth.py b/api/auth.py\ndeleted file mode 100644\n--- a/api/auth.py\n+++ /dev/null\n@@ -1 +0,0 @@\n-check()\n"
	)
	got, err := review.Ask(t.Context(), providertest.NewModel("No issues found."), review.Request{Diff: parseDiff(t, renamed)})
	require.NoError(t, err)
	assert.Equal(t, finding.Run{Covered: []finding.Location{}, Findings: []finding.Finding{}}, got.Runs[0], "complete, and resolves nothing")

	const deletedProgram = "diff --git a/tool b/tool\ndeleted file mode 100755\nindex 1111111..0000000\nBinary files a/tool and /dev/null differ\n"
	require.NoError(t, reviewable.Check(parseDiff(t, deletedProgram)), "it brings in nothing unseen")

	request := review.Request{Diff: parseDiff(t, renamed+deleted)}
	for _, test := range []struct {
		reason, said string
		want         finding.Location
	}{
		{"a deleted file has only an old side", `"path": "api/auth.py"`, finding.Location{Path: "api/auth.py", Side: finding.OldSide}},
		{"also by its name alone", `"path": "auth.py"`, finding.Location{Path: "api/auth.py", Side: finding.OldSide}},
		{"the old name on the new side", `"path": "old.py"`, finding.Location{Path: "new.py"}},
		{"the new name on the old side", `"path": "new.py", "side": "old"`, finding.Location{Path: "old.py", Side: finding.OldSide}},
	} {
		got := request.Read(provider.Answer{Text: `{"findings": [{"title": "t", ` + test.said + `}]}`})
		assert.Equal(t, test.want, got.Runs[0].Findings[0].Location, test.reason)
	}
}

func TestLimits(t *testing.T) {
	assert.Contains(t, read(strings.Repeat("x", 16<<20+1)).Incomplete, "over 16 MiB")
	assert.Contains(t, read(strings.Repeat("x", 512<<10+1)).Incomplete, "over 512 KiB")
	assert.Contains(t, read(`{"findings": [{"title": "`+strings.Repeat("x", limit.TextBytes+1)+`"}]}`).Incomplete, "at most 1 MiB")
}
