package providertest_test

import (
	"context"
	"testing"
	"time"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/providertest"
	"github.com/samefind/samefind/thread"
)

func TestTheFakeForgeConforms(t *testing.T) {
	for name, capabilities := range map[string]thread.Capabilities{
		"every capability": {Resolve: true, Reply: true, FileThreads: true},
		"no capability":    {},
	} {
		t.Run(name, func(t *testing.T) {
			providertest.TestForge(t, func(_ *testing.T, base, head providertest.Files) providertest.ForgeFixture {
				fake := providertest.NewForge(base)
				fake.Capabilities = capabilities
				fake.Push(head)
				return providertest.ForgeFixture{
					Connect: func(string, func(context.Context, time.Duration) error) provider.Forge { return fake },
					Push:    fake.Push,
					Person:  fake.PersonWrites,
				}
			})
		})
	}
}
