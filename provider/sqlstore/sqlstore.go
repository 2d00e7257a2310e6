// Package sqlstore is a [provider.Store] in PostgreSQL, for workers on many
// machines, or in SQLite, for those on one. The caller brings the driver, and
// opens and closes the database.
//
// Each operation is one statement and no transaction stays open, so a worker that
// stalls holds no lock and delays the others only until its lease expires.
package sqlstore

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/samefind/samefind/internal/ledger"
	"github.com/samefind/samefind/provider"
)

// A Store implements [provider.Store]. Get one from [PostgreSQL] or [SQLite].
type Store struct {
	db       *sql.DB
	dialect  *strings.Replacer // fills in the {words} of a statement
	preamble string            // run on a connection before each use
}

// In a statement that needs a lease, $1 and $2 are its pull request and token. It
// returns no row if the lease is lost.
const (
	isLive    = `pull_request = $1 AND token = $2 AND expires_ms > {now}`
	withLease = `WITH lease AS (SELECT pull_request FROM samefind_leases WHERE ` + isLive + ` {lock row})`
)

// Acquire implements [provider.Store].
func (s *Store) Acquire(ctx context.Context, pullRequest string, ttl time.Duration) (provider.Lease, error) {
	life, err := ledger.Milliseconds(ttl)
	if err := errors.Join(err, ledger.CheckKeys(pullRequest)); err != nil {
		return provider.Lease{}, err
	}
	lease := provider.Lease{PullRequest: pullRequest}
	err = s.queryRow(ctx, `
		INSERT INTO samefind_leases AS old (pull_request, token, expires_ms) VALUES ($1, 1, {now} + $2)
		ON CONFLICT (pull_request) DO UPDATE SET token = old.token + 1, expires_ms = {now} + $2
		WHERE old.expires_ms <= {now}
		RETURNING token`, []any{pullRequest, life}, &lease.Token)
	if errors.Is(err, sql.ErrNoRows) {
		err = fmt.Errorf("%q: %w", pullRequest, provider.ErrLeased)
	}
	if err != nil {
		return provider.Lease{}, err
	}
	return lease, nil
}

// Renew implements [provider.Store].
func (s *Store) Renew(ctx context.Context, lease provider.Lease, ttl time.Duration) error {
	life, err := ledger.Milliseconds(ttl)
	if err != nil {
		return err
	}
	_, err = s.under(ctx, lease, `UPDATE samefind_leases SET expires_ms = {now} + $3 WHERE `+isLive+` RETURNING 0`, life)
	return err
}

// Release implements [provider.Store].
func (s *Store) Release(ctx context.Context, lease provider.Lease) error {
	_, err := s.under(ctx, lease, `UPDATE samefind_leases SET expires_ms = 0 WHERE `+isLive+` RETURNING 0`)
	return ledger.IgnoreLost(err)
}

// Claim implements [provider.Store].
func (s *Store) Claim(ctx context.Context, lease provider.Lease, reviewKey, action string) (provider.Stage, error) {
	if err := ledger.CheckKeys(reviewKey, action); err != nil {
		return provider.Claimed, err
	}
	claims, err := s.under(ctx, lease, withLease+`
		INSERT INTO samefind_publications AS old (pull_request, review_key, action, claims, published)
		SELECT pull_request, $3, $4, 1, FALSE FROM lease WHERE TRUE
		ON CONFLICT (pull_request, review_key, action) DO UPDATE SET claims = old.claims + 1
		RETURNING CASE WHEN published THEN 0 ELSE claims END`, reviewKey, action)
	switch {
	case err != nil || claims > 1:
		return provider.Claimed, err
	case claims == 1:
		return provider.Unclaimed, nil
	}
	return provider.Published, nil
}

// Confirm implements [provider.Store].
func (s *Store) Confirm(ctx context.Context, lease provider.Lease, reviewKey, action string) error {
	if err := ledger.CheckKeys(reviewKey, action); err != nil {
		return err
	}
	_, err := s.under(ctx, lease, withLease+`
		INSERT INTO samefind_publications (pull_request, review_key, action, claims, published)
		SELECT pull_request, $3, $4, 0, TRUE FROM lease WHERE TRUE
		ON CONFLICT (pull_request, review_key, action) DO UPDATE SET published = TRUE
		RETURNING 0`, reviewKey, action)
	return err
}

// Save implements [provider.Store].
func (s *Store) Save(ctx context.Context, lease provider.Lease, name string, value []byte) error {
	if err := ledger.CheckKeys(name); err != nil {
		return err
	}
	_, err := s.under(ctx, lease, withLease+`
		INSERT INTO samefind_values (pull_request, name, value)
		SELECT pull_request, $3, $4 FROM lease WHERE TRUE
		ON CONFLICT (pull_request, name) DO UPDATE SET value = excluded.value
		RETURNING 0`, name, value)
	return err
}

// Load implements [provider.Store].
func (s *Store) Load(ctx context.Context, pullRequest, name string) ([]byte, error) {
	if err := ledger.CheckKeys(pullRequest, name); err != nil {
		return nil, err
	}
	var value []byte
	err := s.queryRow(ctx, `SELECT value FROM samefind_values WHERE pull_request = $1 AND name = $2 AND length(value) > 0`,
		[]any{pullRequest, name}, &value)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, nil
	}
	return value, err
}

// under runs a statement that needs a lease, and returns the number it returns.
func (s *Store) under(ctx context.Context, lease provider.Lease, statement string, args ...any) (int64, error) {
	if err := ledger.CheckKeys(lease.PullRequest); err != nil {
		return 0, err
	}
	var result int64
	err := s.queryRow(ctx, statement, append([]any{lease.PullRequest, lease.Token}, args...), &result)
	if errors.Is(err, sql.ErrNoRows) {
		err = fmt.Errorf("%q: %w", lease.PullRequest, provider.ErrLeaseLost)
	}
	return result, err
}

func (s *Store) queryRow(ctx context.Context, statement string, args []any, result any) error {
	return s.withConn(ctx, func(conn *sql.Conn) error {
		return conn.QueryRowContext(ctx, s.dialect.Replace(statement), args...).Scan(result)
	})
}

func (s *Store) withConn(ctx context.Context, use func(*sql.Conn) error) error {
	conn, err := s.db.Conn(ctx)
	if err == nil {
		defer conn.Close()
		if s.preamble != "" {
			_, err = conn.ExecContext(ctx, s.preamble)
		}
	}
	if err == nil {
		err = use(conn)
	}
	if err != nil {
		return fmt.Errorf("store: %w", err)
	}
	return nil
}
