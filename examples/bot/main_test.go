package main

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/provider/providertest"
)

func Example() {
	main()
	// Output:
	// The model finds a bug: new, gate passed: false
	//     post-comment
	//     open
	// The code moves, and the model rewords it: persisting, gate passed: false
	//     edit-comment
	// The model skips it: unresolved, gate passed: false
	//     edit-comment
	// The author fixes it: resolved, gate passed: true
	//     edit-comment
	//     edit
	//     resolve
	//     edit
}

func TestARebaseNeedsNoModelAndKeepsTheGateClosed(t *testing.T) {
	forge, model := providertest.NewForge(nil), providertest.NewModel(fmt.Sprintf(report, 2, "SQL injection"))
	forge.Push(map[string]string{"users.py": unsafe})
	for i := range 2 {
		published, err := reviewPush(t.Context(), forge, model)
		require.NoError(t, err)
		assert.False(t, published.Gate.Passed)
		forge.Rebase(map[string]string{"VERSION": fmt.Sprintln(i)})
	}
	assert.Len(t, model.Prompts(), 1)
}
