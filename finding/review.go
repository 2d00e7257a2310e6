package finding

// A Review is one or more runs on one head, such as three models and a linter,
// with the conclusion drawn from them.
type Review struct {
	// Key identifies the review, so that one that is replayed counts once.
	Key  string `json:"key,omitempty"`
	Runs []Run  `json:"runs"`

	Verdict Verdict `json:"verdict,omitempty"`
	// Confidence runs from 1 to 5. Zero means not stated.
	Confidence  int         `json:"confidence,omitzero"`
	MergeStatus MergeStatus `json:"mergeStatus,omitempty"`
	// MissingValidations are the checks that the reviewer could not make.
	MissingValidations []string `json:"missingValidations,omitempty"`
}

// Verdict is a review's conclusion. Empty means not stated.
type Verdict string

// The verdicts.
const (
	LooksGood      Verdict = "looks-good"
	NeedsAttention Verdict = "needs-attention"
)

// MergeStatus is a review's advice on merging. Empty means not stated.
type MergeStatus string

// The merge statuses.
const (
	MergeReady   MergeStatus = "ready"
	MergeCaution MergeStatus = "caution"
	MergeBlock   MergeStatus = "block"
)

// A Disposition is a model's claim that an earlier finding no longer stands.
// It counts only once its evidence has been checked against the code.
type Disposition struct {
	// PriorReviewKey and FindingID name the earlier report. An ID belongs to one
	// finding, so one disposition never resolves two bugs.
	PriorReviewKey string          `json:"priorReviewKey"`
	FindingID      string          `json:"fingerprint"`
	Kind           DispositionKind `json:"disposition"`
	Explanation    string          `json:"explanation"`
	Evidence       []Quote         `json:"evidence"`
}

// DispositionKind says why an earlier finding no longer stands.
type DispositionKind string

// The kinds of disposition.
const (
	Resolved           DispositionKind = "resolved"
	FalsePositive      DispositionKind = "false_positive"
	NoLongerApplicable DispositionKind = "no_longer_applicable"
)

// A Quote is text that a model claims to have seen in a file.
type Quote struct {
	Head string `json:"headSha"`
	Path string `json:"path"`
	Text string `json:"quote"`
}
