package gitlab_test

import (
	"cmp"
	"crypto/sha1"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/testkit/forgetest"
	"github.com/samefind/samefind/thread"
)

func TestASuggestionReplacesItsRange(t *testing.T) {
	s := newServer(t, files{"a.py": "one\ntwo\nfour\n"}, files{"a.py": "one\n2\n3\nfour\n"})
	s.job().Publish(finding.Finding{
		Location: finding.Location{Path: "a.py", Line: 2, EndLine: 4}, Title: "Spell numbers out", Suggestion: "```suggestion\nwords\n```",
	})
	opened := s.discussions[len(s.discussions)-1].Notes[0]
	assert.Contains(t, opened.Body, "```suggestion:-2+0\nwords\n```")
	assert.EqualValues(t, 4, opened.Position["new_line"])
	file := fmt.Sprintf("%x", sha1.Sum([]byte("a.py")))
	assert.Equal(t, object{
		"start": object{"line_code": file + "_3_2", "type": "new", "new_line": 2.0},
		"end":   object{"line_code": file + "_3_4", "type": "old", "old_line": 3.0, "new_line": 4.0},
	}, opened.Position["line_range"])
}

func TestADiffOfSeveralPages(t *testing.T) {
	head := files{}
	for n := range 61 {
		head[fmt.Sprint(n)] = "new\n"
	}
	patch, err := newServer(t, files{"a": "1\n"}, head).bot().Diff(t.Context())
	require.NoError(t, err)
	assert.Equal(t, 61, strings.Count(string(patch), "+new"))
}

func TestWhereAStatusGoes(t *testing.T) {
	const ownRef = "refs/merge-requests/7/head"
	for _, test := range []struct {
		reason                          string
		source, forkAccess, pipelineIn  int
		pipelineOf, project, commit, on string
	}{
		{reason: "no pipeline", source: targetID, project: "acme/shop", commit: "topic", on: "topic"},
		{reason: "a pipeline of the head", source: targetID, pipelineIn: targetID, pipelineOf: "topic", project: "acme/shop", commit: "topic", on: "9"},
		{reason: "merged results", source: forkID, pipelineIn: targetID, pipelineOf: "merged", project: "acme/shop", commit: "merged", on: "9"},
		{reason: "a pipeline of an older head", source: targetID, pipelineIn: targetID, pipelineOf: "main", project: "acme/shop", commit: "topic", on: "topic"},
		{reason: "a fork's pipeline", source: forkID, pipelineIn: forkID, pipelineOf: "topic", project: "2", commit: "topic", on: "9"},
		{reason: "a fork that we may only read", source: forkID, forkAccess: http.StatusForbidden, project: "acme/shop", commit: "topic", on: ownRef},
		{reason: "a private fork", source: forkID, forkAccess: http.StatusNotFound, project: "acme/shop", commit: "topic", on: ownRef},
	} {
		t.Run(test.reason, func(t *testing.T) {
			s := newServer(t, files{"a": "1\n"}, files{"a": "2\n"})
			s.Git("branch", "merged", strings.TrimSpace(s.Git("commit-tree", "-m", "Merge", "-p", "main", "-p", "topic", "topic^{tree}")))
			s.source, s.forkAccess = test.source, test.forkAccess
			if test.pipelineIn != 0 {
				s.pipeline = object{"id": 9, "project_id": test.pipelineIn, "sha": s.Resolve(test.pipelineOf), "ref": ownRef}
			}
			check := thread.Check{Name: "samefind/bot", ExternalID: "key", State: thread.Failed, Title: "1 blocker"}
			require.NoError(t, s.bot().Apply(t.Context(), thread.Write{Action: thread.SetCheck, Head: s.Head(), Check: check}))

			statuses := s.statuses[test.project+" "+s.Resolve(test.commit)]
			require.Len(t, statuses, 1, s.statuses)
			assert.Equal(t, test.on, fmt.Sprint(cmp.Or(statuses[0]["pipeline_id"], statuses[0]["ref"])))
			checks, err := s.bot().Checks(t.Context(), s.Head())
			require.NoError(t, err)
			assert.Equal(t, []thread.Check{check}, checks)
		})
	}
}

func TestThePolicyIsThatOfTheTargetsTip(t *testing.T) {
	forgetest.TestPolicyAtTheTip(t, newServer(t, files{"a": "1\n"}, files{"a": "2\n"}).job())
}
