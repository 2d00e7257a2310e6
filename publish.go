package samefind

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/publish"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/snapshot"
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
	in, err := intake.Prepare(review, t.Root)
	if err != nil {
		return Publication{}, err
	}
	if len(review.Runs) == 0 {
		return Publication{}, errNoRuns
	}
	if in.Head != "" && !publish.CommitID.MatchString(in.Head) {
		return Publication{}, fmt.Errorf("the head %q is not a commit ID: give that of the commit that was reviewed", in.Head)
	}
	job := publish.Job{
		Forge: forge, Planner: options.Planner, DryRun: options.DryRun,
		Store: options.Store, Lease: options.Lease, Head: strings.ToLower(in.Head),
	}
	if job.PullRequest, err = forge.PullRequest(ctx); err != nil {
		return Publication{}, err
	}
	if strings.HasPrefix(job.PullRequest.Head, job.Head) {
		job.Head = job.PullRequest.Head
	}
	in.Review.Runs, err = job.Unmerge(ctx, t.reader(), in, func(merge string) (policy.Result, error) {
		atMerge := t
		atMerge.Source, atMerge.Judge = snapshot.WithForge(t.Source, forge), nil
		checked, err := atMerge.Check(ctx, in.Review, CheckOptions{Scope: Scope{To: merge}, Gate: options.gate(job.PullRequest)})
		return checked.Result, err
	})
	if err != nil {
		return Publication{}, err
	}
	var result evolution.Result
	err = job.Run(ctx, func(ctx context.Context, discussion thread.Discussion) (a publish.Assessment, err error) {
		a, result, err = t.assess(ctx, &job, discussion, in.Review, options)
		return a, err
	})
	return Publication{PullRequest: job.PullRequest, Stale: job.Stale(), Result: result, Gate: job.Update.Gate, Writes: job.Writes, Threads: job.State.Links()}, err
}

// gate returns the Gate, with the revision from which it reads its settings.
func (o PublishOptions) gate(pr thread.PullRequest) Gate {
	o.Gate.Rev = cmp.Or(o.Gate.Rev, pr.Target, pr.Base, pr.Head)
	return o.Gate
}

const noWholeDiff = "the forge does not give the whole diff: run in a clone that has the pull request's commits and their base"

// assess tracks and gates a review, whose runs it may modify, against what the
// pull request remembers.
func (t Tracker) assess(ctx context.Context, job *publish.Job, discussion thread.Discussion, review finding.Review, options PublishOptions) (a publish.Assessment, result evolution.Result, err error) {
	a.Publisher = options.Publisher
	if a.Publisher == "" {
		var producers, absent []string
		for _, run := range review.Runs {
			producers = append(producers, run.Producer)
		}
		if a.Publisher, absent = discussion.Publisher(producers); len(absent) > 0 {
			review.MissingValidations = append(slices.Clip(review.MissingValidations), "No run from "+strings.Join(absent, ", "))
		}
	}
	a.Publisher = discussion.InCategory(a.Publisher, review.Runs)
	if a.State, err = thread.Read(discussion, a.Publisher); err != nil {
		return a, result, err
	}

	pr := job.PullRequest
	scope := Scope{To: job.Head, Base: pr.Base}
	if !job.Stale() {
		if scope.Diff, err = t.reader().WholeDiff(ctx, job.Forge, pr); err != nil {
			return a, result, err
		}
	}
	for i := range review.Runs {
		run := &review.Runs[i]
		run.Head = job.Head
		if scope.Diff == nil && !job.Stale() {
			run.Incomplete = cmp.Or(run.Incomplete, noWholeDiff)
		}
	}
	review.Key = cmp.Or(review.Key, evolution.ReviewKey{PullRequest: pr.ID, Publisher: a.Publisher, Base: pr.Base, Head: job.Head}.String())

	history := a.State.History
	if history.Head() != job.Head && !job.Stale() {
		// After a force-push back to an earlier head, its review is not a late replay.
		history.Reviews = slices.DeleteFunc(slices.Clone(history.Reviews), func(s evolution.Stamp) bool { return s.Key == review.Key })
	}
	t.Source = snapshot.WithForge(t.Source, job.Forge)
	gate := options.gate(pr)
	if gate.Policy, err = t.policyOf(ctx, gate); err != nil {
		return a, result, err
	}
	scope.Dismissals = publish.Dismissals(a.State, *gate.Policy)
	result, decision, files, err := t.trackAndGate(ctx, history, review, scope, gate)
	if err != nil {
		return a, result, err
	}
	review.MissingValidations = secret.Each(review.MissingValidations, result.Mask)
	if review, err = publish.Guarded(ctx, job.Forge, a.State, review, result.History, decision); err != nil {
		return a, result, err
	}
	a.Update = thread.Update{
		PullRequest: pr, Diff: scope.Diff, Review: publish.Reconciled(review, result, decision),
		History: result.History, Gate: decision, ForbidDismissals: gate.Policy.ForbidDismissals,
	}
	others := publish.Others{Reader: t.reader(), Recorder: t.recorder(), Head: files}
	a.Update.Said, err = others.Said(ctx, a.State, a.Update)
	return a, result, err
}
