// Package baseline keeps the findings that a team has accepted, so that only
// new ones close the gate.
//
// An [Entry] absorbs one finding, which it finds with [evolution.Match]. So it
// follows its finding through rewording and refactoring, and a second finding of
// the same rule in the same function is still new.
//
// [Baseline.Apply] says which findings are absorbed. To update a baseline,
// classify a review against [Baseline.History], and hand the result to
// [Baseline.Refresh] and [Baseline.Accept]. Tracker.Baseline in the root package does
// that, and also prunes the entries whose findings are gone. [Parse] and [Baseline.Encode]
// read and write the file, which is laid out so that branches merge.
package baseline

import (
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/fingerprint"
)

// A Baseline is a list of accepted findings. The zero value is empty.
type Baseline struct {
	Entries []Entry
	// Judgements are what a judge has said of the entries and some findings. They are
	// no part of the file.
	Judgements evolution.Judgements

	// groups is the layout of the file that the baseline was read from.
	groups []group
}

// An Entry is one accepted finding.
type Entry struct {
	// ID is the finding's ID when it was accepted. No two entries share one.
	ID string
	// Record is the evidence that it is matched on, as it was then or when last refreshed.
	Record fingerprint.Record
	// Title is its headline, with any secret masked.
	Title string
	// Producers reported it. Only their runs can show that it is gone.
	Producers []string
	// Categories are those of the runs that have reported it, sorted. A run of
	// another cannot show that it is gone.
	Categories []string

	Terms
}

// Terms say why a finding is accepted, and for how long. Both are optional.
type Terms struct {
	Reason string
	// Expires is the last day on which the entry absorbs its finding.
	Expires Date
}

// expired reports whether the terms have run out. If today is the zero Date,
// any that have an expiry count as run out.
func (t Terms) expired(today Date) bool {
	return !t.Expires.IsZero() && (today.IsZero() || today.text > t.Expires.text)
}
