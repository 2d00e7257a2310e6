package samefind

import (
	"context"
	"errors"
	"fmt"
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
	// maxWait is the longest rate limit that is waited out.
	maxWait = time.Minute
	// settleTime lets a write that got no answer land before we look for it.
	settleTime = time.Second
)

// apply plans and writes until the pull request is in step. It never repeats a
// write: after a failure it reads the discussion again and makes a new plan,
// which holds only what is still missing.
func (p *publishing) apply(ctx context.Context) error {
	for setbacks, left := 0, 0; ; {
		writes, err := p.plan(ctx)
		if err != nil || p.options.DryRun {
			p.Writes = append(p.Writes, writes...)
			return err
		}
		if len(writes) < left {
			setbacks = 0
		}
		left = len(writes)

		again, err := p.send(ctx, writes)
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

		discussion, err := p.forge.Discussion(ctx)
		if err != nil {
			return err
		}
		if p.state, err = thread.Read(discussion, p.options.Publisher); err != nil {
			return err
		}
	}
}

func (p *publishing) plan(ctx context.Context) (writes []thread.Write, err error) {
	if p.options.Planner.SummaryMode {
		if p.update.Checks, err = p.forge.Checks(ctx, p.head); err != nil {
			return nil, err
		}
	}
	return p.options.Planner.Plan(p.state, p.update)
}

// send makes writes in order. It reports whether the forge refused one in a way
// that another plan can get around.
func (p *publishing) send(ctx context.Context, writes []thread.Write) (again bool, err error) {
	for i, w := range writes {
		if i%headCheckEvery == 0 {
			if p.PullRequest, err = p.forge.PullRequest(ctx); err != nil {
				return false, err
			}
			if p.Stale = p.PullRequest.Head != p.head; p.Stale {
				return false, nil
			}
		}
		can := &p.update.PullRequest.Capabilities
		switch err := p.write(ctx, w); {
		case err == nil:
		case errors.Is(err, provider.ErrBadAnchor) && w.Action == thread.Open:
			p.update.Refused, again = append(p.update.Refused, w.Anchor), true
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
		return max(limit.RetryAfter, 0)
	}
	if errors.Is(err, provider.ErrUncertain) {
		return settleTime
	}
	return 0
}

func (p *publishing) record(ctx context.Context, w thread.Write) error {
	err := p.forge.Apply(ctx, w)
	p.inFlight = errors.Is(err, provider.ErrUncertain)
	if err == nil || p.inFlight {
		p.Writes = append(p.Writes, w)
	}
	return err
}
