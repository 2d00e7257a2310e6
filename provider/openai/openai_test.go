package openai_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	sdk "github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/option"
	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/openai"
	"github.com/samefind/samefind/provider/providertest"
)

func connect(url, key string) openai.Model {
	client := sdk.NewClient(option.WithBaseURL(url), option.WithAPIKey(key), option.WithMaxRetries(0))
	return openai.New(client, "some-model")
}

func completion(message, finishReason string) string {
	return `{"id": "chatcmpl-1", "object": "chat.completion", "choices": [{"index": 0,
		"message": {"role": "assistant", ` + message + `}, "finish_reason": ` + finishReason + `}]}`
}

func TestConformance(t *testing.T) {
	const said = `"content": "$TEXT", "refusal": null`
	providertest.TestModel(t, providertest.ModelService{
		Connect: func(_ *testing.T, url, key string) provider.Model { return connect(url, key) },
		Success: completion(said, `"stop"`),
		Unfinished: map[string]string{
			"refusal":          completion(`"content": null, "refusal": "$TEXT"`, `"stop"`),
			"token limit":      completion(said, `"length"`),
			"content filter":   completion(said, `"content_filter"`),
			"tool call":        completion(said, `"tool_calls"`),
			"no finish reason": completion(said, `null`),
			"no choices":       `{"object": "chat.completion", "choices": []}`,
		},
		Failure: `{"error": {"message": "$TEXT", "type": "invalid_request_error", "param": null, "code": null}}`,
	})
}

func TestRequestAsksForStrictJSON(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, "/chat/completions", r.URL.Path)
		assert.JSONEq(t, `{"model": "some-model", "max_completion_tokens": 99,
			"messages": [{"role": "system", "content": "s"}, {"role": "user", "content": "u"}],
			"response_format": {"type": "json_schema",
				"json_schema": {"name": "answer", "strict": true, "schema": {"type": "object"}}}}`, string(body))
		w.WriteHeader(http.StatusTeapot)
	}))
	defer server.Close()

	model := connect(server.URL, "key")
	model.MaxTokens = 99
	_, err := model.Ask(t.Context(), provider.Prompt{System: "s", User: "u", Schema: []byte(`{"type": "object"}`)})
	assert.ErrorContains(t, err, "418")
}
