package providertest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// A ForgeFixture is a new pull request for [TestForge] to work on.
type ForgeFixture struct {
	// Connect returns the adapter under test. It must send its requests to url
	// alone, and call wait instead of sleeping.
	Connect func(url string, wait func(context.Context, time.Duration) error) provider.Forge
	// URL is the server's, and Token is what Connect sends to it. The suite puts
	// a proxy in between to bring about faults. With no URL, it leaves those out.
	URL, Token string
	// Advance, if set, is told of each wait, so that a server can move its clock.
	Advance func(time.Duration)

	// Push commits files to the pull request, deleting those whose text is empty,
	// and returns the new head.
	Push func(Files) string
	// PushTarget, if set, commits files to the base branch, and returns its new tip.
	PushTarget func(Files) string
	// Person makes a write as another account: Open, PostComment, Resolve, Reopen
	// and, where the forge has replies, Reply. Where not even a person can resolve
	// a thread, it returns [provider.ErrNotPermitted] for that.
	Person func(thread.Write) error

	// Stranger is like Person, for an account that lacks the write access that Person's
	// has. Without it, the suite does not ask for threads' places, URLs and people.
	Stranger func(thread.Write) error
	// React, if set, gives a comment another account's thumbs-up or thumbs-down.
	React func(comment string, up bool)
	// ResolveOutdated, if the forge has such a setting, has it resolve from now on the
	// threads that a push outdates.
	ResolveOutdated func()
}

// TestForge checks that an adapter keeps the contract of [provider.Forge]. It
// calls open several times, for a pull request whose one commit changes the
// files of base by those of head, as Push would.
func TestForge(t *testing.T, open func(t *testing.T, base, head Files) ForgeFixture) {
	run := func(name string, test func(*forgeCase)) {
		t.Run(name, func(t *testing.T) {
			c := &forgeCase{T: t, ForgeFixture: open(t, forgeBase(), forgeHead())}
			c.forge = c.Connect(c.URL, c.wait)
			var err error
			c.pull, err = c.forge.PullRequest(t.Context())
			require.NoError(t, err)
			test(c)
		})
	}
	run("the change", (*forgeCase).change)
	run("threads", (*forgeCase).threads)
	run("ranges", (*forgeCase).ranges)
	run("a target that has moved on", (*forgeCase).movedTarget)
	run("resolving", (*forgeCase).resolving)
	run("places", (*forgeCase).places)
	run("write access", (*forgeCase).access)
	run("reactions", (*forgeCase).reactions)
	run("threads that a push resolves", (*forgeCase).resolvedByPush)
	run("comments and reviews", (*forgeCase).comments)
	run("checks", (*forgeCase).checks)
	run("more than a page", (*forgeCase).paging)
	run("faults", (*forgeCase).faults)
}

const (
	cart    = "api/cart.py"
	oddName = "a b/café \"#1\".txt"
)

func numbered(from, to int) string {
	var text strings.Builder
	for n := from; n <= to; n++ {
		fmt.Fprintf(&text, "line %d\n", n)
	}
	return text.String()
}

func forgeBase() Files {
	return Files{cart: numbered(1, 30), "gone.txt": "gone\n", "same.txt": "same\n"}
}

// forgeHead replaces line 10 of the cart with two, so that later lines shift.
func forgeHead() Files {
	return Files{cart: numbered(1, 9) + "ten\nand a half\n" + numbered(11, 30), "gone.txt": "", oddName: "new\n"}
}

func addedLine() thread.Anchor { return thread.Anchor{Path: cart, OldPath: cart, NewLine: 10} }

type forgeCase struct {
	*testing.T
	ForgeFixture
	forge provider.Forge
	pull  thread.PullRequest
}

func (c *forgeCase) wait(ctx context.Context, pause time.Duration) error {
	if c.Advance != nil {
		c.Advance(pause)
	}
	return ctx.Err()
}

func (c *forgeCase) apply(w thread.Write) {
	c.Helper()
	require.NoError(c, c.forge.Apply(c.Context(), w), w.Action)
}

func (c *forgeCase) opening(body string) thread.Write {
	return thread.Write{Action: thread.Open, Head: c.pull.Head, Anchor: addedLine(), Body: body}
}

func (c *forgeCase) discussion() thread.Discussion {
	c.Helper()
	discussion, err := c.forge.Discussion(c.Context())
	require.NoError(c, err)
	return discussion
}

// thread returns the one thread that starts with a text.
func (c *forgeCase) thread(body string) thread.Thread {
	c.Helper()
	found := slices.DeleteFunc(c.discussion().Threads, func(t thread.Thread) bool { return t.Comments[0].Body != body })
	require.Len(c, found, 1, "threads that start with %.80q", body)
	return found[0]
}

