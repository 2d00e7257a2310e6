package provider

import "context"

// A Model is a language model. It knows nothing of findings: package review
// writes its prompts and reads its answers. It is safe for concurrent use.
type Model interface {
	// Ask sends one prompt and returns the answer.
	//
	// A model that answers but does not finish, as when it refuses or runs out of
	// tokens, gives an [Answer] that says so and no error. An error means that
	// there is no answer. If ctx ends first, the error wraps ctx.Err().
	//
	// Neither the answer nor the error holds a credential, even one that the
	// service echoes.
	Ask(ctx context.Context, prompt Prompt) (Answer, error)
}

// A Prompt is one question for a [Model].
type Prompt struct {
	// System holds the instructions. It may be empty.
	System string
	// User holds the material that the instructions are about.
	User string
	// Schema is the JSON Schema that the answer should follow. Nil asks for free
	// text. A model may disobey, so check the answer anyway.
	Schema []byte
}

// An Answer is what a [Model] said.
type Answer struct {
	Text string
	// Incomplete says why the model stopped before it was done. Only the
	// service's one normal stop reason leaves it empty.
	Incomplete string
}
