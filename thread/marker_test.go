package thread_test

import (
	"bytes"
	"compress/zlib"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/thread"
)

// markerJSON decodes the data of a body's marker as the documentation says.
func markerJSON(t *testing.T, body string) string {
	t.Helper()
	data := strings.TrimSuffix(body[strings.LastIndex(body, " data=")+len(" data="):], " -->")
	expander, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(data)))
	require.NoError(t, err)
	plain, err := io.ReadAll(expander)
	require.NoError(t, err)
	return string(plain)
}

func packed(plain []byte) string {
	var buffer bytes.Buffer
	compressor := zlib.NewWriter(&buffer)
	_, _ = compressor.Write(plain)
	_ = compressor.Close()
	return base64.RawURLEncoding.EncodeToString(buffer.Bytes())
}

// everywhere returns a discussion in which we have written body in each place.
func everywhere(body string) thread.Discussion {
	comments := []thread.Comment{{ID: "7", Ours: true, Body: body}}
	return thread.Discussion{Threads: []thread.Thread{{ID: "t", Comments: comments}}, Comments: comments}
}

func TestReadRefuses(t *testing.T) {
	bomb := packed(bytes.Repeat([]byte(" "), 33<<20))
	for _, test := range []struct{ reason, marker, want string }{
		{"a newer version", "v2 summary publisher=bot", "upgrade"},
		{"a damaged summary", "v1 summary publisher=bot data=AAAA", "comment 7: its history cannot be read"},
		{"a newer history", "v1 summary publisher=bot data=" + packed([]byte(`{"version":9}`)), "upgrade"},
		{"a missing page", "v1 summary publisher=bot page=0123456789abcdef", "part of its history is missing"},
		{"too many pages", "v1 summary publisher=bot" + strings.Repeat(" page=a", 101), "too large"},
		{"a damaged thread", "v1 thread publisher=bot id=x data=AAAA", "comment 7 is damaged"},
		{"a thread with no finding", "v1 thread publisher=bot data=" + packed([]byte("{}")), "names no finding"},
		{"a summary that expands hugely", "v1 summary publisher=bot data=" + bomb, "at most 32768 KiB"},
		{"a thread that expands hugely", "v1 thread publisher=bot id=x data=" + bomb, "at most 64 KiB"},
	} {
		d := everywhere("Text\n\n<!-- samefind:" + test.marker + " -->")
		_, err := thread.Read(d, "bot")
		assert.ErrorContains(t, err, test.want, test.reason)

		_, err = thread.Read(d, "another bot")
		assert.NoError(t, err, "%s is no concern of another publisher", test.reason)
		d.Comments[0].Ours = false
		_, err = thread.Read(d, "bot")
		assert.NoError(t, err, "%s from a stranger is not read", test.reason)
	}
}

func TestReadTakesOnlyALineOfItsOwnForAMarker(t *testing.T) {
	h := newHost(t)
	h.apply(ruling("x", 5))
	summary := h.discussion().Comments[0].Body
	for body, findings := range map[string]int{
		strings.ReplaceAll(summary, "\n", "\r\n") + "\r\n":                   1,
		"```\n" + summary + "\n```":                                          0,
		summary + "\nA remark":                                               1,
		summary + " A remark --> <!-- samefind:v1 summary publisher=bot -->": 1,
		strings.ReplaceAll(summary, "\n", "\n> "):                            0,
	} {
		state, err := thread.Read(everywhere(body), "bot")
		require.NoError(t, err)
		assert.Len(t, state.History.Findings, findings)
	}
}

func TestAnyPublisherNameStaysInsideTheMarker(t *testing.T) {
	const name = "a b --> @c\n/d+ü"
	state, err := thread.Read(thread.Discussion{}, name)
	require.NoError(t, err)
	u := newHost(t).update()
	writes, err := thread.Planner{}.Plan(state, u)
	require.NoError(t, err)
	assert.Equal(t, 1, strings.Count(writes[0].Body, "-->"))

	state, err = thread.Read(everywhere(writes[0].Body), name)
	require.NoError(t, err)
	assert.Equal(t, u.PullRequest.Head, state.Reviewed)
}

