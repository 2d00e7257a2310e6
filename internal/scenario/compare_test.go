package scenario_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/provider/providertest"
)

// A spySource lists what it is asked for, and can fail.
type spySource struct {
	providertest.Source
	readErr, changedErr error

	mu    sync.Mutex
	calls []string
}

func (s *spySource) note(call string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.calls = append(s.calls, call)
}

func (s *spySource) Read(ctx context.Context, rev, path string) (code.Content, error) {
	s.note(rev + ":" + path)
	content, err := s.Source.Read(ctx, rev, path)
	return content, errors.Join(err, s.readErr)
}

func (s *spySource) Changed(ctx context.Context, from, to string) ([]string, error) {
	s.note(from + ".." + to)
	paths, err := s.Source.Changed(ctx, from, to)
	return paths, errors.Join(err, s.changedErr)
}

var usersFixed = strings.Replace(usersSource, `name = '" + user_name + "'"`, `name = ?"`, 1)

func TestOnlyNeededFilesAreRead(t *testing.T) {
	tests := []struct {
		reason, now string
		want        []string
	}{
		{"the flagged code is in its place", usersSource, []string{"old:users.py", "now:users.py"}},
		{"it may have moved", usersFixed, []string{"old:users.py", "now:users.py", "old..now", "old:changed.py", "now:changed.py"}},
	}
	for _, test := range tests {
		source := &spySource{Source: providertest.Source{
			"old": {"users.py": usersSource, "changed.py": "a = 1\n", "same.py": "b = 1\n"},
			"now": {"users.py": test.now, "changed.py": "a = 2\n", "same.py": "b = 1\n"},
		}}
		outside := runOn("now")
		for _, path := range []string{"../same.py", ".git/config"} {
			outside.Findings = append(outside.Findings, reportAt(path, 1, finding.Low, "", "Trailing space"))
		}
		outside.Dispositions = []finding.Disposition{{Evidence: []finding.Quote{{Head: "now", Path: "lib/../same.py"}}}}

		_, err := samefind.Tracker{Source: source}.Compare(t.Context(), runOn("old", injectionAt("users.py", 3), injectionAt("users.py", 3)), outside, samefind.Scope{})
		require.NoError(t, err)
		assert.Subset(t, test.want, source.calls, test.reason)
		assert.Len(t, source.calls, len(test.want), test.reason)
	}
}

func TestSearchForMovedCodeIsBounded(t *testing.T) {
	crowd := func(extension string) providertest.Files {
		files := providertest.Files{"users.py": usersFixed}
		for i := range 10_001 {
			files[fmt.Sprintf("generated/%d.%s", i, extension)] = "x\n"
		}
		return files
	}
	old, before := providertest.Files{"users.py": usersSource}, runOn("", injectionAt("users.py", 3))
	assert.Equal(t, evolution.Fixed, compareAcross(t, old, crowd("json"), before, runOn(""))[0].Outcome, "files of another kind need not be read")
	assert.Equal(t, evolution.Unresolved, compareAcross(t, old, crowd("py"), before, runOn(""))[0].Status, "a search that was cut short shows nothing")

	renamed := crowd("json")
	maps.Copy(renamed, providertest.Files{"users.pyx": usersSource})
	delete(renamed, "users.py")
	assert.Equal(t, "users.pyx", compareAcross(t, old, renamed, before, runOn(""))[0].Finding.Path, "a file of the same name is read")
}

func TestSourceErrorsAreErrors(t *testing.T) {
	files := providertest.Source{"old": {"users.py": usersSource}, "now": {"users.py": usersFixed}}
	broken := errors.New("disk on fire")
	for _, source := range []*spySource{{Source: files, readErr: broken}, {Source: files, changedErr: broken}} {
		_, err := samefind.Tracker{Source: source}.Compare(t.Context(), runOn("old", injectionAt("users.py", 3)), runOn("now"), samefind.Scope{})
		require.ErrorIs(t, err, broken)
	}

	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := samefind.Tracker{}.Track(cancelled, evolution.History{}, finding.Review{}, samefind.Scope{})
	require.ErrorIs(t, err, context.Canceled)
}

