package providertest

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/provider"
)

// A ModelService tells [TestModel] how to stand in for a model's service.
// Each response is a JSON body, in which $TEXT stands for the inside of a string.
type ModelService struct {
	// Connect returns the adapter under test. It must send key to the local
	// server at url and to nowhere else, and should not wait between retries.
	Connect func(t *testing.T, url, key string) provider.Model
	// Success is the response of a model that said $TEXT and finished.
	Success string
	// Unfinished holds, by name, the other responses that have status 200, such
	// as a refusal and the token limit.
	Unfinished map[string]string
	// Failure is the response that goes with the error status $STATUS and the
	// message $TEXT.
	Failure string
}

const modelKey = "made-up-key-7f3a9c1e5b"

// TestModel checks that an adapter keeps the contract of [provider.Model],
// against a local server. It reads the standard logger's output, so do not run
// it in parallel with other tests.
func TestModel(t *testing.T, service ModelService) {
	t.Helper()
	var logged strings.Builder
	defer log.SetOutput(log.Writer())
	log.SetOutput(&logged)

	suite := modelSuite{service}
	t.Run("success", suite.success)
	t.Run("no instructions or schema", suite.bare)
	for name, body := range service.Unfinished {
		t.Run(name, func(t *testing.T) { suite.unfinished(t, body) })
	}
	for _, body := range []string{``, `null`, `{}`, `{"cut`, `<html>$TEXT</html>`} {
		t.Run("garbled "+body, func(t *testing.T) { suite.garbled(t, body) })
	}
	for _, status := range []int{400, 401, 429, 500, 503} {
		t.Run("status "+strconv.Itoa(status), func(t *testing.T) { suite.failure(t, status) })
	}
	t.Run("stall", suite.stall)
	t.Run("cancellation", suite.cancellation)
	assert.NotContains(t, logged.String(), modelKey, "the log holds the key")
}

type modelSuite struct{ ModelService }

func (s modelSuite) serve(t *testing.T, handler http.HandlerFunc) provider.Model {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return s.Connect(t, server.URL, modelKey)
}

func respond(status int, body, text string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		quoted := strconv.Quote(text)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		_, _ = io.WriteString(w, strings.ReplaceAll(body, "$TEXT", quoted[1:len(quoted)-1]))
	}
}

func modelPrompt() provider.Prompt {
	return provider.Prompt{
		System: "the instructions",
		User:   "the material",
		Schema: []byte(`{"type":"object","properties":{"the_property":{"type":"string"}}}`),
	}
}

func (s modelSuite) success(t *testing.T) {
	const said = `{"the_property": "naïve"}`
	model := s.serve(t, func(w http.ResponseWriter, r *http.Request) {
		request, err := io.ReadAll(r.Body)
		assert.NoError(t, err)
		for _, part := range []string{"the instructions", "the material", "the_property"} {
			assert.Contains(t, string(request), part)
		}
		assert.Contains(t, fmt.Sprint(r.Header), modelKey)
		assert.NotContains(t, r.URL.String(), modelKey, "URLs end up in logs")
		respond(http.StatusOK, s.Success, said)(w, r)
	})
	answer, err := model.Ask(t.Context(), modelPrompt())
	require.NoError(t, err)
	assert.Equal(t, provider.Answer{Text: said}, answer)
}

func (s modelSuite) bare(t *testing.T) {
	model := s.serve(t, respond(http.StatusOK, s.Success, "I saw "+modelKey))
	answer, err := model.Ask(t.Context(), provider.Prompt{User: "the material"})
	require.NoError(t, err)
	assert.Empty(t, answer.Incomplete)
	assert.Contains(t, answer.Text, "I saw")
	assert.NotContains(t, answer.Text, modelKey)
}

func (s modelSuite) unfinished(t *testing.T, body string) {
	model := s.serve(t, respond(http.StatusOK, body, "I saw "+modelKey))
	answer, err := model.Ask(t.Context(), modelPrompt())
	require.NoError(t, err)
	assert.NotEmpty(t, answer.Incomplete)
	assert.NotContains(t, fmt.Sprint(answer), modelKey)
}

func (s modelSuite) garbled(t *testing.T, body string) {
	model := s.serve(t, respond(http.StatusOK, body, "I saw "+modelKey))
	answer, err := model.Ask(t.Context(), modelPrompt())
	assert.True(t, err != nil || answer.Incomplete != "", "taken for a complete answer")
	assert.NotContains(t, fmt.Sprint(answer, err), modelKey)
}

func (s modelSuite) failure(t *testing.T, status int) {
	model := s.serve(t, respond(status, strings.ReplaceAll(s.Failure, "$STATUS", strconv.Itoa(status)), "cannot serve "+modelKey))
	answer, err := model.Ask(t.Context(), modelPrompt())
	require.ErrorContains(t, err, strconv.Itoa(status))
	require.ErrorContains(t, err, "cannot serve")
	assert.Zero(t, answer)
	for ; err != nil; err = errors.Unwrap(err) {
		assert.NotContains(t, fmt.Sprintf("%v %#v", err, err), modelKey)
	}
}

// hang calls arrived, then waits until the adapter drops the connection.
func hang(arrived func()) http.HandlerFunc {
	return func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body) // Only then does the server watch the connection.
		arrived()
		<-r.Context().Done()
	}
}

func (s modelSuite) stall(t *testing.T) {
	model := s.serve(t, hang(func() {}))
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	_, err := model.Ask(ctx, modelPrompt())
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}

func (s modelSuite) cancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	_, err := s.serve(t, hang(cancel)).Ask(ctx, modelPrompt())
	assert.ErrorIs(t, err, context.Canceled)
}
