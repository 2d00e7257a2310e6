// Package finding holds the values that the rest of samefind is about: a
// [Finding], the [Run] of one producer, and the [Review] of one head.
package finding

import (
	"encoding/json"
	"fmt"

	"github.com/samefind/samefind/internal/fields"
)

// A Finding is one problem as a reviewer or linter reported it. It needs a
// title or a body; every other field may be empty.
type Finding struct {
	Location

	// RuleID is the producer's own label. A model's is mapped to the taxonomy.
	RuleID string `json:"rule_id,omitempty"`
	// Category is a coarser label, used where RuleID is empty or says nothing.
	Category string   `json:"category,omitempty"`
	Severity Severity `json:"severity,omitzero"`

	Title      string `json:"title,omitempty"`
	Body       string `json:"body,omitempty"`
	Suggestion string `json:"suggestion,omitempty"`

	// ProducerID is the producer's own ID for the finding. It is evidence,
	// never proof.
	ProducerID string `json:"fingerprint,omitempty"`
	// Repeats is the ID of the earlier finding that the reviewer says this one is. It
	// is strong evidence, never proof.
	Repeats string `json:"repeats,omitempty"`
	// ContextIDs name the pieces of context that the producer relied on.
	ContextIDs []string `json:"context_ids,omitempty"`
	// Extra is up to 4 KiB of JSON for the producer's own fields. It plays no part in
	// matching. A history keeps it, with secrets masked, so a finding that is not
	// reported again still has it.
	Extra json.RawMessage `json:"extra,omitempty"`

	// Snippet is the flagged code as a scanner saw it. It stands in for the code where
	// the place is no line of the repository. It may be a secret, and is never written.
	Snippet string `json:"-"`
	// RuleInfo describes the linter's rule. Findings may share one.
	RuleInfo *RuleInfo `json:"-"`
}

// Format prints the finding's fields, and not only its location.
func (f Finding) Format(s fmt.State, verb rune) { fields.Format(s, verb, f) }