func TestPublisher(t *testing.T) {
	d := everywhere("<!-- samefind:v1 summary publisher=a%2Bb -->")
	for _, test := range []struct {
		reason, want      string
		producers, absent []string
	}{
		{"order and repeats do not count", "a+b", []string{"b", "a", "b"}, nil},
		{"one of them took part before", "a+b", []string{"b", "c"}, []string{"a"}},
		{"only whole names count", "ab+c", []string{"c", "ab"}, nil},
		{"a producer with no name", "samefind", []string{""}, nil},
	} {
		var runs []finding.Run
		for _, producer := range test.producers {
			runs = append(runs, finding.Run{Producer: producer})
		}
		name, absent := d.Publisher("", runs)
		assert.Equal(t, test.want, name, test.reason)
		assert.ElementsMatch(t, test.absent, absent, test.reason)
	}
}

// The fixture has a thread in each state, as version 1 wrote it. It must never be
// regenerated.
func TestVersion1(t *testing.T) {
	data, err := os.ReadFile("testdata/v1.json")
	require.NoError(t, err)
	var d thread.Discussion
	require.NoError(t, json.Unmarshal(data, &d))
	state, err := thread.Read(d, "bot")
	require.NoError(t, err)

	u := newHost(t).update(ruling("open", 1), ruling("resolved", 2, fixed), ruling("answered", 3, fixed), ruling("dismissed", 4))
	assert.Equal(t, u.History, state.History)
	assert.Equal(t, []string{"dismissed"}, state.Dismissed())
	assert.Equal(t, thread.Nothing, state.Since(thread.PullRequest{Head: "rebased"}, nil, u.Diff).Extent)
	writes, err := thread.Planner{}.Plan(state, u)
	require.NoError(t, err)
	for _, w := range writes {
		assert.Equal(t, thread.EditComment, w.Action, "the summary may be reworded, but no thread is touched")
	}
}

func TestVersion1PagesAndReviews(t *testing.T) {
	data := packed([]byte(`{"version":1,"findings":[],"reviews":[{"key":"key","head":"abc"}]}`))
	ours := func(format string, args ...any) thread.Comment {
		return thread.Comment{Ours: true, Body: "<!-- samefind:v1 " + fmt.Sprintf(format, args...) + " -->"}
	}
	state, err := thread.Read(thread.Discussion{
		Comments: []thread.Comment{
			ours("page publisher=bot data=%s", data[9:]),
			ours("page publisher=bot data=%s", data[:9]),
			ours("summary publisher=bot page=%.8x page=%.8x", sha256.Sum256([]byte(data[:9])), sha256.Sum256([]byte(data[9:]))),
		},
		Reviews: []thread.Comment{ours("review publisher=bot key=key")},
	}, "bot")
	require.NoError(t, err)
	assert.Equal(t, "abc", state.History.Head())

	writes, err := thread.Planner{SummaryMode: true}.Plan(state, newHost(t).update())
	require.NoError(t, err)
	assert.Equal(t, thread.SetCheck, writes[0].Action, "the review is there already")
}

func TestPlanRefusesAnOverlongComment(t *testing.T) {
	h := newHost(t)
	_, err := h.Plan(h.state(), h.update(ruling(strings.Repeat("x", limit.CommentBytes), 5)))
	assert.ErrorIs(t, err, finding.ErrTooLarge)
}

// FuzzRead tries markers whole and, since compression hides its structure from the
// fuzzer, with data that is packed here.
func FuzzRead(f *testing.F) {
	f.Add("✅ Gone\n\nText\n\n<!-- samefind:v1 thread publisher=bot id=x data=DATA -->", `{"turn":2,"closed":true,"moving":true,"subject":{"gist":"g"}}`)
	f.Add("<!-- samefind:v1 summary publisher=bot threads=1 reviewed=abc patch=1 data=DATA -->", `{"version":1,"findings":[],"reviews":[{"key":"k"}]}`)
	f.Add("<!-- samefind:v1 summary publisher=bot page=1 page=2 -->", "")
	f.Add("<!-- samefind:v1 page publisher=b%6Ft data=DATA -->", "")
	f.Fuzz(func(t *testing.T, body, data string) {
		d := everywhere(strings.Replace(body, "DATA", packed([]byte(data)), 1))
		state, err := thread.Read(d, "bot")
		if err != nil || len(body) > 10_000 {
			return
		}
		r := ruling("x", 1)
		u := thread.Update{PullRequest: thread.PullRequest{Head: "head"}}
		u.Gate.Rulings, u.History.Findings = append(u.Gate.Rulings, r), append(u.History.Findings, r.Tracked)
		state.Since(u.PullRequest, nil, nil)
		writes, err := thread.Planner{}.Plan(state, u)
		require.NoError(t, err)
		for _, w := range writes {
			_, err := thread.Read(everywhere(w.Body), "bot")
			require.NoError(t, err, "we can read what we write")
		}
	})
}
