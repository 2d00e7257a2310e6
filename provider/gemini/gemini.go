// Package gemini is a [provider.Model] on Google's Gen AI SDK.
package gemini

import (
	"context"
	"errors"
	"fmt"
	"math"

	"google.golang.org/genai"

	"github.com/samefind/samefind/internal/redact"
	"github.com/samefind/samefind/provider"
)

// A Model asks one model through the caller's client.
type Model struct {
	Client *genai.Client
	// Name is the model's ID at the service.
	Name string
	// MaxTokens bounds the answer. Zero leaves that to the service.
	MaxTokens int
}

// New returns the model of a name. The client decides the backend, the address,
// the key, retries and timeouts.
func New(client *genai.Client, name string) Model {
	return Model{Client: client, Name: name}
}

// Ask implements [provider.Model]. Only the finish reason STOP is complete.
func (m Model) Ask(ctx context.Context, prompt provider.Prompt) (provider.Answer, error) {
	if m.Client == nil {
		return provider.Answer{}, errors.New("gemini: no client: set Model.Client")
	}
	ctx, secrets := redact.Watch(ctx)
	response, err := m.Client.Models.GenerateContent(ctx, m.Name, genai.Text(prompt.User), m.config(prompt))
	if err != nil {
		return provider.Answer{}, fmt.Errorf("gemini: %w", secrets.Error(err))
	}
	answer := read(response)
	return provider.Answer{Text: secrets.Data(answer.Text), Incomplete: secrets.Text(answer.Incomplete)}, nil
}

func (m Model) config(prompt provider.Prompt) *genai.GenerateContentConfig {
	config := &genai.GenerateContentConfig{MaxOutputTokens: int32(max(0, min(m.MaxTokens, math.MaxInt32)))}
	if prompt.System != "" {
		config.SystemInstruction = genai.NewContentFromText(prompt.System, genai.RoleUser)
	}
	if len(prompt.Schema) > 0 {
		config.ResponseMIMEType = "application/json"
		config.ResponseJsonSchema = ordered(prompt.Schema)
	}
	return config
}

func read(response *genai.GenerateContentResponse) provider.Answer {
	if len(response.Candidates) == 0 || response.Candidates[0] == nil {
		if feedback := response.PromptFeedback; feedback != nil && feedback.BlockReason != "" {
			return provider.Answer{Incomplete: fmt.Sprintf("the service blocked the prompt with reason %q", feedback.BlockReason)}
		}
		return provider.Answer{Incomplete: "the service returned no answer"}
	}
	answer := provider.Answer{Text: response.Text()}
	if reason := response.Candidates[0].FinishReason; reason != genai.FinishReasonStop {
		answer.Incomplete = fmt.Sprintf("the model stopped with finish reason %q", reason)
	}
	return answer
}