// said gives each comment as "us: text" or "them: text".
func said(comments ...thread.Comment) []string {
	var lines []string
	for _, comment := range comments {
		lines = append(lines, map[bool]string{true: "us: ", false: "them: "}[comment.Ours]+comment.Body)
	}
	return lines
}

func (c *forgeCase) change() {
	ctx, first := c.Context(), c.pull
	assert.NotEmpty(c, first.ID)
	assert.Zero(c, c.discussion(), "the forge's own notices are left out")
	read := func(rev, path string) code.Content {
		content, err := c.forge.Read(ctx, rev, path)
		require.NoError(c, err)
		return content
	}
	assert.Equal(c, forgeBase()[cart], string(read(first.Base, cart).Data))
	assert.Equal(c, forgeBase()[cart], string(read(first.Target, cart).Data))
	assert.Equal(c, forgeHead()[cart], string(read("", cart).Data))
	assert.Equal(c, code.Absent, read(first.Head, "gone.txt").Presence)

	head := c.Push(Files{"later.txt": "no final newline"})
	second, err := c.forge.PullRequest(ctx)
	require.NoError(c, err)
	first.Head, head = head, first.Head
	assert.Equal(c, first, second, "a push changes only the head")
	assert.Equal(c, code.Present, read("", "later.txt").Presence)

	commits, err := c.forge.Commits(ctx)
	require.NoError(c, err)
	assert.ElementsMatch(c, []thread.Commit{{ID: head, Parents: []string{second.Base}}, {ID: second.Head, Parents: []string{head}}}, commits)

	patch, err := c.forge.Diff(ctx)
	require.NoError(c, err)
	d, err := diff.Parse(patch)
	require.NoError(c, err, "%s", patch)
	var paths [][2]string
	for _, file := range d.Files {
		paths = append(paths, [2]string{file.OldPath, file.NewPath})
	}
	assert.ElementsMatch(c, [][2]string{{cart, cart}, {"gone.txt", ""}, {"", oddName}, {"", "later.txt"}}, paths)
	line, _ := d.File(cart, finding.NewSide).Line(12, finding.NewSide)
	assert.Equal(c, diff.Line{Kind: diff.Context, Old: 11, New: 12, Text: "line 11"}, line)
}

func (c *forgeCase) threads() {
	for name, anchor := range map[string]thread.Anchor{
		"added":          addedLine(),
		"also added":     addedLine(),
		"removed":        {Path: cart, OldPath: cart, OldLine: 10},
		"context":        {Path: cart, OldPath: cart, OldLine: 11, NewLine: 12},
		"a new file":     {Path: oddName, OldPath: oddName, NewLine: 1},
		"a deleted file": {Path: "gone.txt", OldPath: "gone.txt", OldLine: 1},
	} {
		c.apply(thread.Write{Action: thread.Open, Head: c.pull.Head, Anchor: anchor, Body: name})
		assert.Equal(c, []string{"us: " + name}, said(c.thread(name).Comments...))
	}
	err := c.forge.Apply(c.Context(), thread.Write{Action: thread.Open, Head: c.pull.Head, Anchor: thread.Anchor{Path: cart, OldPath: cart}, Body: "file"})
	if c.pull.Capabilities.FileThreads {
		require.NoError(c, err)
		c.thread("file")
	} else {
		assert.ErrorIs(c, err, provider.ErrBadAnchor)
	}

	const marked = "**Bold** & `<code>` \\@name ü\n\n<!-- samefind a+b/c= -->"
	long := strings.Repeat("é…🐛", (limit.CommentBytes-len(marked))/9) + marked
	added := c.thread("added")
	c.apply(thread.Write{Action: thread.Edit, Thread: added.ID, Comment: added.Comments[0].ID, Body: long})
	assert.Equal(c, added.ID, c.thread(long).ID, "an edit keeps the thread")

	require.NoError(c, c.Person(c.opening(marked)))
	assert.False(c, c.thread(marked).Comments[0].Ours, "a copied marker does not make a comment ours")

	err = c.forge.Apply(c.Context(), thread.Write{Action: thread.Reply, Thread: added.ID, Body: "first"})
	if c.pull.Capabilities.Reply {
		require.NoError(c, err)
		require.NoError(c, c.Person(thread.Write{Action: thread.Reply, Thread: added.ID, Body: "second"}))
		c.apply(thread.Write{Action: thread.Edit, Thread: added.ID, Comment: c.thread(long).Comments[1].ID, Body: "edited"})
		assert.Equal(c, []string{"us: edited", "them: second"}, said(c.thread(long).Comments[1:]...))
	} else {
		assert.ErrorIs(c, err, provider.ErrNotPermitted)
	}

	before := c.discussion()
	assert.Empty(c, before.Comments, "threads are not comments")
	assert.Empty(c, before.Reviews, "a review that only wraps a thread is left out")
	c.Push(Files{cart: "rewritten\n"})
	after := c.discussion()
	require.Len(c, after.Threads, len(before.Threads), "outdated threads are still listed")
	for i, t := range after.Threads {
		before.Threads[i].Commit = t.Commit
	}
	assert.Equal(c, before, after)
}

