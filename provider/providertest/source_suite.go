package providertest

import (
	"context"
	"maps"
	"slices"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/provider"
)

// TestSource checks that a source of whole files keeps the contract of
// [provider.Source]. It calls open once, for a source that holds the given files
// at two revisions, and the names of those.
func TestSource(t *testing.T, open func(t *testing.T, before, after Files) (source provider.Source, from, to string)) {
	before := Files{
		"same.go":           "package same\n",
		"api/cart.py":       "total = 1\n",
		"api/deleted.py":    "gone = True\n",
		"old/moved.go":      "package moved\n",
		"empty":             "",
		"crlf.txt":          "one\r\ntwo",
		"logo.png":          "\x89PNG\x00\xff",
		"a b/caf\u00e9.txt": "accent\n",
		"-x/100%#&+.txt":    "signs\n",
	}
	after := maps.Clone(before)
	delete(after, "api/deleted.py")
	delete(after, "old/moved.go")
	edits := Files{"api/cart.py": "total = 2\n", "api/added.py": "new = True\n", "new/moved.go": "package moved\n"}
	maps.Copy(after, edits)
	source, from, to := open(t, before, after)
	const lost = "0123456789abcdef0123456789abcdef01234567"

	read := func(t *testing.T, rev, path string) code.Content {
		content, err := source.Read(t.Context(), rev, path)
		assert.NoError(t, err, "%q at %q", path, rev)
		return content
	}

	t.Run("files come back byte for byte, to many readers at once", func(t *testing.T) {
		var readers sync.WaitGroup
		for rev, files := range map[string]Files{from: before, to: after} {
			for path, text := range files {
				readers.Go(func() {
					assert.Equal(t, code.Content{Presence: code.Present, Data: []byte(text)}, read(t, rev, path), path)
				})
			}
		}
		readers.Wait()
	})

	t.Run("a file that is not there is absent", func(t *testing.T) {
		assert.Equal(t, code.Absent, read(t, from, "api/added.py").Presence)
		for _, path := range []string{"api/deleted.py", "old/moved.go", "never/was.go", "same.go/below", "*.go"} {
			assert.Equal(t, code.Content{Presence: code.Absent}, read(t, to, path), path)
		}
	})

	t.Run("a directory is not a file", func(t *testing.T) {
		assert.NotEqual(t, code.Present, read(t, to, "api").Presence)
	})

	t.Run("a revision that it lacks is unknown", func(t *testing.T) {
		for _, rev := range []string{lost, "no-such-branch", "--all"} {
			assert.Zero(t, read(t, rev, "same.go"), rev)
			assert.Zero(t, read(t, rev, "never/was.go"), rev)
		}
	})

	t.Run("a path that is not local is unknown", func(t *testing.T) {
		for _, path := range []string{"", ".", "../same.go", "api/../same.go", "/same.go", "C:/same.go", `api\cart.py`, ".git/config", "same.go\x00"} {
			assert.Zero(t, read(t, to, path), "%q", path)
		}
	})

	t.Run("changed lists where code may have gone", func(t *testing.T) {
		edited := slices.Collect(maps.Keys(edits))
		changed, err := source.Changed(t.Context(), from, to)
		require.NoError(t, err)
		assert.ElementsMatch(t, edited, changed)

		for _, unknown := range []string{"", lost} {
			changed, err = source.Changed(t.Context(), unknown, to)
			require.NoError(t, err)
			assert.Subset(t, changed, edited, "from %q", unknown)
			assert.Subset(t, slices.Collect(maps.Keys(after)), changed, "from %q", unknown)
		}
	})

	t.Run("cancelling is an error, and does not break the source", func(t *testing.T) {
		cancelled, cancel := context.WithCancel(t.Context())
		cancel()
		content, err := source.Read(cancelled, to, "not/read/before.go")
		assert.ErrorIs(t, err, context.Canceled)
		assert.Zero(t, content)
		assert.Equal(t, code.Present, read(t, to, "same.go").Presence)
	})
}
