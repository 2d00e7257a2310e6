package provider

import (
	"context"
	"errors"
	"time"
)

// A Store lets many workers share pull requests: one at a time works on each,
// and what it published outlives it. It is safe for concurrent use.
//
// Time is the store's own, so workers' clocks need not agree. A method that takes
// a [Lease] checks it and acts in one atomic step: if the lease has expired or
// been released, nothing changes and the error wraps [ErrLeaseLost].
//
// Pull requests, review keys, actions and names are any text of 1 to
// [MaxKeyBytes] bytes of UTF-8 without NUL, and are compared byte for byte.
type Store interface {
	// Acquire leases a pull request for ttl, which must be positive. It does not
	// wait: while another lease is live, the error wraps [ErrLeased].
	Acquire(ctx context.Context, pullRequest string, ttl time.Duration) (Lease, error)

	// Renew makes a live lease last for ttl from now.
	Renew(ctx context.Context, lease Lease, ttl time.Duration) error

	// Release ends a lease. One that is lost already is left alone, with no error.
	Release(ctx context.Context, lease Lease) error

	// Claim records that an action of a review is about to be published, and
	// returns how things stood before.
	Claim(ctx context.Context, lease Lease, reviewKey, action string) (Stage, error)

	// Confirm records that an action of a review is on the forge.
	Confirm(ctx context.Context, lease Lease, reviewKey, action string) error

	// Save keeps a value, such as a history, under a name of the pull request. An
	// empty value removes the name.
	Save(ctx context.Context, lease Lease, name string, value []byte) error

	// Load returns the value last saved under a name, or nil. It needs no lease.
	Load(ctx context.Context, pullRequest, name string) ([]byte, error)
}

// MaxKeyBytes is the size past which a [Store] refuses a key.
const MaxKeyBytes = 512

// A Lease is one worker's turn at a pull request.
type Lease struct {
	PullRequest string
	// Token is greater than that of any earlier lease of the pull request. It
	// fences out a worker that stalled and does not know that its turn is over.
	Token int64
}

// Stage is how far the publishing of one action has come.
type Stage uint8

// The stages, in the order in which an action passes them.
const (
	// Unclaimed has never been sent: send it.
	Unclaimed Stage = iota
	// Claimed may have been sent by a worker that died or got no answer: look for
	// it on the forge before sending it.
	Claimed
	// Published is on the forge: do not send it.
	Published
)

// The failures of a [Store] that its caller can do something about.
var (
	// ErrLeased means that another worker has the pull request.
	ErrLeased = errors.New("another worker has leased the pull request: try again later")
	// ErrLeaseLost means that the lease is over, and its holder must stop writing.
	ErrLeaseLost = errors.New("the lease has expired or been released: acquire it again")
)
