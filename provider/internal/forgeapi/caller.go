package forgeapi

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"github.com/samefind/samefind/internal/redact"
	"github.com/samefind/samefind/provider"
)

const (
	readAttempts = 3
	// A rate limit that lasts longer is an error: the next run carries on.
	maxWait = 2 * time.Minute
	// GitHub asks for this much when it names no time.
	defaultRetryAfter = time.Minute
)

// A Caller sends the requests of one adapter, through an SDK whose responses
// have the type R. It is safe for concurrent use.
type Caller[R any] struct {
	Options[R]
	// nextWrite holds the earliest time for a write. Taking it is the lock.
	nextWrite chan time.Time
}

// Options fit a [Caller] to a forge.
type Options[R any] struct {
	// Forge starts each error.
	Forge string
	// Spacing is the least time between two writes.
	Spacing time.Duration
	// Wait does all the waiting.
	Wait func(context.Context, time.Duration) error
	// Response returns the HTTP response in R, or nil.
	Response func(R) *http.Response
	// Explain, if set, may turn the SDK's error into a better one, such as a
	// [*StatusError].
	Explain func(error) error
}

// NewCaller returns a Caller that has made no write yet.
func NewCaller[R any](options Options[R]) *Caller[R] {
	c := &Caller[R]{Options: options, nextWrite: make(chan time.Time, 1)}
	c.nextWrite <- time.Time{}
	return c
}

// A Request is one call of an SDK.
type Request[T, R any] func(context.Context) (T, R, error)

// Read makes a request that changes nothing. It waits out a short rate limit,
// and tries again after a fault of the server or the network.
func Read[T, R any](ctx context.Context, c *Caller[R], what string, request Request[T, R]) (T, error) {
	value, _, err := read(ctx, c, what, request)
	return value, err
}

func read[T, R any](ctx context.Context, c *Caller[R], what string, request Request[T, R]) (T, R, error) {
	var none T
	for attempt := 1; ; attempt++ {
		value, resp, failed := send(ctx, c, request)
		if failed == nil {
			return value, resp, nil
		}
		pause, limited := retryAfter(failed)
		if !limited {
			pause = time.Duration(attempt) * time.Second
		}
		if !limited && !failed.unclear || attempt == readAttempts || pause > maxWait || ctx.Err() != nil {
			return none, resp, c.Fail(what, failed)
		}
		if err := c.Wait(ctx, pause); err != nil {
			return none, resp, c.Fail(what, err)
		}
	}
}

// Write makes a request once, after any other write and the pause that it asks
// for. If no clear answer comes, the error wraps [provider.ErrUncertain].
func (c *Caller[R]) Write(ctx context.Context, what string, request Request[any, R]) error {
	var next time.Time
	select {
	case next = <-c.nextWrite:
		defer func() { c.nextWrite <- next }()
	case <-ctx.Done():
		return c.Fail(what, ctx.Err())
	}
	if err := c.waitUntil(ctx, next); err != nil {
		return c.Fail(what, err)
	}
	_, _, failed := send(ctx, c, request)
	next = time.Now().Add(c.Spacing)
	if failed == nil {
		return nil
	}
	if pause, limited := retryAfter(failed); limited {
		next = next.Add(pause)
	}
	if failed.unclear {
		return c.Fail(what, fmt.Errorf("%w: %w", provider.ErrUncertain, failed))
	}
	return c.Fail(what, failed)
}

// WriteTo is like Write, for a request that needs the number in a comment's ID.
func (c *Caller[R]) WriteTo(ctx context.Context, what, id string, request func(context.Context, int64) (any, R, error)) error {
	number, err := strconv.ParseInt(id, 10, 64)
	if err != nil {
		return c.Fail(what, fmt.Errorf("%q is not an ID from this forge's discussion", id))
	}
	return c.Write(ctx, what, func(ctx context.Context) (any, R, error) { return request(ctx, number) })
}

func (c *Caller[R]) waitUntil(ctx context.Context, moment time.Time) error {
	switch pause := time.Until(moment); {
	case pause > maxWait+c.Spacing:
		return &provider.RateLimitError{RetryAfter: pause}
	case pause > 0:
		return c.Wait(ctx, pause)
	}
	return ctx.Err()
}

// Await polls until the forge has taken in a push, which it does in the background.
func (c *Caller[R]) Await(ctx context.Context, what string, ready func() (bool, error)) error {
	for pause := 100 * time.Millisecond; ; pause *= 2 {
		if done, err := ready(); done || err != nil {
			return err
		}
		if pause > 30*time.Second {
			return c.Fail(what, errors.New("the forge has not yet worked out the diff of the last push: run again later"))
		}
		if err := c.Wait(ctx, pause); err != nil {
			return c.Fail(what, err)
		}
	}
}

// Fail says which forge failed to do what.
func (c *Caller[R]) Fail(what string, err error) error {
	return fmt.Errorf("%s: %s: %w", c.Forge, what, err)
}

func send[T, R any](ctx context.Context, c *Caller[R], request Request[T, R]) (T, R, *failure) {
	ctx, secrets := redact.Watch(context.WithValue(ctx, callerKey{}, true))
	value, resp, err := request(ctx)
	if err == nil {
		return value, resp, nil
	}
	if c.Explain != nil {
		err = c.Explain(err)
	}
	return value, resp, classify(c.Response(resp), err, secrets) //nolint:bodyclose // the SDK has closed it
}

func retryAfter(err error) (pause time.Duration, limited bool) {
	limit, limited := errors.AsType[*provider.RateLimitError](err)
	switch {
	case !limited:
		return 0, false
	case limit.RetryAfter <= 0:
		return defaultRetryAfter, true
	}
	return limit.RetryAfter, true
}

// Sleep waits for a time, or until the context ends.
func Sleep(ctx context.Context, pause time.Duration) error {
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
