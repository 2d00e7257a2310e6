package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/review"
)

const (
	unsafeCart  = "def total(user):\n    return query('SELECT total WHERE user = ' + user)\n"
	cartPatch   = "--- /dev/null\n+++ b/cart.py\n@@ -0,0 +1,2 @@\n+def total(user):\n+    return query('SELECT total WHERE user = ' + user)\n"
	hiddenPatch = "diff --git a/cart.py b/cart.py\nindex 1111111..2222222 100644\nBinary files a/cart.py and b/cart.py differ\n"
	cartReview  = `{"findings": [{"path": "cart.py", "line": 2, "severity": "high", "title": "Query is concatenated"}]}`
)

// says answers in the forms of all three vendors at once.
func says(text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		quoted, _ := json.Marshal(text)
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %[1]s}, "finish_reason": "stop"}],
			"content": [{"type": "text", "text": %[1]s}], "stop_reason": "end_turn",
			"candidates": [{"content": {"parts": [{"text": %[1]s}]}, "finishReason": "STOP"}]}`, quoted)
	}
}

func serveModel(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

func reviewAt(t *testing.T, url, vendor string, more ...string) invocation {
	t.Helper()
	return invoke(t, cartPatch, append([]string{"review", "-", "--vendor", vendor, "--model", "m", "--base-url", url}, more...)...)
}

func TestSchemaCommand(t *testing.T) {
	assert.JSONEq(t, string(review.Schema(nil)), invoke(t, "", "schema").stdout)
}

func TestPromptCommand(t *testing.T) {
	got := invoke(t, cartPatch, "prompt", "-", "--guidance", tempFile(t, "guide.md", "\uFEFFMind\r\nthe style."))
	require.Equal(t, exitDone, got.status, got.stderr)
	assert.Contains(t, got.stdout, review.TaxonomyBlock(nil))
	assert.Contains(t, got.stdout, "\n\nMind\nthe style.")
	assert.Contains(t, got.stdout, "1 +def total(user):")
}

func TestPromptRefusesADiffThatHidesTheChange(t *testing.T) {
	for want, patch := range map[string]string{"--text": hiddenPatch, "nothing to review": ""} {
		got := invoke(t, patch, "prompt", "-")
		assert.Equal(t, exitError, got.status, want)
		assert.Contains(t, got.stderr, want)
		assert.Empty(t, got.stdout, want)
	}
}

func TestReviewSendsNoVendorsKeyToAnotherServer(t *testing.T) {
	for _, variable := range []string{"OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "GEMINI_API_KEY"} {
		t.Setenv(variable, "the-vendors-key")
	}
	t.Setenv("OPENAI_CUSTOM_HEADERS", "X-Key: the-vendors-key")
	t.Setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Key: the-vendors-key")
	url := serveModel(t, func(w http.ResponseWriter, r *http.Request) {
		assert.NotContains(t, fmt.Sprint(r.Header, r.URL), "the-vendors-key")
		says(cartReview)(w, r)
	})
	for _, vendor := range []string{"openai", "anthropic", "gemini"} {
		var run finding.Run
		reviewAt(t, url, vendor, "--head", "h").decode(t, exitDone, &run)
		assert.Equal(t, finding.Run{
			Producer: vendor, Head: "h", Covered: []finding.Location{{Path: "cart.py", Line: 1, EndLine: 2}},
			Findings: []finding.Finding{{Location: finding.Location{Path: "cart.py", Line: 2}, Severity: finding.High, Title: "Query is concatenated"}},
		}, run)
	}
}

func TestReviewKeepsTheModelsConclusion(t *testing.T) {
	const conclusion = `"verdict": "needs-attention", "confidence": 2, "mergeStatus": "caution", "missingValidations": ["tests"]`
	var got finding.Review
	reviewAt(t, serveModel(t, says(`{"findings": [], `+conclusion+`}`)), "openai").decode(t, exitDone, &got)
	assert.Equal(t, finding.Review{Verdict: finding.NeedsAttention, Confidence: 2, MergeStatus: finding.MergeCaution, MissingValidations: []string{"tests"}}, got)
}

func TestEachKeyStaysWithItsAddress(t *testing.T) {
	const paired, other = "http://127.0.0.1:1/paired", "http://127.0.0.1:1/other"
	environment := map[string]string{"OPENAI_API_KEY": "vendor's\n", "OPENAI_BASE_URL": paired, modelKeyVariable: "ours"}
	for _, test := range []struct {
		reason string
		flags  modelFlags
		want   endpoint
		err    string
	}{
		{"the vendor's pair of variables", modelFlags{Vendor: "openai"}, endpoint{paired, "vendor's"}, ""},
		{"another server", modelFlags{Vendor: "openai", BaseURL: new(other)}, endpoint{other, "ours"}, ""},
		{"no key stands in for the vendor's", modelFlags{Vendor: "gemini"}, endpoint{}, "set GEMINI_API_KEY"},
		{"an unset shell variable does not mean the vendor", modelFlags{Vendor: "openai", BaseURL: new("")}, endpoint{}, "not a web address"},
	} {
		got, err := test.flags.endpoint(func(name string) string { return environment[name] })
		assert.Equal(t, test.want, got, test.reason)
		if test.err != "" {
			assert.ErrorContains(t, err, test.err, test.reason)
		}
	}
	assert.Equal(t, []string{"HOME=h"}, withoutOurSecrets([]string{"SAMEFIND_TOKEN=t", "HOME=h", modelKeyVariable + "=k"}))
}

func TestReviewFollowsNoRedirect(t *testing.T) {
	elsewhere := serveModel(t, func(http.ResponseWriter, *http.Request) { t.Error("the request went to another server") })
	url := serveModel(t, http.RedirectHandler(elsewhere, http.StatusTemporaryRedirect).ServeHTTP)
	for _, vendor := range []string{"openai", "anthropic", "gemini"} {
		assert.Equal(t, exitError, reviewAt(t, url, vendor).status, vendor)
	}
}

func TestFailedReviewPassesNoGate(t *testing.T) {
	stall := func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}
	for want, got := range map[string]invocation{
		"nothing in it says that the review is complete": reviewAt(t, serveModel(t, says("I can't help with that.")), "openai"),
		"404":               reviewAt(t, serveModel(t, http.NotFound), "anthropic"),
		"raise --timeout":   reviewAt(t, serveModel(t, stall), "gemini", "--timeout", "50ms"),
		"as binary":         invoke(t, hiddenPatch, "review", "-", "--vendor", "openai", "--model", "m", "--base-url", serveModel(t, says("LGTM"))),
		"nothing to review": invoke(t, "", "review", "-", "--", "never-run"),
	} {
		var run finding.Run
		got.decode(t, exitError, &run)
		assert.NotEmpty(t, run.Incomplete, want)
		assert.Contains(t, got.stderr, want)
		assert.Equal(t, exitError, invoke(t, got.stdout, "check", "-", "--repo", t.TempDir()).status, want)
	}
}

func TestReviewByAProgram(t *testing.T) {
	answer := tempFile(t, "answer", "[answer]\ntext = - High: the query is concatenated (cart.py:2)\\nReview complete: 1 finding\n")
	git, err := exec.LookPath("git")
	require.NoError(t, err)

	var run finding.Run
	invoke(t, cartPatch, "review", "-", "--", git, "config", "--file", answer, "answer.text").decode(t, exitDone, &run)
	assert.Equal(t, filepath.Base(git), run.Producer)
	assert.Equal(t, []finding.Finding{
		{Location: finding.Location{Path: "cart.py", Line: 2}, Severity: finding.High, Title: "the query is concatenated"},
	}, run.Findings)
}

func TestReviewUsage(t *testing.T) {
	for want, args := range map[string][]string{
		"name one model":         {"-"},
		"unknown vendor":         {"-", "--vendor", "acme", "--model", "m"},
		"--history needs --head": {"-", "--history", "h.json", "--", "never-run"},
		"damaged.json":           {"-", "--history", tempFile(t, "damaged.json", "{"), "--head", "h", "--", "never-run"},
	} {
		got := invoke(t, cartPatch, append([]string{"review"}, args...)...)
		assert.Equal(t, exitError, got.status, want)
		assert.Contains(t, got.stderr, want)
		assert.Empty(t, got.stdout, want)
	}
}

// The model learns of an earlier finding from the prompt alone, and clears it.
func TestDispositionGoesFromPromptToGate(t *testing.T) {
	repo, history := newRepo(t), filepath.Join(t.TempDir(), "history.json")
	push := func(files map[string]string, model func(head string) http.HandlerFunc) int {
		head := repo.commit(files)
		run := reviewAt(t, serveModel(t, model(head)), "openai", "--head", head, "--history", history)
		require.Equal(t, exitDone, run.status, run.stderr)
		return invoke(t, run.stdout, "check", "-", "--repo", repo.dir, "--history", history).status
	}
	always := func(text string) func(string) http.HandlerFunc {
		return func(string) http.HandlerFunc { return says(text) }
	}
	disposes := func(head string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			var request struct{ Messages []struct{ Content string } }
			assert.NoError(t, json.NewDecoder(r.Body).Decode(&request))
			_, shown, _ := strings.Cut(request.Messages[1].Content, `{"priorReviewKey"`)
			names, _, _ := strings.Cut(shown, `,"path"`)
			says(fmt.Sprintf(`{"findings": [], "priorFindingDispositions": [{"priorReviewKey"%s, "disposition": "resolved",
				"evidence": [{"headSha": %q, "path": "api.py", "quote": "total(str(int(user)))"}]}]}`, names, head))(w, r)
		}
	}

	assert.Equal(t, exitGateClosed, push(map[string]string{"cart.py": unsafeCart}, always(cartReview)))
	assert.Equal(t, exitGateClosed, push(map[string]string{"notes.txt": "later\n"}, always("No issues found.")))
	assert.Equal(t, exitDone, push(map[string]string{"api.py": "total(str(int(user)))\n"}, disposes))
}
