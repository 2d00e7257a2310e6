package providertest

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/samefind/samefind/provider"
)

// A Model is a [provider.Model] that gives scripted answers in order, and an
// error once they run out. It is safe for concurrent use.
type Model struct {
	// Answers is the script. Set it before the first call.
	Answers []provider.Answer

	mu      sync.Mutex
	prompts []provider.Prompt
}

// NewModel returns a model that gives each text as a complete answer.
func NewModel(texts ...string) *Model {
	model := new(Model)
	for _, text := range texts {
		model.Answers = append(model.Answers, provider.Answer{Text: text})
	}
	return model
}

// Ask implements [provider.Model].
func (m *Model) Ask(ctx context.Context, prompt provider.Prompt) (provider.Answer, error) {
	if err := ctx.Err(); err != nil {
		return provider.Answer{}, err
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	m.prompts = append(m.prompts, prompt)
	if len(m.prompts) > len(m.Answers) {
		return provider.Answer{}, fmt.Errorf("the script has no answer for prompt %d", len(m.prompts))
	}
	return m.Answers[len(m.prompts)-1], nil
}

// Prompts returns what the model has been asked so far.
func (m *Model) Prompts() []provider.Prompt {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.prompts)
}
