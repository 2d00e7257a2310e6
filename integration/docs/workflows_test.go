package docs_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/testkit/doctest"
)

func TestWorkflowsPassActionlint(t *testing.T) {
	program := os.Getenv("SAMEFIND_TEST_ACTIONLINT")
	if program == "" {
		t.Skip("set SAMEFIND_TEST_ACTIONLINT to the path of actionlint")
	}
	lint := func(workflow string) (string, error) {
		call := exec.Command(program, "-")
		call.Stdin = strings.NewReader(workflow)
		out, err := call.CombinedOutput()
		return string(out), err
	}
	workflows := 0
	for _, block := range doctest.Blocks(t, moduleRoot) {
		if block.Language != "yaml" || !strings.Contains(block.Text, "\njobs:\n") {
			continue
		}
		workflows++
		out, err := lint(block.Text)
		assert.NoError(t, err, "%s: %s", block.Place, out)
		_, err = lint(strings.ReplaceAll(block.Text, "${{ github.", "${{ github.no_such_"))
		assert.Error(t, err, "the check can fail")
	}
	assert.NotZero(t, workflows)
}
