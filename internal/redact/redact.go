// Package redact keeps credentials out of what a service sends back.
package redact

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http/httptrace"
	"slices"
	"strings"
	"sync"

	"github.com/samefind/samefind/internal/text"
)

const (
	// A shorter value is a placeholder such as "none".
	minSecretBytes = 8
	// A shorter value may well be a word, such as the "postgres" of a test database.
	minKeyBytes = 16
	// A proxy's error page can run to any length.
	maxErrorBytes = 2000
)

// Secrets is a set of credentials to hide. The zero value is empty. It is safe
// for concurrent use.
type Secrets struct {
	mu     sync.Mutex
	values []string
}

// Watch returns a context that notes the credentials in each HTTP request made
// under it. This finds the key of a client that somebody else configured.
func Watch(ctx context.Context) (context.Context, *Secrets) {
	secrets := new(Secrets)
	return httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{WroteHeaderField: secrets.Note}), secrets
}

// Note adds the values of a header or environment variable if its name marks
// them as credentials. A scheme such as "Bearer" is not part of the secret.
func (s *Secrets) Note(name string, values []string) {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '-' || r == '_' })
	if !slices.ContainsFunc(words, namesCredential) {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, value := range values {
		s.values = append(s.values, strings.Fields(value)...)
	}
	// Longest first, as one secret may hold another.
	slices.SortFunc(s.values, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
}

func namesCredential(word string) bool {
	switch word {
	case "authorization", "key", "apikey", "token", "secret", "password":
		return true
	}
	return false
}

// Text returns a message with the secrets hidden.
func (s *Secrets) Text(text string) string { return s.hide(text, minSecretBytes) }

// Data is like Text for what will be parsed, where hiding a word could spoil a
// path. It hides only values as long as a generated key.
func (s *Secrets) Data(text string) string { return s.hide(text, minKeyBytes) }

func (s *Secrets) hide(text string, minBytes int) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, value := range s.values {
		if len(value) >= minBytes {
			text = strings.ReplaceAll(text, value, "[redacted]")
		}
	}
	return text
}

// Error returns a short error with err's message and the secrets hidden. An
// SDK's error holds the request and the response, so of err's chain only the
// end of a context is kept.
func (s *Secrets) Error(err error) error {
	for _, ended := range []error{context.Canceled, context.DeadlineExceeded} {
		if errors.Is(err, ended) {
			return fmt.Errorf("no answer: %w", ended)
		}
	}
	return errors.New(text.Clip(s.Text(err.Error()), maxErrorBytes))
}