func TestInvalidRunsAreRefused(t *testing.T) {
	var tracker samefind.Tracker
	_, err := tracker.Compare(t.Context(), runOn(""), runOn("", injectionAt("a.py", 1), finding.Finding{}), samefind.Scope{})
	require.ErrorContains(t, err, "later run: findings[1]: no text")

	_, err = tracker.Identify(t.Context(), runOn("", finding.Finding{Body: strings.Repeat("x", limit.TextBytes+1)}), samefind.Scope{})
	require.ErrorIs(t, err, finding.ErrTooLarge)

	_, err = tracker.Track(t.Context(), evolution.History{}, finding.Review{Runs: []finding.Run{runOn("a"), runOn(""), runOn("b")}}, samefind.Scope{})
	require.ErrorContains(t, err, `different heads, "a" and "b"`)
}

func TestFindingOnTheOldSide(t *testing.T) {
	removed := reportAt("users.py", 10, finding.High, "", "greet is removed, but the mailer still calls it")
	removed.Side = finding.OldSide
	for reason, head := range map[string]providertest.Files{"code was deleted": {"users.py": lookupFunc}, "the file was deleted": {}} {
		tracker := samefind.Tracker{Source: providertest.Source{"base": {"users.py": usersSource}, "h1": head, "h2": head}}
		result, err := tracker.Compare(t.Context(), runOn("h1", removed), runOn("h2"), samefind.Scope{Base: "base"})
		require.NoError(t, err)
		assert.Equal(t, "greet", result.Entries[0].Record.Symbol, reason)
		assert.Equal(t, evolution.Unresolved, result.Entries[0].Status, reason)
	}
}

func TestDispositionQuotesAnotherFile(t *testing.T) {
	const guard = "user_name = escape_sql(request.name)"
	files := providertest.Files{"users.py": usersSource, "views.py": guard + "\n"}
	before := runOn("", injectionAt("users.py", 3))
	carried := compareAcross(t, files, files, before, runOn(""))[0]

	after := finding.Run{Dispositions: []finding.Disposition{{
		PriorReviewKey: carried.Origins[0], FindingID: carried.ID, Kind: finding.FalsePositive,
		Evidence: []finding.Quote{{Head: "now", Path: "views.py", Text: guard}},
	}}}
	assert.Equal(t, evolution.FalsePositive, compareAcross(t, files, files, before, after)[0].Outcome)
}

func TestStabilityOfReruns(t *testing.T) {
	tracker := samefind.Tracker{Source: providertest.Source{"": {"users.py": usersSource}}}
	empty := reportAt("users.py", 5, finding.Medium, "", "rows may be empty, which raises IndexError")
	steady := finding.Run{Producer: "steady", Findings: []finding.Finding{injectionAt("users.py", 3)}}

	got, err := tracker.Stability(t.Context(), []finding.Run{
		{Producer: "erratic", Findings: []finding.Finding{injectionAt("users.py", 3), empty}},
		steady,
		{Producer: "erratic", Findings: []finding.Finding{rewordedAt("users.py", 4)}},
		steady,
		{Producer: "erratic", Findings: []finding.Finding{empty}},
	}, samefind.Scope{})
	require.NoError(t, err)
	assert.Equal(t, []evolution.Stability{
		{Producer: "erratic", Reruns: 2, Chances: 4, Returned: 2, Reworded: 1, Regraded: 1, Moved: 1},
		{Producer: "steady", Reruns: 1, Chances: 1, Returned: 1},
	}, got)

	_, err = tracker.Stability(t.Context(), []finding.Run{steady}, samefind.Scope{})
	require.ErrorContains(t, err, "nothing to measure")
}
