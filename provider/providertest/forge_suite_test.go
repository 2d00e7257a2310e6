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
	for name, test := range map[string]struct {
		capabilities   thread.Capabilities
		nobodyResolves bool
	}{
		"every capability":    {capabilities: thread.Capabilities{Resolve: true, Reply: true, FileThreads: true}},
		"no capability":       {},
		"no resolving at all": {nobodyResolves: true},
	} {
		t.Run(name, func(t *testing.T) {
			providertest.TestForge(t, func(_ *testing.T, base, head providertest.Files) providertest.ForgeFixture {
				fake := providertest.NewForge(base)
				fake.Capabilities = test.capabilities
				fake.Push(head)
				fixture := providertest.ForgeFixture{
					Connect: func(string, func(context.Context, time.Duration) error) provider.Forge { return fake },
					Push:    fake.Push,
					Person: func(w thread.Write) error {
						if test.nobodyResolves && w.Action == thread.Resolve {
							return provider.ErrNotPermitted
						}
						return fake.PersonWrites(w)
					},
					React: fake.PersonReacts,
				}
				if !test.nobodyResolves { // and there, as an adapter that knows nothing of people
					fixture.Stranger, fixture.ResolveOutdated = fake.StrangerWrites, func() { fake.ResolveOutdated = true }
				}
				return fixture
			})
		})
	}
}
