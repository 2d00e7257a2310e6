package samefind

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

const defaultLease = 2 * time.Minute

// leased does work while it holds the pull request's lease, if there is a Store.
// Whatever an earlier worker wrote is on the forge by the time that work reads it.
func (p *publishing) leased(ctx context.Context, work func(context.Context) error) (err error) {
	if p.options.Store == nil || p.options.DryRun || p.Stale {
		return work(ctx)
	}
	p.options.Lease = cmp.Or(p.options.Lease, defaultLease)
	if p.lease, err = p.options.Store.Acquire(ctx, p.PullRequest.ID, p.options.Lease); err != nil {
		return err
	}
	working, stop := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for {
			select {
			case <-working.Done():
				return
			case <-time.After(p.options.Lease / 3):
				_ = p.options.Store.Renew(working, p.lease, p.options.Lease) // the next write finds out if it is lost
			}
		}
	})
	defer func() {
		stop()
		renewing.Wait()
		// While a write may still be on its way, the lease is left to run out.
		if !p.inFlight {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), p.options.Lease)
			defer cancel()
			_ = p.options.Store.Release(ctx, p.lease) // failing that, it expires
		}
	}()
	return work(ctx)
}

// write makes one write, inside the lease if there is one. Summary mode's review
// and check are claimed first and confirmed afterwards.
func (p *publishing) write(ctx context.Context, w thread.Write) error {
	if p.options.Store == nil {
		return p.record(ctx, w)
	}
	// A forge knows nothing of leases, so the write must end before ours can.
	ctx, cancel := context.WithTimeout(ctx, p.options.Lease/2)
	defer cancel()
	if err := p.options.Store.Renew(ctx, p.lease, p.options.Lease); err != nil {
		return err
	}
	if w.Action != thread.PostReview && w.Action != thread.SetCheck {
		return p.record(ctx, w)
	}

	key, action := p.update.Review.Key, p.options.Publisher+"/"+string(w.Action)
	stage, err := p.options.Store.Claim(ctx, p.lease, key, action)
	// A plan holds a check only if the head shows another, which must not stand.
	if err != nil || stage == provider.Published && w.Action == thread.PostReview {
		return err
	}
	if err := p.record(ctx, w); err != nil {
		return err
	}
	return p.options.Store.Confirm(ctx, p.lease, key, action)
}
