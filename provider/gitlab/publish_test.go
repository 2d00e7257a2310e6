package gitlab_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/testkit/forgetest"
	"github.com/samefind/samefind/provider"
)

func (s *server) job() forgetest.Job {
	return forgetest.Job{Server: s.Server, Connect: func(token string) provider.Forge { return s.connect(s.URL, token) }}
}

func TestTheLifeOfAMergeRequest(t *testing.T) {
	t.Parallel()
	forgetest.TestLife(t, func(base, head files) forgetest.Job { return newServer(t, base, head).job() })
}

func TestATruncatedDiffNeverPasses(t *testing.T) {
	s := smallServer(t)
	s.maxPatchBytes = 1
	gate := s.job().Publish().Gate
	assert.False(t, gate.Passed)
	assert.NotEmpty(t, gate.Incomplete)
}

func TestAnUnchangedRerunReadsByThePage(t *testing.T) {
	t.Parallel()
	requests := func(n int) int {
		s := smallServer(t)
		findings := s.job().PushHandlers(n)
		s.job().Publish(findings...)
		s.Requests = nil
		_, err := s.job().Try(findings...)
		assert.NoError(t, err)
		return len(s.Requests)
	}
	few, many := requests(5), requests(250)
	t.Logf("%d requests for 5 findings, %d for 250", few, many)
	assert.Equal(t, few+2, many)
}
