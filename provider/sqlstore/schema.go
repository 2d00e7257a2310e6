package sqlstore

import (
	"context"
	"database/sql"
	"fmt"
	"strings"
)

const version = 1

// schema can be run again, and by many workers at once. The version goes in last,
// so that it vouches for the tables.
const schema = `{lock schema}
CREATE TABLE IF NOT EXISTS samefind_leases (
	pull_request TEXT PRIMARY KEY,
	token        BIGINT NOT NULL,
	expires_ms   BIGINT NOT NULL
);
CREATE TABLE IF NOT EXISTS samefind_publications (
	pull_request TEXT NOT NULL,
	review_key   TEXT NOT NULL,
	action       TEXT NOT NULL,
	claims       BIGINT NOT NULL,
	published    BOOLEAN NOT NULL,
	PRIMARY KEY (pull_request, review_key, action)
);
CREATE TABLE IF NOT EXISTS samefind_values (
	pull_request TEXT NOT NULL,
	name         TEXT NOT NULL,
	value        {bytes},
	PRIMARY KEY (pull_request, name)
);
CREATE TABLE IF NOT EXISTS samefind_schema (version INTEGER PRIMARY KEY);
INSERT INTO samefind_schema (version) VALUES (1) ON CONFLICT DO NOTHING;`

// PostgreSQL returns the store in a PostgreSQL database, and creates its tables in
// the current schema if they are missing.
func PostgreSQL(ctx context.Context, db *sql.DB) (*Store, error) {
	return open(ctx, &Store{db: db, dialect: strings.NewReplacer(
		"{now}", "CAST(EXTRACT(EPOCH FROM clock_timestamp()) * 1000 AS BIGINT)",
		"{bytes}", "BYTEA",
		"{lock row}", "FOR UPDATE",
		"{lock schema}", "SELECT pg_advisory_xact_lock(8314046669379956324);", // "samefind" as a number
	)})
}

// SQLite returns the store in a SQLite database, and creates its tables if they
// are missing. It makes the connections that it uses wait up to 30 seconds for
// another writer, where SQLite would fail at once.
func SQLite(ctx context.Context, db *sql.DB) (*Store, error) {
	return open(ctx, &Store{db: db, preamble: "PRAGMA busy_timeout = 30000", dialect: strings.NewReplacer(
		"{now}", "CAST((julianday('now') - 2440587.5) * 86400000 AS INTEGER)",
		"{bytes}", "BLOB",
		"{lock row}", "", // a write locks the whole database
		"{lock schema}", "",
	)})
}

func open(ctx context.Context, s *Store) (*Store, error) {
	var found int
	readVersion := func() error {
		return s.queryRow(ctx, "SELECT MAX(version) FROM samefind_schema", nil, &found)
	}
	// Reading comes first, so that a worker needs no right to create tables.
	err := readVersion()
	if err != nil {
		err = s.withConn(ctx, func(conn *sql.Conn) error {
			if _, err := conn.ExecContext(ctx, s.dialect.Replace(schema)); err != nil {
				return fmt.Errorf("create tables: %w", err)
			}
			return nil
		})
		if err == nil {
			err = readVersion()
		}
	}
	if err != nil {
		return nil, err
	}
	if found != version {
		return nil, fmt.Errorf("the store's tables are of version %d, and this samefind reads version %d: upgrade it", found, version)
	}
	return s, nil
}
