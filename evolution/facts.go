package evolution

import (
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/fate"
	"github.com/samefind/samefind/internal/subject"
)

// Facts are what classification knows besides the findings. With the zero
// value it knows nothing, and calls nothing fixed.
type Facts struct {
	// Code holds the files of the earlier findings at both revisions. Code.After
	// also holds the files that dispositions quote, and those that flagged code may
	// have moved into.
	Code code.Change
	// Partial says that Code.After lacks some of the files that code may have moved
	// into, so code that cannot be found is not known to be gone.
	Partial bool
	// Diff is the pull request's complete diff, or nil.
	Diff *diff.Diff
	// Dismissed lists the IDs of findings whose thread a person has resolved.
	Dismissed []string
	// Dismissals holds, by finding ID, every decision of a person that has not been
	// taken back. Nil means those that the history holds.
	Dismissals map[string][]Dismissal
	// TrustOmission resolves any finding that a complete review of a new head
	// covered and did not report.
	TrustOmission bool

	statements subject.Change // of Code
	// The first lines of the current findings, and of the earlier open ones.
	taken, takenEarlier func() map[finding.Location]bool
}

// trace is [fate.Trace] on the facts' code. If that is partial, code that was not
// found stays where it was and is no more than Disturbed.
func (f Facts) trace(records []fingerprint.Record) []fate.Whereabouts {
	places := fate.Trace(records, f.Code)
	for i, place := range places {
		if f.Partial && (place.Fate == fate.Edited || place.Fate == fate.FileDeleted) {
			places[i] = fate.Whereabouts{Record: records[i], Fate: fate.Disturbed}
		}
	}
	return places
}

// inDiff reports whether the file at a location is part of the pull request.
func (f Facts) inDiff(at finding.Location) bool {
	return f.Diff.File(at.Path, finding.NewSide) != nil || f.Diff.File(at.Path, finding.OldSide) != nil
}
