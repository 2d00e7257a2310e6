package main

import (
	"os/exec"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestQuickstartShowsEachStatus(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "run", ".").Output()
	require.NoError(t, err)
	assert.Equal(t, []string{"persisting", "resolved", "unresolved", "new"}, regexp.MustCompile(`(?m)^\w+`).FindAllString(string(out), -1))
}
