// Package forgetest is what the tests of the forge adapters share, and the base
// of the local stand-ins for GitHub and GitLab.
package forgetest

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/diff"
)

// Edits returns the files whose push turns before into after.
func Edits(before, after map[string]string) map[string]string {
	edits := maps.Clone(after)
	for path, text := range before {
		if now, kept := after[path]; !kept {
			edits[path] = ""
		} else if now == text {
			delete(edits, path)
		}
	}
	return edits
}

// EveryKindOfChange returns a base, and a push to it that edits, adds, deletes
// and renames text files.
func EveryKindOfChange() (base, head map[string]string) {
	const moved, edited = "this file\nonly moves\n", "one\ntwo\nthree\nfour\nfive\n"
	base = map[string]string{"edited": "1\r\n-- x\n", "deleted": "gone\n", "deleted empty": "", "old/moved": moved, "old/edited": edited}
	head = map[string]string{
		"edited": "2\r\n++ y", "deleted": "", "deleted empty": "", "caf\u00e9 b/\"new\".txt": "new\n",
		"old/moved": "", "new/moved": moved, "old/edited": "", "new/edited": edited + "six\n",
	}
	return base, head
}

// AssertSameDiff checks that two diffs read the same.
func AssertSameDiff(t *testing.T, want string, got []byte) {
	t.Helper()
	wanted, err := diff.Parse([]byte(want))
	require.NoError(t, err)
	parsed, err := diff.Parse(got)
	require.NoError(t, err)
	assert.Equal(t, wanted.Files, parsed.Files)
}
