// Package ledger holds the rules of a provider.Store for those that keep each
// pull request as one record, and the checks on arguments for all.
package ledger

import (
	"bytes"
	"context"
	"fmt"
	"time"

	"github.com/samefind/samefind/provider"
)

// A Record is all that is kept about one pull request.
type Record struct {
	// Token is that of the latest lease, and Expires is when it ends or ended, in
	// milliseconds of Unix time.
	Token   int64 `json:"token"`
	Expires int64 `json:"expires_ms"`
	// Published is by review key and then by action. False means only claimed.
	Published map[string]map[string]bool `json:"published"`
	Values    map[string][]byte          `json:"values"`
}

// A Store calls use with a pull request's record, the zero one at first, while
// no one else has it. It keeps the record if use says that it changed.
type Store func(ctx context.Context, pullRequest string, use func(*Record) (changed bool)) error

// Acquire implements [provider.Store].
func (s Store) Acquire(ctx context.Context, pullRequest string, ttl time.Duration) (provider.Lease, error) {
	life, err := Milliseconds(ttl)
	if err != nil {
		return provider.Lease{}, err
	}
	var token int64
	err = s.with(ctx, pullRequest, func(r *Record) bool {
		now := time.Now().UnixMilli()
		if r.Expires > now {
			return false
		}
		token = r.Token + 1
		r.Token, r.Expires = token, now+life
		return true
	})
	switch {
	case err != nil:
		return provider.Lease{}, err
	case token == 0:
		return provider.Lease{}, fmt.Errorf("%q: %w", pullRequest, provider.ErrLeased)
	}
	return provider.Lease{PullRequest: pullRequest, Token: token}, nil
}

// Renew implements [provider.Store].
func (s Store) Renew(ctx context.Context, lease provider.Lease, ttl time.Duration) error {
	life, err := Milliseconds(ttl)
	if err != nil {
		return err
	}
	return s.under(ctx, lease, func(r *Record) { r.Expires = time.Now().UnixMilli() + life })
}

// Release implements [provider.Store].
func (s Store) Release(ctx context.Context, lease provider.Lease) error {
	return IgnoreLost(s.under(ctx, lease, func(r *Record) { r.Expires = 0 }))
}

// Claim implements [provider.Store].
func (s Store) Claim(ctx context.Context, lease provider.Lease, reviewKey, action string) (provider.Stage, error) {
	if err := CheckKeys(reviewKey, action); err != nil {
		return provider.Claimed, err
	}
	before := provider.Claimed
	err := s.under(ctx, lease, func(r *Record) {
		switch published, claimed := r.Published[reviewKey][action]; {
		case published:
			before = provider.Published
		case !claimed:
			before = provider.Unclaimed
			r.mark(reviewKey, action, false)
		}
	})
	return before, err
}

// Confirm implements [provider.Store].
func (s Store) Confirm(ctx context.Context, lease provider.Lease, reviewKey, action string) error {
	if err := CheckKeys(reviewKey, action); err != nil {
		return err
	}
	return s.under(ctx, lease, func(r *Record) { r.mark(reviewKey, action, true) })
}

// Save implements [provider.Store].
func (s Store) Save(ctx context.Context, lease provider.Lease, name string, value []byte) error {
	if err := CheckKeys(name); err != nil {
		return err
	}
	return s.under(ctx, lease, func(r *Record) {
		if len(value) == 0 {
			delete(r.Values, name)
			return
		}
		r.Values = set(r.Values, name, bytes.Clone(value))
	})
}

// Load implements [provider.Store].
func (s Store) Load(ctx context.Context, pullRequest, name string) ([]byte, error) {
	if err := CheckKeys(name); err != nil {
		return nil, err
	}
	var value []byte
	err := s.with(ctx, pullRequest, func(r *Record) bool {
		value = bytes.Clone(r.Values[name])
		return false
	})
	return value, err
}

// under makes a change if the lease is live.
func (s Store) under(ctx context.Context, lease provider.Lease, change func(*Record)) error {
	live := false
	err := s.with(ctx, lease.PullRequest, func(r *Record) bool {
		if live = r.Token == lease.Token && r.Expires > time.Now().UnixMilli(); live {
			change(r)
		}
		return live
	})
	if err == nil && !live {
		return fmt.Errorf("%q: %w", lease.PullRequest, provider.ErrLeaseLost)
	}
	return err
}

func (s Store) with(ctx context.Context, pullRequest string, use func(*Record) bool) error {
	if err := CheckKeys(pullRequest); err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	return s(ctx, pullRequest, use)
}

func (r *Record) mark(reviewKey, action string, published bool) {
	r.Published = set(r.Published, reviewKey, set(r.Published[reviewKey], action, published))
}

// set is to a map, which may be nil, what append is to a slice.
func set[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}
