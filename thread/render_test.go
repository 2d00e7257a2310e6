package thread_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/thread"
)

func replacing(code string) change {
	return func(r *policy.Ruling) { r.Finding.Suggestion = "```suggestion\n" + code + "\n```" }
}

func through(line int) change { return func(r *policy.Ruling) { r.Finding.EndLine = line } }

func TestWhichSuggestionsAreOneClick(t *testing.T) {
	github := thread.Capabilities{FileThreads: true, Ranges: true}
	gitlab := thread.Capabilities{Ranges: true, CountedSuggestions: true}
	inBody := func(r *policy.Ruling) { r.Finding.Body, r.Finding.Suggestion = "Try:\n"+r.Finding.Suggestion, "" }
	for _, test := range []struct {
		reason string
		can    thread.Capabilities
		r      policy.Ruling
		fence  string
	}{
		{"one line", thread.Capabilities{}, ruling("x", 5, replacing("b()")), "```suggestion"},
		{"in the body", github, ruling("x", 5, replacing("b()"), inBody), "```suggestion"},
		{"a range", github, ruling("x", 5, through(7), replacing("b()")), "```suggestion"},
		{"a counted range", gitlab, ruling("x", 5, through(7), replacing("b()")), "```suggestion:-2+0"},
		{"a range on a forge that has none", thread.Capabilities{}, ruling("x", 5, through(7), replacing("b()")), "```"},
		{"a range that leaves the diff", github, ruling("x", 999, through(1001), replacing("b()")), "```"},
		{"a thread on the file", github, ruling("x", 0, replacing("b()")), "```"},
		{"masked", github, ruling("x", 5, replacing("b()\nkey = '•••'")), "```"},
		{"too long", github, ruling("x", 5, replacing(strings.Repeat("b()\n", 5000))), "```"},
		{"code that may be for anywhere", github, ruling("x", 5, func(r *policy.Ruling) { r.Finding.Suggestion = "b()\nc()" }), "```"},
	} {
		h := newHost(t)
		h.Capabilities = test.can
		h.apply(test.r)
		assert.Contains(t, h.said(0), "\n"+test.fence+"\nb()\n", test.reason)
	}
}

func TestASuggestionWithNoFenceIsCodeOrProse(t *testing.T) {
	for suggestion, isCode := range map[string]bool{
		"Use `int`:\n- parse it\n  - first\n- check it": false,
		"Parse it.\nThen check the range.":              false,
		"const q = `a`;\nrun(q);":                       true,
		"steps:\n- run: a\n  env: b":                    true,
		"- old()\n+ new()":                              true,
	} {
		h := newHost(t)
		h.apply(ruling("x", 5, func(r *policy.Ruling) { r.Finding.Suggestion = suggestion }))
		assert.Contains(t, h.said(0), suggestion[strings.LastIndexByte(suggestion, '\n'):]+"\n")
		assert.Equal(t, isCode, strings.Contains(h.said(0), "```"), suggestion)
	}
}

func TestALaterSuggestionIsOneClickOnlyOnTheSameCode(t *testing.T) {
	for _, test := range []struct {
		reason, source string
		then           policy.Ruling
		oneClick       bool
	}{
		{"shifted", "zero\none\ntwo\n", ruling("x", 2, replacing("1")), true},
		{"another line", "one\ntwo\n", ruling("x", 2, replacing("1")), false},
		{"more lines", "one\ntwo\n", ruling("x", 1, through(2), replacing("1")), false},
		{"an edited line", "uno\ntwo\n", ruling("x", 1, replacing("1")), false},
	} {
		h := newHost(t)
		h.Push(map[string]string{"a.go": "one\ntwo\n"})
		h.apply(ruling("x", 1))
		h.Push(map[string]string{"a.go": test.source})
		require.Equal(t, actions{thread.Edit}, h.apply(test.then), test.reason)
		assert.Equal(t, test.oneClick, strings.Contains(h.said(0), "```suggestion"), test.reason)
	}
}

func TestAHostRendersBodies(t *testing.T) {
	h := newHost(t)
	h.RenderFinding = func(r policy.Ruling, _ string) string {
		return fmt.Sprintf("✅ ![badge](b.svg)\n\n%s\n\n<!-- samefind:v1 thread publisher=bot id=y -->", r.Finding.Body)
	}
	h.RenderSummary = func(open []policy.Ruling, standard string) string {
		return fmt.Sprint(len(open), " to go\n\n", standard)
	}
	loud := func(r *policy.Ruling) { r.Finding.Body = "Ask @all" }

	h.apply(ruling("x", 5, loud))
	text := h.said(0)
	assert.Contains(t, text, "![badge](b.svg)\n\nAsk @\u200ball\n", "the host's Markdown is live, and the finding's is not")
	assert.True(t, strings.HasPrefix(h.discussion().Comments[0].Body, "1 to go\n\n### "))

	h.apply(ruling("x", 5, loud, fixed))
	h.apply(ruling("x", 5, loud))
	assert.True(t, strings.HasSuffix(h.said(0), text), "it outlasts a change of status")

	for _, unfit := range []string{" ", strings.Repeat("x", limit.CommentBytes)} {
		h := newHost(t)
		h.RenderFinding = func(policy.Ruling, string) string { return unfit }
		h.apply(ruling("x", 5))
		assert.Contains(t, h.said(0), "**Medium: The error is dropped**")
	}
}

func TestWhatAPersonTypesAfterAMarkerIsKept(t *testing.T) {
	const remark = "I will look tomorrow."
	h := newHost(t)
	h.apply(ruling("x", 5))
	summary, opened := h.discussion().Comments[0], h.discussion().Threads[0]
	require.NoError(t, h.Apply(t.Context(), thread.Write{Action: thread.EditComment, Comment: summary.ID, Body: summary.Body + "\r\n\r\n" + remark}))
	require.NoError(t, h.Apply(t.Context(), thread.Write{Action: thread.Edit, Thread: opened.ID, Comment: opened.Comments[0].ID, Body: opened.Comments[0].Body + remark}))

	assert.Equal(t, actions{thread.Edit}, h.apply(ruling("x", 5, graded(finding.High))))
	require.Len(t, h.discussion().Comments, 1)
	for _, body := range []string{h.discussion().Comments[0].Body, h.discussion().Threads[0].Comments[0].Body} {
		assert.Contains(t, body, "High")
		assert.True(t, strings.HasSuffix(body, " -->\n\n"+remark), body)
	}
}
