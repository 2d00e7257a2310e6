package providertest

import (
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

func (c *forgeCase) ranges() {
	if !c.pull.Capabilities.Ranges {
		c.Skip("the forge has no threads on a range")
	}
	for name, w := range map[string]thread.Write{
		"added lines":            {Anchor: addedLine(), EndLine: 11},
		"from context to added":  {Anchor: thread.Anchor{Path: cart, OldPath: cart, OldLine: 8, NewLine: 8}, EndLine: 10},
		"from added to context":  {Anchor: addedLine(), EndLine: 13},
		"from removed and below": {Anchor: thread.Anchor{Path: cart, OldPath: cart, OldLine: 10}, EndLine: 12},
	} {
		w.Action, w.Head, w.Body = thread.Open, c.pull.Head, name
		c.apply(w)
		c.thread(name)
	}
	w := c.opening("past the hunk")
	w.EndLine = 30
	assert.ErrorIs(c, c.forge.Apply(c.Context(), w), provider.ErrBadAnchor)
}

// Policy and baseline are read at the target, so an old one would keep a lax policy in force.
func (c *forgeCase) movedTarget() {
	if c.PushTarget == nil {
		c.Skip("the fixture has no PushTarget")
	}
	want := c.pull
	want.Target = c.PushTarget(Files{"policy.txt": "strict\n"})
	got, err := c.forge.PullRequest(c.Context())
	require.NoError(c, err)
	assert.Equal(c, want, got, "only the target moves, and at once")
	content, err := c.forge.Read(c.Context(), got.Target, "policy.txt")
	require.NoError(c, err)
	assert.Equal(c, "strict\n", string(content.Data))
	c.apply(c.opening("after the move"))
}
