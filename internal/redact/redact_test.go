package redact_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/internal/redact"
)

func TestText(t *testing.T) {
	for _, test := range []struct{ reason, name, value, text, want string }{
		{"the scheme is not the secret", "Authorization", "Bearer abcd1234", "bad key abcd1234", "bad key [redacted]"},
		{"HTTP/2 writes names in lower case", "x-goog-api-key", "abcd1234", "abcd1234", "[redacted]"},
		{"a variable", "VENDOR_AUTH_TOKEN", "abcd1234", "abcd1234", "[redacted]"},
		{"a placeholder would match words", "X-Api-Key", "none", "none found", "none found"},
		{"a name that only holds a marker", "KEYBOARD", "american", "american", "american"},
	} {
		var secrets redact.Secrets
		secrets.Note(test.name, []string{test.value})
		assert.Equal(t, test.want, secrets.Text(test.text), test.reason)
	}
}

func TestSecretInsideAnother(t *testing.T) {
	var secrets redact.Secrets
	secrets.Note("key", []string{"abcd1234", "abcd1234-and-more"})
	assert.Equal(t, "[redacted]", secrets.Text("abcd1234-and-more"))
}

func TestError(t *testing.T) {
	var secrets redact.Secrets
	secrets.Note("key", []string{"abcd1234"})

	long := secrets.Error(errors.New(strings.Repeat("abcd1234", 1000)))
	assert.NotContains(t, long.Error(), "abc")
	assert.Less(t, len(long.Error()), 2100)

	ended := secrets.Error(fmt.Errorf("abcd1234: %w", context.Canceled))
	assert.ErrorIs(t, ended, context.Canceled)
	assert.NotContains(t, ended.Error(), "abc")
}

func TestDataKeepsWords(t *testing.T) {
	var secrets redact.Secrets
	secrets.Note("POSTGRES_PASSWORD", []string{"postgres"})
	secrets.Note("VENDOR_API_KEY", []string{"abcd1234abcd1234"})
	assert.Equal(t, "db/postgres.go holds [redacted]", secrets.Data("db/postgres.go holds abcd1234abcd1234"))
}
