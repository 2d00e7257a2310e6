// Package limit holds the sizes that samefind accepts. Input past one is refused with an
// error that wraps finding.ErrTooLarge, unless its comment says otherwise.
package limit

// Limits on a run.
const (
	Findings   = 1_000_000 // findings in a run
	TextBytes  = 1 << 20   // text in a finding
	ExtraBytes = 4 << 10   // its own fields, which a history keeps
	RunBytes   = 1 << 30   // size of a run file
)

// Limits on a diff.
const (
	DiffBytes = 1 << 30
	// DiffLines bounds memory, of which a line takes 44 bytes however short it is.
	DiffLines = 100_000_000
)

// Limits on a repository's settings. A baseline can hold all of a run.
const (
	PolicyBytes     = 1 << 20
	BaselineEntries = Findings
	BaselineBytes   = RunBytes
)

// Limits on a history. It forgets its oldest resolved findings and reviews, and never an
// open finding.
const (
	HistoryFindings = Findings + HistoryResolved
	HistoryResolved = 500 // kept so that they can be reopened
	HistoryReviews  = 50  // remembered so that a replay counts once
)

// FileBytes is the size past which a source file gives no evidence, and no error.
const FileBytes = 16 << 20

// CommentBytes is the size that the body of a comment stays under. It is GitHub's limit,
// which is the lowest.
const CommentBytes = 60_000
