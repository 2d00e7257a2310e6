// Package publish applies a plan to a pull request: one write at a time, none of them
// twice, and inside a lease if workers share a store.
package publish

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

const (
	// headCheckEvery is the most writes that are made before the head is looked at
	// again, so that a long job soon yields to a newer one.
	headCheckEvery = 10
	// maxSetbacks is how many rounds in a row may fail without getting further.
	maxSetbacks = 3
	// maxWait is the longest rate limit that is waited out. It is also the wait that
	// GitHub asks for when a limit names none.
	maxWait = time.Minute
	// settleTime lets a write that got no answer land before we look for it.
	settleTime = time.Second
)

// ErrReadOnly is samefind.ErrReadOnly.
var ErrReadOnly = errors.New("the token may not write")

// ErrNoWholeDiff says what to do when neither the forge nor the clone has all of a diff.
var ErrNoWholeDiff = fmt.Errorf("%w: run in a clone that has the pull request's commits and their base", provider.ErrTruncated)

// A Job is one visit to a pull request. Set its first fields, and call [Job.Start] and [Job.Run].
type Job struct {
	Forge   provider.Forge
	Planner thread.Planner
	DryRun  bool
	// Store and Lease are those of samefind.PublishOptions.
	Store provider.Store
	Lease time.Duration

	// Head is the commit that was reviewed.
	Head string
	// PullRequest is as it was last seen.
	PullRequest thread.PullRequest
	// Writes are those that were sent or, in a dry run, would have been.
	Writes []thread.Write

	Assessment
	held     provider.Lease
	inFlight bool // the last write got no answer
}

// An Assessment is what a plan is made from.
type Assessment struct {
	Publisher string
	State     thread.State
	Update    thread.Update
}

// Start reads the pull request, for a review of a head. An empty one is the pull request's.
func (j *Job) Start(ctx context.Context, head string) error {
	if head != "" && !commitID().MatchString(head) {
		return fmt.Errorf("the head %q is not a commit ID: give that of the commit that was reviewed", head)
	}
	pr, err := j.Forge.PullRequest(ctx)
	if err != nil {
		return err
	}
	if j.PullRequest, j.Head = pr, strings.ToLower(head); strings.HasPrefix(pr.Head, j.Head) {
		j.Head = pr.Head
	}
	return nil
}

// Stale reports whether the pull request has another head than the review.
func (j *Job) Stale() bool { return j.PullRequest.Head != j.Head }

// Run has the discussion assessed, and brings the pull request in step with the result.
// Once the job is stale it writes nothing.
func (j *Job) Run(ctx context.Context, assess func(context.Context, thread.Discussion) (Assessment, error)) error {
	return j.leased(ctx, func(ctx context.Context) error {
		discussion, err := j.Forge.Discussion(ctx)
		if err != nil {
			return err
		}
		if j.Assessment, err = assess(ctx, discussion); err != nil || j.Stale() {
			return err
		}
		seen := j.State
		if err = j.apply(ctx); err == nil {
			err = j.lookAgain(ctx, seen)
		}
		if errors.Is(err, provider.ErrNotPermitted) && len(j.Writes) == 0 {
			return fmt.Errorf("%w: %w", ErrReadOnly, err)
		}
		return err
	})
}

// apply plans and writes until the pull request is in step. It never repeats a
// write: after a failure it reads the discussion again and makes a new plan,
// which holds only what is still missing.
func (j *Job) apply(ctx context.Context) error {
	for setbacks, left := 0, 0; ; {
		writes, err := j.plan(ctx)
		if err != nil || j.DryRun {
			j.Writes = append(j.Writes, writes...)
			return err
		}
		if len(writes) < left {
			setbacks = 0
		}
		left = len(writes)

		again, err := j.send(ctx, writes)
		if err != nil {
			wait := waitAfter(err)
			if setbacks++; wait == 0 || setbacks >= maxSetbacks {
				return err
			}
			select {
			case <-ctx.Done():
				return context.Cause(ctx)
			case <-time.After(wait):
			}
		} else if !again {
			return nil
		}

		discussion, err := j.Forge.Discussion(ctx)
		if err != nil {
			return err
		}
		if j.State, err = thread.Read(discussion, j.Publisher); err != nil {
			return err
		}
	}
}

// lookAgain reads the discussion once more if threads have changed, for the URLs of new
// ones and for what people did since it was seen.
func (j *Job) lookAgain(ctx context.Context, seen thread.State) error {
	changesLinks := func(w thread.Write) bool { return w.Thread != "" || w.Action == thread.Open || len(j.Update.Said) > 0 }
	if j.DryRun || !slices.ContainsFunc(j.Writes, changesLinks) {
		return nil
	}
	discussion, err := j.Forge.Discussion(ctx)
	if err != nil {
		return err
	}
	now, writes, err := seen.Amend(discussion)
	if err != nil {
		return err
	}
	j.State = now
	_, err = j.send(ctx, writes)
	return err
}

func (j *Job) plan(ctx context.Context) (writes []thread.Write, err error) {
	if j.Planner.SummaryMode {
		if j.Update.Checks, err = j.Forge.Checks(ctx, j.Head); err != nil {
			return nil, err
		}
	}
	return j.Planner.Plan(j.State, j.Update)
}

// send makes writes in order. It reports whether the forge refused one in a way
// that another plan can get around.
func (j *Job) send(ctx context.Context, writes []thread.Write) (again bool, err error) {
	for i, w := range writes {
		if i%headCheckEvery == 0 {
			if j.PullRequest, err = j.Forge.PullRequest(ctx); err != nil {
				return false, err
			}
			if j.Stale() {
				return false, nil
			}
		}
		can := &j.Update.PullRequest.Capabilities
		switch err := j.write(ctx, w); {
		case err == nil:
		case errors.Is(err, provider.ErrBadAnchor) && w.EndLine > 0:
			can.Ranges, again = false, true
		case errors.Is(err, provider.ErrBadAnchor) && w.Action == thread.Open:
			j.Update.Refused, again = append(j.Update.Refused, w.Anchor), true
		case errors.Is(err, provider.ErrNotPermitted) && (w.Action == thread.Resolve || w.Action == thread.Reopen):
			can.Resolve = false
			return true, nil
		case errors.Is(err, provider.ErrNotPermitted) && w.Action == thread.Reply:
			can.Reply = false
			return true, nil
		default:
			return false, fmt.Errorf("could not %s: %w", w.Why, err)
		}
	}
	return again, nil
}

// waitAfter returns how long to wait before looking again, or 0 to give up.
func waitAfter(err error) time.Duration {
	if limit, ok := errors.AsType[*provider.RateLimitError](err); ok && limit.RetryAfter <= maxWait {
		return cmp.Or(max(limit.RetryAfter, 0), maxWait)
	}
	if errors.Is(err, provider.ErrUncertain) {
		return settleTime
	}
	return 0
}

func (j *Job) record(ctx context.Context, w thread.Write) error {
	err := j.Forge.Apply(ctx, w)
	j.inFlight = errors.Is(err, provider.ErrUncertain)
	if err == nil || j.inFlight {
		j.Writes = append(j.Writes, w)
	}
	return err
}
