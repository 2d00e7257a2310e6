package gemini_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"google.golang.org/genai"

	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/provider/gemini"
	"github.com/samefind/samefind/provider/providertest"
)

func connect(t *testing.T, url, key string) gemini.Model {
	t.Helper()
	client, err := genai.NewClient(t.Context(), &genai.ClientConfig{
		Backend:     genai.BackendGeminiAPI,
		APIKey:      key,
		HTTPOptions: genai.HTTPOptions{BaseURL: url, APIVersion: "v1"},
	})
	require.NoError(t, err)
	return gemini.New(client, "some-model")
}

func candidate(finishReason string) string {
	return `{"candidates": [{"content": {"role": "model", "parts": [
		{"text": "not part of the answer", "thought": true}, {"text": "$TEXT"}]}, "finishReason": ` + finishReason + `}]}`
}

func TestConformance(t *testing.T) {
	providertest.TestModel(t, providertest.ModelService{
		Connect: func(t *testing.T, url, key string) provider.Model { return connect(t, url, key) },
		Success: candidate(`"STOP"`),
		Unfinished: map[string]string{
			"refusal":          `{"candidates": [{"finishReason": "SAFETY"}]}`,
			"blocked prompt":   `{"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}`,
			"token limit":      candidate(`"MAX_TOKENS"`),
			"recitation":       candidate(`"RECITATION"`),
			"no finish reason": candidate(`null`),
		},
		Failure: `{"error": {"code": $STATUS, "message": "$TEXT", "status": "UNAVAILABLE"}}`,
	})
}

func TestRequestAsksForJSON(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Equal(t, "/v1/models/some-model:generateContent", r.URL.Path)
		assert.JSONEq(t, `{"contents": [{"role": "user", "parts": [{"text": "u"}]}],
			"systemInstruction": {"role": "user", "parts": [{"text": "s"}]},
			"generationConfig": {"maxOutputTokens": 99, "responseMimeType": "application/json",
				"responseJsonSchema": {"type": "object"}}}`, string(body))
		w.WriteHeader(http.StatusTeapot)
	}))
	defer server.Close()

	model := connect(t, server.URL, "key")
	model.MaxTokens = 99
	_, err := model.Ask(t.Context(), provider.Prompt{System: "s", User: "u", Schema: []byte(`{"type": "object"}`)})
	assert.ErrorContains(t, err, "418")
}

func TestPropertiesKeepTheirOrder(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		assert.Contains(t, string(body), `"propertyOrdering":["findings","confidence"]`)
		assert.Contains(t, string(body), `"propertyOrdering":["title","body"]`)
		w.WriteHeader(http.StatusTeapot)
	}))
	defer server.Close()

	_, err := connect(t, server.URL, "key").Ask(t.Context(), provider.Prompt{User: "u", Schema: []byte(`{"type": "object", "properties": {
		"findings": {"type": "array", "items": {"type": "object", "properties": {"title": {"type": "string"}, "body": {"type": "string"}}}},
		"confidence": {"type": "integer"}}}`)})
	assert.ErrorContains(t, err, "418")
}

func TestNoClientIsAnError(t *testing.T) {
	_, err := gemini.Model{}.Ask(t.Context(), provider.Prompt{User: "u"})
	assert.ErrorContains(t, err, "set Model.Client")
}
