package thread_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/thread"
)

const someID, otherID = "0123456789abcdef", "fedcba9876543210"

// commanded returns the reason for which a writer's comment dismisses each finding.
func commanded(t *testing.T, comment string) map[string]string {
	state, err := thread.Read(thread.Discussion{Comments: []thread.Comment{{Author: thread.Account{Name: "dev", CanWrite: true}, Body: comment}}}, "bot")
	require.NoError(t, err)
	reasons := map[string]string{}
	for id, dismissals := range state.Dismissals() {
		reasons[id] = dismissals[0].Reason
	}
	return reasons
}

func TestTheCommandsSyntax(t *testing.T) {
	for comment, want := range map[string]map[string]string{
		"/samefind dismiss " + someID + " it is fine":                                 {someID: "it is fine"},
		"/samefind dismiss `" + strings.ToUpper(someID) + "`: it  is fine":            {someID: "it is fine"},
		"/samefind dismiss " + someID + ", " + otherID + " both":                      {someID: "both", otherID: "both"},
		"/samefind dismiss " + someID + " one\n/samefind dismiss " + otherID + " two": {someID: "one", otherID: "two"},
		"/samefind dismiss " + someID + " unlike " + otherID:                          {someID: "unlike " + otherID},
		"/samefind dismiss " + someID:                                                 {},
		"/samefind accept " + someID + " it is fine":                                  {},
	} {
		assert.Equal(t, want, commanded(t, comment), comment)
	}
}

func FuzzCommand(f *testing.F) {
	f.Add("/samefind dismiss " + someID + " " + strings.Repeat("é", 200))
	f.Fuzz(func(t *testing.T, comment string) {
		for id, reason := range commanded(t, comment) {
			assert.Contains(t, strings.ToLower(comment), id)
			assert.NotEmpty(t, reason)
			assert.LessOrEqual(t, len(reason), 300)
			assert.True(t, utf8.ValidString(reason) || !utf8.ValidString(comment))
		}
	})
}

// The fixture has follow-ups of both kinds, a command that came before one, and a link to
// another reviewer's thread. It must never be regenerated.
func TestVersion1WithFollowUps(t *testing.T) {
	data, err := os.ReadFile("testdata/v1-follow-ups.json")
	require.NoError(t, err)
	var d thread.Discussion
	require.NoError(t, json.Unmarshal(data, &d))
	state, err := thread.Read(d, "bot")
	require.NoError(t, err)

	var ids [][]string
	for _, link := range state.Links() {
		ids = append(ids, link.IDs)
	}
	assert.Equal(t, [][]string{{"a", "in a reply"}, {"b", "in the comment"}, {"said"}}, ids)
	assert.Contains(t, state.Dismissals(), "b")
	assert.Len(t, state.Dismissals(), 1)
	assert.Regexp(t, `"follow_ups":.*"after":`, markerJSON(t, d.Threads[1].Comments[0].Body))
}
