// Package openai is a [provider.Model] on OpenAI's Chat Completions API, which
// many other servers also speak.
package openai

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/openai/openai-go/v3"
	"github.com/openai/openai-go/v3/shared"

	"github.com/samefind/samefind/internal/redact"
	"github.com/samefind/samefind/provider"
)

// A Model asks one model through the caller's client.
type Model struct {
	// Chat is the one part of a client that is used. Holding no more lets the
	// linker drop the rest of the SDK.
	Chat openai.ChatCompletionService
	// Name is the model's ID at the service.
	Name string
	// MaxTokens bounds the answer. Zero leaves that to the service.
	MaxTokens int
}

// New returns the model of a name. The client decides the address, the key,
// retries and timeouts.
func New(client openai.Client, name string) Model {
	return Model{Chat: client.Chat.Completions, Name: name}
}

// Ask implements [provider.Model]. Only the finish reason "stop", with no
// refusal, is complete.
func (m Model) Ask(ctx context.Context, prompt provider.Prompt) (provider.Answer, error) {
	ctx, secrets := redact.Watch(ctx)
	completion, err := m.Chat.New(ctx, m.params(prompt))
	if err != nil {
		return provider.Answer{}, fmt.Errorf("openai: %w", secrets.Error(withMessage(err)))
	}
	if completion == nil || len(completion.Choices) == 0 {
		return provider.Answer{Incomplete: "the service returned no answer"}, nil
	}
	choice := completion.Choices[0]
	return provider.Answer{
		Text:       secrets.Data(choice.Message.Content),
		Incomplete: secrets.Text(whyIncomplete(choice)),
	}, nil
}

func (m Model) params(prompt provider.Prompt) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{Model: m.Name}
	if prompt.System != "" {
		params.Messages = append(params.Messages, openai.SystemMessage(prompt.System))
	}
	params.Messages = append(params.Messages, openai.UserMessage(prompt.User))
	if m.MaxTokens > 0 {
		params.MaxCompletionTokens = openai.Int(int64(m.MaxTokens))
	}
	if len(prompt.Schema) > 0 {
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
				Name:   "answer",
				Strict: openai.Bool(true),
				Schema: json.RawMessage(prompt.Schema),
			},
		}
	}
	return params
}

func whyIncomplete(choice openai.ChatCompletionChoice) string {
	switch {
	case choice.Message.Refusal != "":
		return "the model refused: " + choice.Message.Refusal
	case choice.FinishReason != "stop":
		return fmt.Sprintf("the model stopped with finish reason %q", choice.FinishReason)
	}
	return ""
}

// withMessage adds the service's explanation, which the SDK's error text omits.
func withMessage(err error) error {
	if failure, ok := errors.AsType[*openai.Error](err); ok && failure.Message != "" {
		return fmt.Errorf("%w: %s", err, failure.Message)
	}
	return err
}
