package anthropic_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	sdk "github.com/anthropics/anthropic-sdk-go/v2"
	"github.com/anthropics/anthropic-sdk-go/v2/option"
	"github.com/stretchr/testify/assert"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/anthropic"
	"github.com/samefind/samefind/provider/providertest"
)

func connect(url, key string) anthropic.Model {
	client := sdk.NewClient(option.WithoutEnvironmentDefaults(),
		option.WithBaseURL(url), option.WithAPIKey(key), option.WithMaxRetries(0))
	return anthropic.New(client, "some-model")
}

func message(stop string) string {
	return `{"id": "msg_1", "type": "message", "role": "assistant", "content": [
		{"type": "thinking", "thinking": "not part of the answer", "signature": "x"},
		{"type": "text", "text": "$TEXT"}], "stop_reason": ` + stop + `}`
}

func TestConformance(t *testing.T) {
	providertest.TestModel(t, providertest.ModelService{
		Connect: func(_ *testing.T, url, key string) provider.Model { return connect(url, key) },
		Success: message(`"end_turn"`),
		Unfinished: map[string]string{
			"refusal":           message(`"refusal"`),
			"explained refusal": message(`"refusal", "stop_details": {"type": "refusal", "explanation": "$TEXT"}`),
			"token limit":       message(`"max_tokens"`),
			"paused turn":       message(`"pause_turn"`),
			"context window":    message(`"model_context_window_exceeded"`),
			"no stop reason":    message(`null`),
		},
		Failure: `{"type": "error", "error": {"type": "api_error", "message": "$TEXT"}}`,
	})
}

func TestRequestAsksForJSONInTheSchemasOrder(t *testing.T) {
	const properties = `{"z":{"type":"string"},"a":{"type":"string"}}`
	const schema = `{"type":"object","properties":` + properties + `}`
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, "/v1/messages", r.URL.Path)
		assert.JSONEq(t, `{"model": "some-model", "max_tokens": 16000,
			"system": [{"type": "text", "text": "s"}],
			"messages": [{"role": "user", "content": [{"type": "text", "text": "u"}]}],
			"output_config": {"format": {"type": "json_schema", "schema": `+schema+`}}}`, string(body))
		assert.Contains(t, string(body), properties)
		w.WriteHeader(http.StatusTeapot)
	}))
	defer server.Close()

	model := connect(server.URL, "key")
	_, err := model.Ask(t.Context(), provider.Prompt{System: "s", User: "u", Schema: []byte(schema)})
	assert.ErrorContains(t, err, "418")

	_, err = model.Ask(t.Context(), provider.Prompt{User: "u", Schema: []byte(`[]`)})
	assert.ErrorContains(t, err, "the schema is not a JSON object")
}
