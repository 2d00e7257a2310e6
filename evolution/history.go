package evolution

import (
	"slices"

	"github.com/samefind/samefind/finding"
)

// Bounds on a history. Open findings are never dropped.
const (
	MaxResolved = 500 // resolved findings kept, so that they can be reopened
	MaxReviews  = 50  // reviews remembered, so that a replay counts once

	maxOrigins    = 8
	maxContextIDs = 16
)

// A History is the memory of one pull request or branch. The zero value is
// empty. It encodes as versioned JSON, which holds no source text and no text
// of a finding about a secret.
type History struct {
	// Reviews are the latest reviews, oldest first.
	Reviews []Stamp
	// Findings holds the open findings by place, then the resolved ones, the
	// most recently resolved first.
	Findings []Tracked
	// Stability has an element for each producer that was rerun on one head,
	// sorted by name.
	Stability []Stability
}

// A Stamp is what a history remembers of a review.
type Stamp struct {
	Key  string `json:"key"`
	Head string `json:"head,omitempty"`
	// Sum tells a replay from a rerun that has the same key.
	Sum string `json:"sum,omitempty"`
	// Disposed holds the accepted dispositions by the finding's ID. Their quotes
	// and explanations are not kept, since they may hold a secret.
	Disposed map[string]finding.DispositionKind `json:"disposed,omitempty"`
}

// Head returns the head of the latest review, or "" if there is none.
func (h History) Head() string {
	if len(h.Reviews) == 0 {
		return ""
	}
	return h.Reviews[len(h.Reviews)-1].Head
}

// Open returns the findings that still count: those to show to a model.
func (h History) Open() []Tracked {
	return slices.DeleteFunc(slices.Clone(h.Findings), func(t Tracked) bool { return !t.Open() })
}
