package providertest

import (
	"context"
	"errors"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/provider"
)

const storePR = "example.com/acme/shop#12"

// TestStore checks that a store keeps the contract of [provider.Store]. It calls
// open for an empty store in each subtest.
func TestStore(t *testing.T, open func(*testing.T) provider.Store) {
	for _, test := range []struct {
		name string
		run  func(*testing.T, provider.Store)
	}{
		{"one worker at a time", storeExcludes},
		{"one of many racing workers wins", storeRace},
		{"a renewed lease outlives its first term", storeRenews},
		{"a lost lease changes nothing", storeFences},
		{"publications outlive the lease", storePublications},
		{"values outlive the lease", storeValues},
		{"keys are only text", storeKeys},
		{"bad arguments are refused", storeRefuses},
	} {
		t.Run(test.name, func(t *testing.T) { test.run(t, open(t)) })
	}
}

func mustAcquire(t *testing.T, s provider.Store, pullRequest string) provider.Lease {
	t.Helper()
	lease, err := s.Acquire(t.Context(), pullRequest, time.Hour)
	require.NoError(t, err)
	require.Equal(t, pullRequest, lease.PullRequest)
	return lease
}

func mustClaim(t *testing.T, s provider.Store, lease provider.Lease, reviewKey, action string) provider.Stage {
	t.Helper()
	before, err := s.Claim(t.Context(), lease, reviewKey, action)
	require.NoError(t, err)
	return before
}

func mustLoad(t *testing.T, s provider.Store, pullRequest, name string) []byte {
	t.Helper()
	value, err := s.Load(t.Context(), pullRequest, name)
	require.NoError(t, err)
	return value
}

func expireLease(t *testing.T, s provider.Store, lease provider.Lease) {
	t.Helper()
	require.NoError(t, s.Renew(t.Context(), lease, time.Millisecond))
	time.Sleep(30 * time.Millisecond)
}

func storeExcludes(t *testing.T, s provider.Store) {
	first := mustAcquire(t, s, storePR)
	_, err := s.Acquire(t.Context(), storePR, time.Hour)
	require.ErrorIs(t, err, provider.ErrLeased)
	mustAcquire(t, s, "another")

	require.NoError(t, s.Release(t.Context(), first))
	second := mustAcquire(t, s, storePR)
	assert.Greater(t, second.Token, first.Token, "after a release")
	expireLease(t, s, second)
	assert.Greater(t, mustAcquire(t, s, storePR).Token, second.Token, "after expiry")
}

func storeRace(t *testing.T, s provider.Store) {
	for _, situation := range []string{"never leased", "expired"} {
		var wins atomic.Int32
		var winner atomic.Pointer[provider.Lease]
		var workers sync.WaitGroup
		for range 8 {
			workers.Go(func() {
				lease, err := s.Acquire(t.Context(), storePR, time.Hour)
				if err != nil {
					assert.ErrorIs(t, err, provider.ErrLeased)
					return
				}
				wins.Add(1)
				winner.Store(&lease)
			})
		}
		workers.Wait()
		require.EqualValues(t, 1, wins.Load(), situation)
		expireLease(t, s, *winner.Load())
	}
}

func storeRenews(t *testing.T, s provider.Store) {
	// On a busy machine a short term can end before it is renewed.
	for term := 50 * time.Millisecond; term < 10*time.Second; term *= 2 {
		lease, err := s.Acquire(t.Context(), storePR, term)
		require.NoError(t, err)
		if err = s.Renew(t.Context(), lease, time.Hour); errors.Is(err, provider.ErrLeaseLost) {
			continue
		}
		require.NoError(t, err)
		time.Sleep(2 * term)
		_, err = s.Acquire(t.Context(), storePR, time.Hour)
		require.ErrorIs(t, err, provider.ErrLeased)
		return
	}
	t.Fatal("no lease lasted long enough to be renewed")
}

func storeFences(t *testing.T, s provider.Store) {
	ctx := t.Context()
	refused := func(lease provider.Lease, why string) {
		_, err := s.Claim(ctx, lease, "key", "claimed late")
		assert.ErrorIs(t, err, provider.ErrLeaseLost, why)
		assert.ErrorIs(t, s.Confirm(ctx, lease, "key", "confirmed late"), provider.ErrLeaseLost, why)
		assert.ErrorIs(t, s.Save(ctx, lease, "history", []byte("stale")), provider.ErrLeaseLost, why)
		assert.ErrorIs(t, s.Renew(ctx, lease, time.Hour), provider.ErrLeaseLost, why)
		assert.NoError(t, s.Release(ctx, lease), why)
	}
	refused(provider.Lease{PullRequest: storePR}, "never acquired")
	released := mustAcquire(t, s, storePR)
	require.NoError(t, s.Release(ctx, released))
	refused(released, "released")
	expired := mustAcquire(t, s, storePR)
	expireLease(t, s, expired)
	refused(expired, "expired")
	current := mustAcquire(t, s, storePR)
	refused(expired, "taken over")

	assert.Equal(t, provider.Unclaimed, mustClaim(t, s, current, "key", "claimed late"))
	assert.Equal(t, provider.Unclaimed, mustClaim(t, s, current, "key", "confirmed late"))
	assert.Nil(t, mustLoad(t, s, storePR, "history"))
}

