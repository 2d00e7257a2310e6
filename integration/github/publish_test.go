package github_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/testkit/forgetest"
	"github.com/samefind/samefind/provider"
)

func (s *server) job() forgetest.Job {
	return forgetest.Job{Server: s.Server, Connect: func(token string) provider.Forge { return s.connect(s.URL, token) }}
}

func TestTheLifeOfAPullRequest(t *testing.T) {
	t.Parallel()
	forgetest.TestLife(t, func(base, head files) forgetest.Job { return newServer(t, base, head).job() })
}

func TestTheNextRunPostsWhatTheRateLimitLeft(t *testing.T) {
	s := smallServer(t)
	s.writesPerHour = 20
	job := s.job()
	findings := job.PushHandlers(65)
	_, err := job.Try(findings...)
	require.ErrorAs(t, err, new(*provider.RateLimitError))
	assert.Len(t, s.writes, 20)

	s.Advance(time.Hour)
	s.writesPerHour = 500
	job.Publish(findings...)
	assert.Len(t, job.Discussion().Threads, 65)
}

func TestATokenThatMayNotResolveLeavesOneNote(t *testing.T) {
	s := smallServer(t)
	s.mayResolve = false
	job := s.job()
	job.Publish(job.PushHandlers(1)...)
	for _, fix := range []string{"    return 0\n", "    return 1\n"} {
		job.Push(files{"handlers.py": "def handler_0(request):\n" + fix})
		assert.True(t, job.Publish().Gate.Passed)
	}
	comments := job.Discussion().Threads[0].Comments
	require.Len(t, comments, 2)
	assert.Contains(t, comments[1].Body, "No longer present as of")
}

func TestASuggestionReplacesItsRange(t *testing.T) {
	s := newServer(t, files{"a.py": "one\ntwo\nfour\n"}, files{"a.py": "one\n2\n3\nfour\n"})
	s.job().Publish(finding.Finding{
		Location: finding.Location{Path: "a.py", Line: 2, EndLine: 4}, Title: "Spell numbers out", Suggestion: "```suggestion\nwords\n```",
	})
	assert.Subset(t, s.threads[0].opening, object{"start_line": 2.0, "start_side": "RIGHT", "line": 4.0, "side": "RIGHT"})
	assert.Contains(t, s.threads[0].comments[0].body, "```suggestion\nwords\n```")
}

func TestAForksTokenGivesTheVerdict(t *testing.T) {
	s := smallServer(t)
	s.readOnly = true
	job := s.job()
	published, err := job.Try(job.PushHandlers(1)...)
	require.ErrorIs(t, err, samefind.ErrReadOnly)
	assert.NotEmpty(t, published.Gate.Violations)
}

func TestALimitThatNamesNoTimeLastsAMinute(t *testing.T) {
	s := smallServer(t)
	s.limitedUntil = s.Now().Add(59 * time.Second)
	forge := s.bot()
	err := forge.Apply(t.Context(), s.opening(1, "bug"))
	require.ErrorAs(t, err, new(*provider.RateLimitError))
	assert.NotErrorIs(t, err, provider.ErrNotPermitted, "it is no read-only token")
	assert.NoError(t, forge.Apply(t.Context(), s.opening(1, "bug")))
}

func TestThePolicyIsThatOfTheTargetsTip(t *testing.T) {
	forgetest.TestPolicyAtTheTip(t, smallServer(t).job())
}
