// Package anthropic is a [provider.Model] on Anthropic's Messages API.
package anthropic

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/anthropics/anthropic-sdk-go/v2"

	"github.com/samefind/samefind/internal/redact"
	"github.com/samefind/samefind/provider"
)

// DefaultMaxTokens is within what the SDK allows a call that does not stream.
const DefaultMaxTokens = 16000

// A Model asks one model through the caller's client.
type Model struct {
	// Messages is the one part of a client that is used. Holding no more lets the
	// linker drop the rest of the SDK.
	Messages anthropic.MessageService
	// Name is the model's ID at the service.
	Name string
	// MaxTokens bounds the answer. Zero means [DefaultMaxTokens]. For much more,
	// the SDK requires that the client has a request timeout.
	MaxTokens int
}

// New returns the model of a name. The client decides the address, the key,
// retries and timeouts.
func New(client anthropic.Client, name string) Model {
	return Model{Messages: client.Messages, Name: name}
}

// Ask implements [provider.Model]. Only the stop reason "end_turn" is complete.
func (m Model) Ask(ctx context.Context, prompt provider.Prompt) (provider.Answer, error) {
	params, err := m.params(prompt)
	if err != nil {
		return provider.Answer{}, fmt.Errorf("anthropic: %w", err)
	}
	ctx, secrets := redact.Watch(ctx)
	message, err := m.Messages.New(ctx, params)
	if err != nil {
		return provider.Answer{}, secrets.Error(err) // The SDK's errors name the vendor.
	}
	if message == nil {
		return provider.Answer{Incomplete: "the service returned no answer"}, nil
	}
	var text strings.Builder
	for i := range message.Content {
		if block := &message.Content[i]; block.Type == "text" {
			text.WriteString(block.Text)
		}
	}
	return provider.Answer{Text: secrets.Data(text.String()), Incomplete: secrets.Text(whyIncomplete(message))}, nil
}

func (m Model) params(prompt provider.Prompt) (anthropic.MessageNewParams, error) {
	params := anthropic.MessageNewParams{
		Model:     m.Name,
		MaxTokens: int64(cmp.Or(m.MaxTokens, DefaultMaxTokens)),
		Messages:  []anthropic.MessageParam{anthropic.NewUserMessage(anthropic.NewTextBlock(prompt.User))},
	}
	if prompt.System != "" {
		params.System = []anthropic.TextBlockParam{{Text: prompt.System}}
	}
	if len(prompt.Schema) == 0 {
		return params, nil
	}
	// Raw values keep the properties in order, which is the order the model writes them in.
	var keywords map[string]json.RawMessage
	if err := json.Unmarshal(prompt.Schema, &keywords); err != nil {
		return params, fmt.Errorf("the schema is not a JSON object: %w", err)
	}
	params.OutputConfig.Format.Schema = make(map[string]any, len(keywords))
	for keyword, value := range keywords {
		params.OutputConfig.Format.Schema[keyword] = value
	}
	return params, nil
}

func whyIncomplete(message *anthropic.Message) string {
	switch {
	case message.StopReason == anthropic.StopReasonEndTurn:
		return ""
	case message.StopDetails.Explanation != "":
		return "the model refused: " + message.StopDetails.Explanation
	}
	return fmt.Sprintf("the model stopped with stop reason %q", message.StopReason)
}
