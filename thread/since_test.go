package thread_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/thread"
)

func TestSince(t *testing.T) {
	h := newHost(t)
	reviewed := h.update()
	assert.Equal(t, thread.Full, h.state().Since(reviewed.PullRequest, nil, reviewed.Diff).Extent, "no marker")
	h.apply()
	last, base := reviewed.PullRequest.Head, reviewed.PullRequest.Base
	h.Push(map[string]string{"b.go": "changed()\n"})
	changed := h.update().Diff
	commit := func(id string, parents ...string) thread.Commit { return thread.Commit{ID: id, Parents: parents} }

	for _, test := range []struct {
		reason  string
		head    string
		commits []thread.Commit
		diff    *diff.Diff
		want    thread.Extent
	}{
		{"this head has been reviewed", last, nil, reviewed.Diff, thread.Nothing},
		{"the base has changed", last, nil, changed, thread.Full},
		{"the patch is unchanged", "rebased", []thread.Commit{commit("rebased", base)}, reviewed.Diff, thread.Nothing},
		{"new commits", "two", []thread.Commit{commit("one", last), commit("two", "one"), commit(last, base)}, changed, thread.Incremental},
		{"force-push", "amended", []thread.Commit{commit("amended", base)}, changed, thread.Full},
		{"force-push", "no diff to compare", []thread.Commit{commit("no diff to compare", base)}, nil, thread.Full},
		{"merge commit", "merge", []thread.Commit{commit("merge", last, "main")}, changed, thread.Full},
		{"shallow history", "two", []thread.Commit{commit("two", "one")}, changed, thread.Full},
		{"shallow history", "cycle", []thread.Commit{commit("cycle", "cycle")}, changed, thread.Full},
	} {
		from := map[thread.Extent]string{thread.Full: base, thread.Incremental: last, thread.Nothing: test.head}[test.want]
		got := h.state().Since(thread.PullRequest{Head: test.head, Base: base}, test.commits, test.diff)
		assert.Equal(t, thread.Range{Extent: test.want, From: from, To: test.head, Reason: test.reason}, got)
	}
}

func TestSinceDoesNotTrustADiffThatHidesChanges(t *testing.T) {
	h := newHost(t)
	u := h.update()
	u.Diff = &diff.Diff{Files: []*diff.File{{NewPath: "logo.png", Binary: true}}}
	writes, err := h.Plan(h.state(), u)
	require.NoError(t, err)
	require.NoError(t, h.Apply(t.Context(), writes[0]))
	assert.Equal(t, thread.Full, h.state().Since(thread.PullRequest{Head: "other"}, nil, u.Diff).Extent)
}

func TestSinceNoticesAThreadLeftOpen(t *testing.T) {
	h := newHost(t)
	h.apply(ruling("x", 5))
	u := h.update(ruling("x", 5, fixed))
	writes, err := h.Plan(h.state(), u)
	require.NoError(t, err)
	for i, w := range writes {
		require.NoError(t, h.Apply(t.Context(), w))
		assert.Equal(t, i == len(writes)-1, h.state().Since(u.PullRequest, nil, u.Diff).Extent == thread.Nothing, "after write %d", i)
	}
}
