package policy

import (
	"errors"
	"fmt"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fields"
)

// A Result is the gate's decision, with a ruling on every finding.
type Result struct {
	// Passed is true if there is no violation and nothing is incomplete.
	Passed bool
	// Rulings has one element for each entry that the gate was given, in order.
	Rulings []Ruling
	// Violations are the parts of the policy that the findings break.
	Violations []Violation
	// Incomplete has the reason of each run that did not finish.
	Incomplete []string
	// Notices are things to tidy up. They never close the gate.
	Notices []Notice
	// AddedIgnores are the markers that the base revision lacks, for a person to
	// review. It is empty if there is no base.
	AddedIgnores []Ignore
	// JudgeFailure says why a Tracker's judge left questions unanswered, if it did. It is
	// among the notices too.
	JudgeFailure string
}

// A Ruling is what the gate made of one finding. The entry's Status and Reason say
// what the review showed; State and Why say whether the finding counts.
type Ruling struct {
	evolution.Entry

	// State is empty for a resolved entry, which never counts.
	State State
	// Why gives the reason for the state, as a phrase. It may quote a reason
	// that a person wrote.
	Why string
	// Blocking is true for an active finding that is part of a violation.
	Blocking bool
}

// State says whether a finding counts in the gate.
type State string

// The states, in the order in which they are tried.
const (
	Baselined State = "baselined" // an entry of the baseline absorbs it
	Ignored   State = "ignored"   // a marker in the code covers it
	Dismissed State = "dismissed" // a person decided that it needs no fix
	Allowed   State = "allowed"   // the policy exempts it from the limits
	Active    State = "active"    // it counts
)

// A Violation is one part of the policy that the findings break.
type Violation struct {
	// Key names that part as a policy file does: "thresholds.high", "total",
	// "rules.deny" or "paths.deny". It is "new" or "stale" for [Gate.OnlyNew] and [Gate.FailOnStale].
	Key string `json:"key"`
	// Count is the number of findings, and Limit the most that are allowed.
	Count int `json:"count"`
	Limit int `json:"limit"`
	// Message says the same for people: "2 high findings, and the limit is 0".
	Message string `json:"message"`
}

// A Notice is a remark about a marker, the baseline or a path, such as that a
// marker is malformed or unused. Its location may be empty.
type Notice struct {
	finding.Location

	Message string `json:"message"`
}

// Format prints the notice's fields, and not only its location.
func (n Notice) Format(s fmt.State, verb rune) { fields.Format(s, verb, n) }

// An Ignore is a well-formed ignore marker in a comment.
type Ignore struct {
	// Location is where the marker stands.
	finding.Location

	// Covers is the line of code that it applies to, or 0 if none follows it.
	Covers int `json:"covers"`
	// Scopes are rule patterns and severities. None means every finding.
	Scopes []string `json:"scopes,omitempty"`
	Reason string   `json:"reason"`
}

// Format prints the marker's fields, and not only its location.
func (i Ignore) Format(s fmt.State, verb rune) { fields.Format(s, verb, i) }

// ErrIncomplete marks what is refused because a review did not finish.
var ErrIncomplete = errors.New("the review is incomplete")
