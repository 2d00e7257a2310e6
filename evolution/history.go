package evolution

import (
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

// Bounds on what a history remembers of one finding.
const (
	maxOrigins    = 8
	maxContextIDs = 16
)

// A History is the memory of one pull request or branch. The zero value is
// empty. It encodes as versioned JSON, which holds no source text and no
// secret value.
type History struct {
	// Reviews are the latest 50 reviews, oldest first.
	Reviews []Stamp
	// Findings holds the open findings, then up to 500 resolved ones, the
	// most recently resolved first.
	Findings []Tracked
	// Stability has an element for each producer that was rerun on one head,
	// sorted by name.
	Stability []Stability
	// Judgements are a judge's latest answers.
	Judgements Judgements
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
func (h History) Head() string { return h.latest().Head }

// Open returns the findings that still count: those to show to a model.
func (h History) Open() []Tracked {
	return slices.DeleteFunc(slices.Clone(h.Findings), func(t Tracked) bool { return !t.Open() })
}

func (h History) resolved() []Tracked {
	return slices.DeleteFunc(slices.Clone(h.Findings), Tracked.Open)
}

// latest returns the stamp of the latest review, or the zero Stamp.
func (h History) latest() Stamp {
	if len(h.Reviews) == 0 {
		return Stamp{}
	}
	return h.Reviews[len(h.Reviews)-1]
}

// stamp returns the stamp of the review with a key, if it is remembered.
func (h History) stamp(key string) (Stamp, bool) {
	i := slices.IndexFunc(h.Reviews, func(s Stamp) bool { return s.Key == key })
	if i < 0 {
		return Stamp{}, false
	}
	return h.Reviews[i], true
}

// disposed reports whether a remembered review accepted a disposition of a finding.
func (h History) disposed(id string) bool {
	return slices.ContainsFunc(h.Reviews, func(s Stamp) bool { return s.Disposed[id] != "" })
}

func recordsOf(findings []Tracked) []fingerprint.Record {
	records := make([]fingerprint.Record, len(findings))
	for i := range findings {
		records[i] = findings[i].Record
	}
	return records
}
