package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestDismissInAHistory(t *testing.T) {
	r := newRepo(t)
	r.commit(map[string]string{"a.py": pricingSource})
	history, run := filepath.Join(t.TempDir(), "history.json"), evalRun("a.py:3")
	dismiss := func(args ...string) invocation {
		return invoke(t, "", append([]string{"dismiss", "--repo", r.dir, "--history", history}, args...)...)
	}
	assert.Equal(t, exitError, dismiss("0000000000000000").status, "there is no history yet")
	id := checkIn(t, r.dir, exitGateClosed, run, "--history", history).Findings[0].ID

	before := contentOf(t, history)
	assert.Contains(t, dismiss(id, "0000000000000000").stderr, "no open finding")
	assert.Equal(t, before, contentOf(t, history), "all or none")

	require.Equal(t, exitDone, dismiss(strings.ToUpper(id), "--by", "maintainer", "--reason", "only with password = 'Zq8vN2xLp4Tr'").status)
	assert.NotContains(t, contentOf(t, history), "Zq8vN2xLp4Tr")
	assert.Equal(t, "dismissed by maintainer: only with password = '•••'", checkIn(t, r.dir, exitDone, run, "--history", history).Findings[0].Reason)

	r.commit(map[string]string{"a.py": strings.Replace(pricingSource, "order.discount", "request.body", 1)})
	checkIn(t, r.dir, exitGateClosed, run, "--history", history)
}
