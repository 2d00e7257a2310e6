package providertest_test

import (
	"testing"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
)

func TestSourceInMemory(t *testing.T) {
	providertest.TestSource(t, func(_ *testing.T, before, after providertest.Files) (provider.Source, string, string) {
		return providertest.Source{"v1": before, "v2": after}, "v1", "v2"
	})
}
