package providertest

import (
	"fmt"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// needPeople skips a case for an adapter that does not tell of places and people.
func (c *forgeCase) needPeople() {
	if c.Stranger == nil {
		c.Skip("the fixture has no Stranger, so nobody can dismiss a finding on this forge")
	}
}

func (c *forgeCase) places() {
	c.needPeople()
	urls := map[string]bool{"": true}
	for anchor, want := range map[thread.Anchor]finding.Location{
		addedLine(): {Path: cart, Line: 10},
		{Path: cart, OldPath: cart, OldLine: 11, NewLine: 12}: {Path: cart, Line: 12},
		{Path: cart, OldPath: cart, OldLine: 10}:              {Path: cart, Line: 10, Side: finding.OldSide},
		{Path: oddName, OldPath: oddName, NewLine: 1}:         {Path: oddName, Line: 1},
	} {
		body := fmt.Sprint(anchor)
		require.NoError(c, c.Person(thread.Write{Action: thread.Open, Head: c.pull.Head, Anchor: anchor, Body: body}))
		opened := c.thread(body)
		assert.Equal(c, want, opened.Place)
		assert.Contains(c, []string{"", c.pull.Head}, opened.Commit)
		assert.Regexp(c, `^https?://`, opened.URL)
		assert.False(c, urls[opened.URL], "each thread has its own URL")
		urls[opened.URL] = true
	}

	c.Push(Files{cart: "rewritten\n"})
	outdated := c.thread(fmt.Sprint(addedLine()))
	assert.Equal(c, finding.Location{Path: cart, Line: 10}, outdated.Place)
	assert.Equal(c, c.pull.Head, outdated.Commit, "an outdated thread names the commit that has its line")
}

func (c *forgeCase) access() {
	c.needPeople()
	for canWrite, act := range map[bool]func(thread.Write) error{true: c.Person, false: c.Stranger} {
		ours := fmt.Sprint("ours for ", canWrite)
		anchor := addedLine()
		if canWrite {
			anchor.NewLine++
		}
		c.apply(thread.Write{Action: thread.Open, Head: c.pull.Head, Anchor: anchor, Body: ours})
		id := c.thread(ours).ID
		for _, action := range []thread.Action{thread.Reply, thread.PostComment, thread.Resolve} {
			w := thread.Write{Action: action, Thread: id, Head: c.pull.Head, Anchor: anchor, Body: "a word"}
			if action == thread.Reply && !c.pull.Capabilities.Reply {
				w.Action = thread.Open // with no replies, a comment on the same line is one
			}
			require.NoError(c, act(w), action)
		}

		resolved, comments := c.thread(ours), c.discussion().Comments
		require.Len(c, resolved.Comments, 2)
		who := resolved.Resolver
		assert.NotEmpty(c, who.Name)
		assert.NotEqual(c, resolved.Comments[0].Author.Name, who.Name)
		assert.Equal(c, canWrite, who.CanWrite)
		assert.Equal(c, who, resolved.Comments[1].Author)
		assert.Equal(c, who, comments[len(comments)-1].Author)
		assert.False(c, resolved.ResolvedByPush)

		require.NoError(c, act(thread.Write{Action: thread.Reopen, Thread: id}))
		assert.Zero(c, c.thread(ours).Resolver)
	}
}

func (c *forgeCase) reactions() {
	if c.React == nil {
		c.Skip("the fixture has no React")
	}
	c.apply(c.opening("disliked"))
	c.apply(c.opening("liked"))
	c.React(c.thread("disliked").Comments[0].ID, false)
	c.React(c.thread("liked").Comments[0].ID, true)
	for body, want := range map[string][2]int{"liked": {1, 0}, "disliked": {0, 1}} {
		got := c.thread(body).Comments[0]
		if counter, ok := c.forge.(provider.ReactionForge); ok {
			up, down, err := counter.Reactions(c.Context(), got.ID)
			require.NoError(c, err)
			got.ThumbsUp, got.ThumbsDown = got.ThumbsUp+up, got.ThumbsDown+down
		}
		assert.Equal(c, want, [2]int{got.ThumbsUp, got.ThumbsDown}, body)
	}
}

func (c *forgeCase) resolvedByPush() {
	if c.ResolveOutdated == nil {
		c.Skip("the forge does not resolve outdated threads")
	}
	c.ResolveOutdated()
	c.apply(c.opening("outdated"))
	c.apply(c.opening("resolved before"))
	require.NoError(c, c.Person(thread.Write{Action: thread.Resolve, Thread: c.thread("resolved before").ID}))
	require.NoError(c, c.wait(c.Context(), time.Hour))
	c.Push(Files{cart: "rewritten\n"})
	for body, want := range map[string]bool{"outdated": true, "resolved before": false} {
		assert.True(c, c.thread(body).Resolved, body)
		assert.Equal(c, want, c.thread(body).ResolvedByPush, body)
	}
}
