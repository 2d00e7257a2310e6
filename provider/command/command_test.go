package command_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/command"
	"github.com/samefind/samefind/provider/providertest"
)

// TestMain lets the test binary play a model's program.
func TestMain(m *testing.M) {
	if os.Getenv("PLAY_MODEL") == "" {
		os.Exit(m.Run())
	}
	if err := play(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func play(role string, args []string) error {
	switch role {
	case "client":
		return relay(args[0])
	case "wrapper":
		return exec.Command(os.Args[0], "client", args[0]).Run()
	case "echo":
		fmt.Print(args, " ")
		_, err := io.Copy(os.Stdout, os.Stdin)
		return err
	case "half":
		fmt.Print(`{"findings": []}`)
		return errors.New(strings.Repeat("progress\n", 1000) + "\x1b[31mout of credit")
	}
	return nil
}

// relay acts as real programs do: it sends its input to a service and prints the reply.
func relay(url string) error {
	request, err := http.NewRequest(http.MethodPost, url, os.Stdin)
	if err != nil {
		return err
	}
	request.Header.Set("X-Api-Key", os.Getenv("VENDOR_API_KEY"))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct {
		Text, Error string
		Endless     bool
	}
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return err
	}
	if reply.Text == "" {
		return fmt.Errorf("%s: %s", response.Status, reply.Error)
	}
	fmt.Print(reply.Text)
	for reply.Endless {
		fmt.Print(strings.Repeat(reply.Text, 1000))
	}
	return nil
}

func program(key string, args ...string) command.Model {
	return command.Model{
		Args: append([]string{os.Args[0]}, args...),
		Env:  append(os.Environ(), "PLAY_MODEL=1", "VENDOR_API_KEY="+key, "GORACE=atexit_sleep_ms=0"),
	}
}

// A program has no stop reason. Its refusal is text, which package review tells from a review.
func TestConformance(t *testing.T) {
	providertest.TestModel(t, providertest.ModelService{
		Connect:    func(_ *testing.T, url, key string) provider.Model { return program(key, "client", url) },
		Success:    `{"text": "$TEXT"}`,
		Unfinished: map[string]string{"output limit": `{"text": "$TEXT", "endless": true}`},
		Failure:    `{"error": "$TEXT"}`,
	})
}

func TestNothingIsExpanded(t *testing.T) {
	answer, err := program("", "echo", "$HOME; *").Ask(t.Context(), provider.Prompt{System: "s", User: "$(u)"})
	require.NoError(t, err)
	assert.Equal(t, "[$HOME; *] s\n\n$(u)\n", answer.Text)
}

func TestFailureDiscardsTheAnswerAndSaysWhy(t *testing.T) {
	answer, err := program("", "half").Ask(t.Context(), provider.Prompt{User: "u"})
	require.ErrorContains(t, err, "exit status 1")
	require.ErrorContains(t, err, "out of credit")
	assert.NotContains(t, err.Error(), "\x1b")
	assert.Less(t, len(err.Error()), 2000)
	assert.Zero(t, answer)
}

func TestProgramThatCannotStart(t *testing.T) {
	_, err := command.Model{}.Ask(t.Context(), provider.Prompt{})
	require.ErrorContains(t, err, "set Model.Args")
	_, err = command.Model{Args: []string{"no-such-model-program"}}.Ask(t.Context(), provider.Prompt{})
	require.ErrorIs(t, err, exec.ErrNotFound)
}

func TestCancellationKillsChildren(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs process groups")
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		cancel()
		<-r.Context().Done()
	}))
	defer server.Close() // Returns only once the child's connection has dropped.

	_, err := program("", "wrapper", server.URL).Ask(ctx, provider.Prompt{User: "u"})
	assert.ErrorIs(t, err, context.Canceled)
}
