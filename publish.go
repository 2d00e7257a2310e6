package samefind

import (
	"context"
	"time"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/pipeline"
	"github.com/samefind/samefind/internal/publish"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// PublishOptions tune [Tracker.Publish]. The zero value keeps a thread for every
// finding, and needs no database.
type PublishOptions struct {
	// Publisher tells our comments from those of other bots on the same account.
	// Empty means the producer; see [thread.Discussion.Publisher]. The category of the
	// runs, if any, is added to it.
	Publisher string
	// Planner holds the comment budget, the severity floor and summary mode.
	Planner thread.Planner
	// Gate reads policy and baseline from the base branch, unless it says otherwise.
	Gate Gate
	// DryRun plans the writes and makes none.
	DryRun bool

	// Store, if set, keeps two workers from publishing on one pull request at once.
	// While another has it, the error wraps [provider.ErrLeased].
	Store provider.Store
	// Lease is how long a worker that dies keeps the others out. Zero means two
	// minutes. One write may take at most half of it.
	Lease time.Duration
}

// A Publication is what [Tracker.Publish] found and did.
type Publication struct {
	// PullRequest is as it was last seen.
	PullRequest thread.PullRequest
	// Stale is true if the pull request has another head than the review. From the
	// moment that this is seen, nothing is written.
	Stale bool
	// Result classifies the review, and Gate is the decision on it.
	Result evolution.Result
	Gate   policy.Result
	// Writes are those that were sent or, in a dry run, would have been.
	Writes []thread.Write
	// Threads are those that the pull request has now. In a dry run, none is new.
	Threads []thread.Link
}

// ErrReadOnly means that the forge permitted no write, as with the token of a job from a
// fork. The [Publication] that comes with it has the whole result and the gate's decision.
var ErrReadOnly = publish.ErrReadOnly

// Publish brings a pull request in step with a review of its head. It rebuilds the
// history from our comments, tracks and gates the review, and makes the writes
// that [thread.Planner.Plan] asks for. A run's head is a commit ID; with none, it
// is taken to be the pull request's. If the Tracker's Source shows it to be a merge of
// that, as CI checks out, the findings are moved to their lines in the pull request's.
//
// Code is read from the Tracker's Source, if it has the commit, and otherwise from
// the forge. If neither gives the whole diff, the review counts as incomplete.
//
// After any failure it is safe to call Publish again: it does what is left, and
// nothing twice. With an error, the Publication says how far it came.
func (t Tracker) Publish(ctx context.Context, forge provider.Forge, review finding.Review, options PublishOptions) (Publication, error) {
	job := publish.Job{Forge: forge, Planner: options.Planner, DryRun: options.DryRun, Store: options.Store, Lease: options.Lease}
	result, err := t.pipeline().Publish(ctx, &job, review, options.Publisher, pipeline.Gate(options.Gate))
	return Publication{
		PullRequest: job.PullRequest, Stale: job.Stale(), Result: result, Gate: job.Update.Gate,
		Writes: job.Writes, Threads: job.State.Links(),
	}, err
}
