package architecture_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Whatever go.mod names raises its version in every program that imports us.
func TestToolsForTestsStayOutOfGoMod(t *testing.T) {
	published, err := os.ReadFile(filepath.Join(root, "go.mod"))
	require.NoError(t, err)
	for _, name := range []string{"pgx", "sqlite", "gqlparser", "mvdan.cc/sh", "santhosh-tekuri/jsonschema"} {
		assert.NotContains(t, string(published), name, "move the test that needs it to the module integration")
	}
	assert.NotContains(t, string(published), "replace", "go install refuses a module that has one")
}
