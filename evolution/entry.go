package evolution

import (
	"encoding/json"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/subject"
)

// Status says what a review showed about a finding.
type Status string

// The statuses. All but Resolved count in a gate.
const (
	New        Status = "new"        // it has no predecessor
	Persisting Status = "persisting" // it matches an open finding
	Reopened   Status = "reopened"   // it matches one that was resolved
	Resolved   Status = "resolved"   // not reported again, and something shows that it is gone
	Unresolved Status = "unresolved" // not reported again, but nothing shows that it is gone
)

// Reported reports whether the review itself holds the finding.
func (s Status) Reported() bool { return s == New || s == Persisting || s == Reopened }

// Outcome says what became of a finding that was not reported again. It is
// empty for one that was.
type Outcome string

// The outcomes.
const (
	Fixed              Outcome = "fixed"
	FalsePositive      Outcome = "false_positive"
	NoLongerApplicable Outcome = "no_longer_applicable"
	Unknown            Outcome = "unknown"
)

// Tracked is what a [History] remembers of one finding.
type Tracked struct {
	// ID is minted when the finding is first seen, and never changes.
	ID      string  `json:"id"`
	Status  Status  `json:"status"`
	Outcome Outcome `json:"outcome,omitempty"`
	// ClosedBy says what closed a resolved finding.
	ClosedBy Closure `json:"closed_by,omitempty"`
	// Title is the one line by which to name the finding: its headline.
	Title string `json:"title,omitempty"`
	// Record holds the evidence of the last report, at the place where the
	// flagged code is now.
	Record fingerprint.Record `json:"record"`
	// Earlier holds up to two more of a model's reports of it, in other words or at
	// other lines, the latest first. The code that each flags was there at the last
	// report, and each is at the place where that code is now.
	Earlier []fingerprint.Record `json:"earlier,omitempty"`
	// Subject holds hashes of the code that a model's finding is about and asks for, by
	// which a fix is told from an edit. Only samefind can read it.
	Subject subject.Subject `json:"subject,omitzero"`
	// Excerpt is the start of the last report's body, for a judge to read.
	Excerpt string `json:"excerpt,omitempty"`
	// Merged lists the IDs of younger findings that proved to be this one.
	Merged []string `json:"merged,omitempty"`
	// Dismissals are people's decisions that it needs no fix; see [Tracked.Dismissed].
	Dismissals []Dismissal `json:"dismissals,omitempty"`
	// Serious is true once any report of the finding was serious, so that a
	// passing regrade does not make it easier to lose.
	Serious bool `json:"serious,omitzero"`
	// InDiff is true once the finding's file was part of the pull request.
	InDiff bool `json:"in_diff,omitzero"`
	// Reporters are the producers that have reported it, sorted. Only their
	// runs can miss it.
	Reporters []string `json:"reporters,omitempty"`
	// Categories are those of the runs that last reported it, sorted. A run of
	// another [finding.Run.Category] cannot miss it.
	Categories []string `json:"categories,omitempty"`
	// ContextIDs and Extra are those of the last report.
	ContextIDs []string        `json:"context_ids,omitempty"`
	Extra      json.RawMessage `json:"extra,omitempty"`
	// Origins are the keys of the reviews that reported it, oldest first. One of
	// them and the ID name a report in a [finding.Disposition].
	Origins []string `json:"origins,omitempty"`
	// Head is the head at which it was last reported.
	Head string `json:"head,omitempty"`
	// Misses counts the later heads at which a complete review covered the
	// finding and did not report it.
	Misses int `json:"misses,omitzero"`
	// MissedAt is the last of those heads, or the review's key if it had none.
	MissedAt string `json:"missed_at,omitempty"`
}

// Open reports whether the finding still counts.
func (t Tracked) Open() bool { return t.Status != Resolved }

// Finding returns as much of the last report as a history keeps.
func (t Tracked) Finding() finding.Finding {
	return finding.Finding{
		Location:   t.Record.Location,
		RuleID:     t.Record.Rule,
		Severity:   t.Record.Severity,
		Title:      t.Title,
		ContextIDs: t.ContextIDs,
		Extra:      t.Extra,
	}
}

// An Entry is one finding, and what a review showed about it. Its fingerprints
// are Record.Stable() and [fingerprint.Content] of Finding.
type Entry struct {
	Tracked

	// Finding is the report that survived dedupe, with the context IDs of all. If
	// there is no current report it is the last one, at the place where its code
	// is now.
	Finding finding.Finding `json:"finding"`
	// AlsoAt lists the other places named by reports that dedupe merged.
	AlsoAt []finding.Location `json:"also_at,omitempty"`
	// Previous and Current are the positions of its reports in the two inputs,
	// ascending. Positions count through a review's runs in order. Previous is
	// empty where the earlier input is a History.
	Previous []int `json:"previous,omitempty"`
	Current  []int `json:"current,omitempty"`

	// Predecessor is the earlier record, or nil for a new finding.
	Predecessor *fingerprint.Record `json:"predecessor,omitempty"`
	// Changes and Clues describe the match, where there is one.
	Changes Changes `json:"changes,omitzero"`
	Clues   Clues   `json:"clues,omitzero"`
	// Score is how likely it is, from 0 to 1, that the finding is its predecessor or,
	// if it is new, the one that Likely names. It is the matcher's, whatever a judge said.
	Score float64 `json:"score,omitzero"`
	// Likely is, for a new finding, the ID of the earlier one that it may be. That one
	// may itself have been reported again.
	Likely string `json:"likely,omitempty"`
	// Candidates are the nearest findings of the other review. Only an explanation has them.
	Candidates []Candidate `json:"candidates,omitempty"`
	// Reason explains the status in a sentence.
	Reason string `json:"reason"`
}

// A Result is the classification of one review.
type Result struct {
	// Key and Head are those of the review. Key is never empty.
	Key, Head string
	// Entries holds each current finding and each earlier open one, once, ordered
	// by place.
	Entries []Entry
	// Unsure pairs each new finding that has a likely predecessor with it.
	Unsure []Doubt
	// JudgeFailure says why the judge left questions unanswered, if it did. For those
	// the offline result stands.
	JudgeFailure string
	// Accepted and Rejected are the review's dispositions.
	Accepted []finding.Disposition
	Rejected []Rejection

	// History is what to keep for the next review. A comparison of two runs
	// leaves it empty.
	History History

	secrets *secret.Set
}

// A Rejection is a disposition that was not accepted, and why.
type Rejection struct {
	Disposition finding.Disposition
	Reason      string
}

// An Identity is what [Observation.Identify] says about one reported finding.
type Identity struct {
	// ID is shared by reports that dedupe merges, and by no others.
	ID      string
	Finding finding.Finding
	Record  fingerprint.Record
}
