package sqlstore_test

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	_ "github.com/jackc/pgx/v5/stdlib"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	_ "modernc.org/sqlite"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/provider/sqlstore"
)

type opener func(context.Context, *sql.DB) (*sqlstore.Store, error)

// eachDatabase runs a test on each kind of database. Empty gives a new one.
func eachDatabase(t *testing.T, test func(t *testing.T, empty func(*testing.T) *sql.DB, open opener)) {
	t.Run("SQLite", func(t *testing.T) {
		test(t, func(t *testing.T) *sql.DB {
			return connect(t, "sqlite", filepath.Join(t.TempDir(), "store.db"))
		}, sqlstore.SQLite)
	})
	t.Run("PostgreSQL", func(t *testing.T) {
		postgresServer(t)
		test(t, func(t *testing.T) *sql.DB { return connect(t, "pgx", emptyPostgres(t)) }, sqlstore.PostgreSQL)
	})
}

func connect(t *testing.T, driver, address string) *sql.DB {
	db, err := sql.Open(driver, address)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, db.Close()) })
	return db
}

func postgresServer(t *testing.T) *url.URL {
	address := os.Getenv("SAMEFIND_TEST_POSTGRES")
	if address == "" {
		t.Skip("set SAMEFIND_TEST_POSTGRES to a URL to test against a real PostgreSQL")
	}
	server, err := url.Parse(address)
	require.NoError(t, err)
	return server
}

// emptyPostgres returns the URL of a schema of the test's own.
func emptyPostgres(t *testing.T) string {
	server, schema := postgresServer(t), "test_"+strings.ToLower(rand.Text())
	db := connect(t, "pgx", server.String())
	execute(t, db, "CREATE SCHEMA "+schema)
	t.Cleanup(func() { execute(t, db, "DROP SCHEMA "+schema+" CASCADE") })
	query := server.Query()
	query.Set("search_path", schema)
	server.RawQuery = query.Encode()
	return server.String()
}

func execute(t *testing.T, db *sql.DB, statements string) {
	_, err := db.Exec(statements)
	require.NoError(t, err)
}

func TestConformance(t *testing.T) {
	eachDatabase(t, func(t *testing.T, empty func(*testing.T) *sql.DB, open opener) {
		providertest.TestStore(t, func(t *testing.T) provider.Store {
			store, err := open(t.Context(), empty(t))
			require.NoError(t, err)
			return store
		})
	})
}

func TestWorkersStartTogether(t *testing.T) {
	eachDatabase(t, func(t *testing.T, empty func(*testing.T) *sql.DB, open opener) {
		db := empty(t)
		var workers sync.WaitGroup
		for range 8 {
			workers.Go(func() {
				_, err := open(t.Context(), db)
				assert.NoError(t, err)
			})
		}
		workers.Wait()
	})
}

func TestVersion1(t *testing.T) {
	const pullRequest = "example.com/acme/shop#12"
	frozen, err := os.ReadFile("../../provider/sqlstore/testdata/v1.sql")
	require.NoError(t, err)
	eachDatabase(t, func(t *testing.T, empty func(*testing.T) *sql.DB, open opener) {
		db := empty(t)
		execute(t, db, string(frozen))
		store, err := open(t.Context(), db)
		require.NoError(t, err)

		_, err = store.Acquire(t.Context(), "leased until 2286", time.Hour)
		assert.ErrorIs(t, err, provider.ErrLeased)
		lease, err := store.Acquire(t.Context(), pullRequest, time.Hour)
		require.NoError(t, err)
		assert.EqualValues(t, 8, lease.Token)
		for action, want := range map[string]provider.Stage{"review": provider.Published, "check": provider.Claimed} {
			got, err := store.Claim(t.Context(), lease, "key", action)
			require.NoError(t, err)
			assert.Equal(t, want, got, action)
		}
		history, err := store.Load(t.Context(), pullRequest, "history")
		require.NoError(t, err)
		assert.JSONEq(t, `{"version":1}`, string(history))
	})
}

func TestANewerVersionIsLeftAlone(t *testing.T) {
	eachDatabase(t, func(t *testing.T, empty func(*testing.T) *sql.DB, open opener) {
		db := empty(t)
		execute(t, db, "CREATE TABLE samefind_schema (version INTEGER PRIMARY KEY); INSERT INTO samefind_schema VALUES (1), (2)")
		_, err := open(t.Context(), db)
		assert.ErrorContains(t, err, "version 2")
		_, err = db.Exec("SELECT * FROM samefind_leases")
		assert.Error(t, err, "no table was created")
	})
}
