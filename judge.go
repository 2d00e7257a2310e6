package samefind

import (
	"context"

	"github.com/samefind/samefind/evolution"
)

// A Judge answers a review's questions: which findings are the same, and which were
// fixed. It is not called if there are none. Package review makes one from a model.
type Judge func(ctx context.Context, q evolution.Questions) (evolution.Answers, error)
