package main

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/internal/testkit/lintertest"
)

func TestRealLintersThroughBaselineAndCheck(t *testing.T) {
	type ruled struct{ Path, Symbol, State string }
	for _, linter := range lintertest.All() {
		t.Run(linter.Name, func(t *testing.T) {
			repo := newRepo(t)
			lint := func(source string) string {
				linter.Write(t, repo.dir, source)
				return linter.Run(t, repo.dir)
			}
			check := func(sarif string, status int) []ruled {
				var result struct{ Findings []ruled }
				invoke(t, sarif, "check", "-", "--repo", repo.dir, "--format", "json").decode(t, status, &result)
				return result.Findings
			}

			sarif := lint(linter.Accepted)
			assert.Equal(t, []ruled{{linter.File, "Total", "active"}}, check(sarif, exitGateClosed))
			created := invoke(t, sarif, "baseline", "-", "--repo", repo.dir)
			require.Equal(t, exitDone, created.status, created.stderr)
			assert.Equal(t, []ruled{{linter.File, "Total", "baselined"}}, check(sarif, exitDone))

			assert.Equal(t, []ruled{{linter.File, "Total", "baselined"}, {linter.File, "Tax", "active"}},
				check(lint("\n\n"+linter.Accepted+linter.Added), exitGateClosed), "the accepted finding has moved, and another is new")
		})
	}
}
