package samefind

import (
	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/policy"
)

// Where a repository keeps its policy and its baseline: ".samefind/policy.yml" and
// ".samefind/baseline.json". Both are optional.
const (
	PolicyPath   = snapshot.PolicyPath
	BaselinePath = snapshot.BaselinePath
)

// A Gate says where to find the settings of the [policy.Gate] that findings are held to.
// The zero value reads the repository's own policy and baseline.
type Gate struct {
	// Rev is the revision that the policy and the baseline are read from. Empty
	// means Scope.Base, so that a change cannot alter its own gate; with no base it
	// means the reviewed code. It is an error if the Source cannot tell what they
	// are at that revision.
	Rev string
	// Policy and Baseline, if not nil, stand in for the files.
	Policy   *policy.Policy
	Baseline *baseline.Baseline
	// Against is a review of the base. What it found is not new, with or without a baseline.
	// Its code is read at its head, or else at Scope.Base. It is an error if the Source has
	// neither: a finding that was fixed could then hide a new one just like it. Only in
	// a project with no commits are findings told apart by file, message and columns alone.
	Against *finding.Review
	// FailOnStale closes the gate if a linter looked where an entry of the baseline is, and
	// no longer reports it.
	FailOnStale bool
	// Today decides which entries of the baseline have expired. Zero means now.
	Today baseline.Date
}
