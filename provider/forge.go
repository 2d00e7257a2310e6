package provider

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/samefind/samefind/thread"
)

// A Forge is one pull request on a code host, seen through one account. As a
// [Source] it reads the repository at a commit, so a bot needs no checkout.
//
// Each method is one honest operation. A list is whole or it is an error: no
// method returns the pages that it did get. A method may wait out a rate limit
// and repeat a read, but never repeats a write; the caller looks first. No error
// holds a credential.
type Forge interface {
	Source

	// PullRequest returns the pull request as it is now, never from a cache.
	PullRequest(ctx context.Context) (thread.PullRequest, error)

	// Diff returns the whole change from the merge base to the head as a unified
	// diff in git's format. If the forge refuses it or leaves any of it out, the
	// error wraps [ErrTruncated].
	Diff(ctx context.Context) ([]byte, error)

	// Commits lists the commits from the merge base (left out) to the head, with
	// their parents, in any order. It alone may stop short where the forge does:
	// a missing parent shows the gap.
	Commits(ctx context.Context) ([]thread.Commit, error)

	// Discussion returns every thread, reply, comment and review, never from a
	// cache. It shows each write that Apply has made. An adapter that leaves out a
	// thread's place, people or reactions still works: nobody can then dismiss a
	// finding, and other reviewers' threads are not recognised.
	Discussion(ctx context.Context) (thread.Discussion, error)

	// Checks returns the newest check run or commit status of each name on a
	// commit. Those that Apply set come back with their Name, ExternalID and
	// State, though Errored may have become Failed.
	Checks(ctx context.Context, head string) ([]thread.Check, error)

	// Apply makes one write, at most once. An error that wraps [ErrUncertain]
	// means that it may have been made; any other means that it was not. Where
	// they apply, errors wrap [ErrNotPermitted], [ErrBadAnchor] or a
	// [*RateLimitError]. The adapter spaces writes as its forge asks.
	Apply(ctx context.Context, write thread.Write) error
}

// A ReactionForge is a [Forge] on which reactions take a request for each comment. Its
// discussion leaves them out, and they are asked for only where they matter.
type ReactionForge interface {
	Forge

	// Reactions counts other accounts' thumbs on a comment in a thread.
	Reactions(ctx context.Context, comment string) (up, down int, err error)
}

// The failures of a [Forge] that its caller can do something about.
var (
	// ErrTruncated means that the forge will not give the whole diff.
	ErrTruncated = errors.New("the forge does not give the whole diff")
	// ErrNotPermitted means that the token may not do this, or that this version
	// of the forge cannot.
	ErrNotPermitted = errors.New("not permitted")
	// ErrBadAnchor means that the forge will not open a thread at that place.
	ErrBadAnchor = errors.New("the forge refuses a thread at this place")
	// ErrUncertain means that a write was sent and no clear answer came back, as
	// with a 5xx status, a timeout or a broken connection.
	ErrUncertain = errors.New("the write may or may not have been made")
)

// A RateLimitError means that the forge turned a request away for now.
type RateLimitError struct {
	// RetryAfter is how long the forge asks us to wait. Zero means it did not say.
	RetryAfter time.Duration
}

func (e *RateLimitError) Error() string {
	if e.RetryAfter <= 0 {
		return "rate limited by the forge: run again later"
	}
	return fmt.Sprintf("rate limited by the forge: run again in %s", e.RetryAfter.Round(time.Second))
}
