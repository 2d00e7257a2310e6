package publish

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
func (j *Job) leased(ctx context.Context, work func(context.Context) error) (err error) {
	if j.Store == nil || j.DryRun || j.Stale() {
		return work(ctx)
	}
	j.Lease = cmp.Or(j.Lease, defaultLease)
	if j.held, err = j.Store.Acquire(ctx, j.PullRequest.ID, j.Lease); err != nil {
		return err
	}
	working, stop := context.WithCancel(ctx)
	var renewing sync.WaitGroup
	renewing.Go(func() {
		for {
			select {
			case <-working.Done():
				return
			case <-time.After(j.Lease / 3):
				_ = j.Store.Renew(working, j.held, j.Lease) // the next write finds out if it is lost
			}
		}
	})
	defer func() {
		stop()
		renewing.Wait()
		// While a write may still be on its way, the lease is left to run out.
		if !j.inFlight {
			ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), j.Lease)
			defer cancel()
			_ = j.Store.Release(ctx, j.held) // failing that, it expires
		}
	}()
	return work(ctx)
}

// write makes one write, inside the lease if there is one. Summary mode's review
// and check are claimed first and confirmed afterwards.
func (j *Job) write(ctx context.Context, w thread.Write) error {
	if j.Store == nil {
		return j.record(ctx, w)
	}
	// A forge knows nothing of leases, so the write must end before ours can.
	ctx, cancel := context.WithTimeout(ctx, j.Lease/2)
	defer cancel()
	if err := j.Store.Renew(ctx, j.held, j.Lease); err != nil {
		return err
	}
	if w.Action != thread.PostReview && w.Action != thread.SetCheck {
		return j.record(ctx, w)
	}

	key, action := j.Update.Review.Key, j.Publisher+"/"+string(w.Action)
	stage, err := j.Store.Claim(ctx, j.held, key, action)
	// A plan holds a check only if the head shows another, which must not stand.
	if err != nil || stage == provider.Published && w.Action == thread.PostReview {
		return err
	}
	if err := j.record(ctx, w); err != nil {
		return err
	}
	return j.Store.Confirm(ctx, j.held, key, action)
}
