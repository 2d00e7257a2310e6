package evolution

// A Closure says what closed a resolved finding. It is empty for an open one, and
// for one that was closed in a history of version 1.
type Closure string

// The closures.
const (
	ByFix         Closure = "fix"          // what it is about was removed or replaced
	ByJudge       Closure = "judge"        // the judge quoted the change that fixed it
	ByDisposition Closure = "disposition"  // a reviewer's disposition was accepted
	ByDeletion    Closure = "file_deleted" // its file was deleted
	ByLeavingDiff Closure = "left_diff"    // its file is no longer part of the pull request
	ByPerson      Closure = "person"       // a person decided so
	ByLinter      Closure = "linter"       // the linters that reported it no longer do
	ByOmission    Closure = "omission"     // a reviewer whose omissions are trusted left it out
	ByLapse       Closure = "lapse"        // it is not serious, and reviews stopped reporting it
)

// A decision is what a review shows about a finding that it does not report.
type decision struct {
	closedBy Closure // empty if the finding stays open
	outcome  Outcome
	reason   string
}

func stays(reason string) decision { return decision{outcome: Unknown, reason: reason} }

func (d decision) applyTo(e *Entry) {
	e.Status, e.ClosedBy, e.Outcome, e.Reason = Resolved, d.closedBy, d.outcome, d.reason
	if d.closedBy == "" {
		e.Status = Unresolved
	}
}