func (c *forgeCase) resolving() {
	c.apply(c.opening("one"))
	c.apply(c.opening("neighbour"))
	id := c.thread("one").ID
	state := func() [2]bool {
		one := c.thread("one")
		return [2]bool{one.Resolved, one.ResolvedByOther}
	}

	if err := c.Person(thread.Write{Action: thread.Resolve, Thread: id}); c.pull.Capabilities.Resolve || !errors.Is(err, provider.ErrNotPermitted) {
		require.NoError(c, err)
		assert.Equal(c, [2]bool{true, true}, state())
		assert.False(c, c.thread("neighbour").Resolved, "a thread on the same line stays open")
		require.NoError(c, c.Person(thread.Write{Action: thread.Reopen, Thread: id}))
	}
	assert.Zero(c, state())

	err := c.forge.Apply(c.Context(), thread.Write{Action: thread.Resolve, Thread: id})
	if !c.pull.Capabilities.Resolve {
		assert.ErrorIs(c, err, provider.ErrNotPermitted)
		assert.Zero(c, state())
		return
	}
	require.NoError(c, err)
	assert.Equal(c, [2]bool{true, false}, state())
	c.apply(thread.Write{Action: thread.Reopen, Thread: id})
	assert.Zero(c, state())
}

func (c *forgeCase) comments() {
	c.apply(thread.Write{Action: thread.PostComment, Body: "summary"})
	require.NoError(c, c.Person(thread.Write{Action: thread.PostComment, Body: "summary"}))
	require.Len(c, c.discussion().Comments, 2)
	c.apply(thread.Write{Action: thread.EditComment, Comment: c.discussion().Comments[0].ID, Body: "edited"})
	c.apply(thread.Write{Action: thread.PostReview, Head: c.pull.Head, Body: "review"})

	cancelled, cancel := context.WithCancel(c.Context())
	cancel()
	err := c.forge.Apply(cancelled, thread.Write{Action: thread.PostComment, Body: "too late"})
	assert.ErrorIs(c, err, context.Canceled)
	assert.NotErrorIs(c, err, provider.ErrUncertain)
	_, err = c.forge.Discussion(cancelled)
	assert.ErrorIs(c, err, context.Canceled)

	discussion := c.discussion()
	assert.Equal(c, []string{"us: edited", "them: summary", "us: review"}, said(append(discussion.Comments, discussion.Reviews...)...))
	assert.Empty(c, discussion.Threads)
}

func (c *forgeCase) checks() {
	longest := thread.Check{Name: "samefind/a", ExternalID: strings.Repeat("k", 64), State: thread.Passed, Title: strings.Repeat("[t] ", 17) + "ok"}
	failed := thread.Check{Name: "samefind/b", ExternalID: "key-2", State: thread.Failed, Title: "1 blocker"}
	for _, check := range []thread.Check{{Name: longest.Name, ExternalID: "key-1", State: thread.Errored, Title: "replaced"}, failed, longest} {
		c.apply(thread.Write{Action: thread.SetCheck, Head: c.pull.Head, Check: check})
	}
	checks, err := c.forge.Checks(c.Context(), c.pull.Head)
	require.NoError(c, err)
	assert.ElementsMatch(c, []thread.Check{longest, failed}, checks)

	checks, err = c.forge.Checks(c.Context(), c.pull.Base)
	require.NoError(c, err)
	assert.Empty(c, checks, "a check belongs to one commit")
}

func (c *forgeCase) paging() {
	const count = 101
	var want []string
	for n := range count {
		body := fmt.Sprint("number ", n)
		want = append(want, "us: "+body)
		c.apply(c.opening(body))
		c.apply(thread.Write{Action: thread.PostComment, Body: body})
	}
	last := c.thread(fmt.Sprint("number ", count-1))
	if c.pull.Capabilities.Reply {
		for range count - 1 {
			require.NoError(c, c.Person(thread.Write{Action: thread.Reply, Thread: last.ID, Body: "talk"}))
		}
		c.apply(thread.Write{Action: thread.Reply, Thread: last.ID, Body: "the last word"})
	}

	discussion := c.discussion()
	var openings []thread.Comment
	for _, t := range discussion.Threads {
		openings = append(openings, t.Comments[0])
	}
	require.Equal(c, want, said(openings...))
	assert.Equal(c, want, said(discussion.Comments...))
	if c.pull.Capabilities.Reply {
		replies := discussion.Threads[count-1].Comments[1:]
		require.Len(c, replies, count)
		assert.Equal(c, []string{"us: the last word"}, said(replies[count-1]))
	}
	if c.URL != "" {
		c.pagingFaults(discussion)
	}
}
