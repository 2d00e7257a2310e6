package providertest_test

import (
	"testing"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
)

func TestStoreInMemory(t *testing.T) {
	providertest.TestStore(t, func(*testing.T) provider.Store { return providertest.NewStore() })
}
