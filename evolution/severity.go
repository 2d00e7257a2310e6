package evolution

import (
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fate"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/subject"
)

// raise gives a finding a severity, if that gates higher than its own, and reports
// whether it did.
func (e *Entry) raise(severity finding.Severity) bool {
	higher := gating.Severity(severity) > gating.Severity(e.Record.Severity)
	if higher {
		e.Record.Severity, e.Finding.Severity = severity, severity
	}
	return higher
}

// holdSeverity undoes a fall in severity that a model's whim may explain: one while the
// flagged statement does what it did, or one in which an earlier reporter had no part.
// A linter's grade changes only with its settings, and so is believed.
func (e *Entry) holdSeverity(was *Tracked, shown *evidence) {
	changed := shown.State >= subject.Altered || shown.Fate == fate.Edited || was.Record.Line == 0 && shown.Fate == fate.Disturbed
	var until string
	switch {
	case was.Outcome == FalsePositive || was.ClosedBy == ByPerson:
		return
	case !changed && (!was.Record.Deterministic || !e.Record.Deterministic):
		until = "its code changes"
	case was.Open() && slices.ContainsFunc(was.Reporters, func(name string) bool { return !slices.Contains(e.Reporters, name) }):
		until = "all its reporters grade it lower"
	default:
		return
	}
	if lower := e.Record.Severity; e.raise(was.Record.Severity) {
		e.Changes &^= Regraded
		e.Reason += "; it is now graded " + lower.String() + ", but stays " + was.Record.Severity.String() + " until " + until
	}
}