func storePublications(t *testing.T, s provider.Store) {
	first := mustAcquire(t, s, storePR)
	assert.Equal(t, provider.Unclaimed, mustClaim(t, s, first, "key", "review"))
	assert.Equal(t, provider.Claimed, mustClaim(t, s, first, "key", "review"))
	require.NoError(t, s.Confirm(t.Context(), first, "key", "review"))
	require.NoError(t, s.Confirm(t.Context(), first, "key", "found on the forge"))
	assert.Equal(t, provider.Unclaimed, mustClaim(t, s, first, "key", "check"))
	expireLease(t, s, first)

	second := mustAcquire(t, s, storePR)
	for range 2 {
		assert.Equal(t, provider.Published, mustClaim(t, s, second, "key", "review"))
		assert.Equal(t, provider.Published, mustClaim(t, s, second, "key", "found on the forge"))
		assert.Equal(t, provider.Claimed, mustClaim(t, s, second, "key", "check"))
	}
	assert.Equal(t, provider.Unclaimed, mustClaim(t, s, second, "another key", "review"))
	assert.Equal(t, provider.Unclaimed, mustClaim(t, s, second, "keyre", "view"))
	assert.Equal(t, provider.Unclaimed, mustClaim(t, s, mustAcquire(t, s, "another"), "key", "review"))
}

func storeValues(t *testing.T, s provider.Store) {
	assert.Nil(t, mustLoad(t, s, storePR, "history"))
	lease := mustAcquire(t, s, storePR)
	want := strings.Repeat("\x00\xff'\\x é", 1<<14)
	given := []byte(want)
	require.NoError(t, s.Save(t.Context(), lease, "history", []byte("first")))
	require.NoError(t, s.Save(t.Context(), lease, "history", given))
	require.NoError(t, s.Release(t.Context(), lease))
	clear(given)
	clear(mustLoad(t, s, storePR, "history"))
	assert.Equal(t, want, string(mustLoad(t, s, storePR, "history")), "shares no memory with its callers")
	assert.Nil(t, mustLoad(t, s, storePR, "another"))
	assert.Nil(t, mustLoad(t, s, "another", "history"))

	lease = mustAcquire(t, s, storePR)
	for _, empty := range [][]byte{{}, nil} {
		require.NoError(t, s.Save(t.Context(), lease, "history", empty))
		assert.Nil(t, mustLoad(t, s, storePR, "history"))
	}
}

func storeKeys(t *testing.T, s provider.Store) {
	keys := []string{
		"a", "A", "a ", "caf\u00e9", "cafe\u0301", "1", "01", "../a", `C:\nul`, "'; DROP TABLE a; --", "{now} $1 %",
		strings.Repeat("k", provider.MaxKeyBytes),
	}
	for _, key := range keys {
		lease := mustAcquire(t, s, key)
		assert.Equal(t, provider.Unclaimed, mustClaim(t, s, lease, key, key))
		require.NoError(t, s.Save(t.Context(), lease, key, []byte(key)))
	}
	for _, key := range keys {
		assert.Equal(t, key, string(mustLoad(t, s, key, key)))
	}
}

func storeRefuses(t *testing.T, s provider.Store) {
	ctx := t.Context()
	lease := mustAcquire(t, s, storePR)
	for _, key := range []string{"", "a\x00b", "\xff", strings.Repeat("k", provider.MaxKeyBytes+1)} {
		_, err := s.Acquire(ctx, key, time.Hour)
		assert.Error(t, err, "%q", key)
		_, err = s.Claim(ctx, lease, key, "review")
		assert.Error(t, err, "%q", key)
		assert.Error(t, s.Confirm(ctx, lease, "key", key), "%q", key)
		assert.Error(t, s.Save(ctx, lease, key, []byte("value")), "%q", key)
	}
	_, err := s.Acquire(ctx, "another", 0)
	assert.Error(t, err, "a lease of no time")
	assert.Error(t, s.Renew(ctx, lease, -time.Second), "a lease of no time")

	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	_, err = s.Acquire(cancelled, "another", time.Hour)
	assert.ErrorIs(t, err, context.Canceled)
	mustAcquire(t, s, "another")
}
