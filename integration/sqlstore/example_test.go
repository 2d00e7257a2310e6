package sqlstore_test

import (
	"context"
	"database/sql"
	"fmt"
	"log"
	"time"

	_ "modernc.org/sqlite"

	"github.com/samefind/samefind/provider/sqlstore"
)

func Example() {
	ctx := context.Background()
	db, err := sql.Open("sqlite", ":memory:")
	check(err)
	defer db.Close()

	store, err := sqlstore.SQLite(ctx, db) // or sqlstore.PostgreSQL, or filestore.Open(dir)
	check(err)
	lease, err := store.Acquire(ctx, "github.com/acme/shop#12", time.Minute)
	check(err)
	check(store.Save(ctx, lease, "notes", []byte("kept across pushes")))
	check(store.Release(ctx, lease))

	notes, err := store.Load(ctx, "github.com/acme/shop#12", "notes")
	check(err)
	fmt.Printf("%s\n", notes)
	// Output: kept across pushes
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
