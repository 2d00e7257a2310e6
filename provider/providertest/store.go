package providertest

import (
	"context"
	"sync"

	"github.com/samefind/samefind/internal/ledger"
	"github.com/samefind/samefind/provider"
)

// NewStore returns an empty store in memory. Its clock is time.Now, so a test can
// expire a lease at once under testing/synctest.
func NewStore() provider.Store {
	var mu sync.Mutex
	records := map[string]*ledger.Record{}
	return ledger.Store(func(_ context.Context, pullRequest string, use func(*ledger.Record) bool) error {
		mu.Lock()
		defer mu.Unlock()
		if records[pullRequest] == nil {
			records[pullRequest] = new(ledger.Record)
		}
		use(records[pullRequest])
		return nil
	})
}
