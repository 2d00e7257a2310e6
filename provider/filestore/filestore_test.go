package filestore_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/filestore"
	"github.com/samefind/samefind/provider/providertest"
)

const pullRequest = "example.com/acme/shop#12"

func TestConformance(t *testing.T) {
	providertest.TestStore(t, func(t *testing.T) provider.Store {
		store, err := filestore.Open(filepath.Join(t.TempDir(), "not", "yet"))
		require.NoError(t, err)
		return store
	})
}

// version1 opens the frozen record after an edit, and returns its file.
func version1(t *testing.T, edit func(string) string) (store provider.Store, name, text string) {
	frozen, err := filepath.Glob("testdata/v1/*.json")
	require.NoError(t, err)
	data, err := os.ReadFile(frozen[0])
	require.NoError(t, err)
	name, text = filepath.Join(t.TempDir(), filepath.Base(frozen[0])), edit(string(data))
	require.NoError(t, os.WriteFile(name, []byte(text), 0o600))
	store, err = filestore.Open(filepath.Dir(name))
	require.NoError(t, err)
	return store, name, text
}

func TestVersion1(t *testing.T) {
	for reason, edit := range map[string]func(string) string{
		"as written":       func(text string) string { return text },
		"saved on Windows": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		store, _, _ := version1(t, edit)
		lease, err := store.Acquire(t.Context(), pullRequest, time.Hour)
		require.NoError(t, err, reason)
		assert.EqualValues(t, 8, lease.Token)
		for action, want := range map[string]provider.Stage{"review": provider.Published, "check": provider.Claimed} {
			got, err := store.Claim(t.Context(), lease, "key", action)
			require.NoError(t, err)
			assert.Equal(t, want, got, action)
		}
		history, err := store.Load(t.Context(), pullRequest, "history")
		require.NoError(t, err)
		assert.JSONEq(t, `{"version":1}`, string(history))
	}
}

func TestAnUnreadableFileIsLeftAlone(t *testing.T) {
	for want, edit := range map[string]func(string) string{
		"upgrade":           func(text string) string { return strings.Replace(text, `"version": 1`, `"version": 2`, 1) },
		"line 4":            func(text string) string { return strings.Split(text, "7,")[0] },
		"is not the record": func(string) string { return "{}" },
	} {
		store, name, text := version1(t, edit)
		_, err := store.Acquire(t.Context(), pullRequest, time.Hour)
		assert.ErrorContains(t, err, name)
		assert.ErrorContains(t, err, want)
		data, err := os.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, text, string(data))
	}
}
