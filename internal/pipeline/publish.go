package pipeline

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

// PublishOptions is samefind.PublishOptions.
type PublishOptions struct {
	Publisher string
	Planner   thread.Planner
	Gate      Gate
	DryRun    bool
	Store     provider.Store
	Lease     time.Duration
}

// Publication is samefind.Publication.
type Publication struct {
	PullRequest thread.PullRequest
	Stale       bool
	Result      evolution.Result
	Gate        policy.Result
	Writes      []thread.Write
	Threads     []thread.Link
}

// Publish is samefind.Tracker.Publish.
func (p Pipeline) Publish(ctx context.Context, forge provider.Forge, review finding.Review, options PublishOptions) (Publication, error) {
	in, err := intake.Prepare(review, p.Root)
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
	in.Review.Runs, err = job.Unmerge(ctx, p.Reader, in, func(merge string) (policy.Result, error) {
		atMerge := p
		atMerge.Reader.Source, atMerge.Judge = snapshot.WithForge(p.Reader.Source, forge), nil
		checked, err := atMerge.Check(ctx, evolution.History{}, in.Review, Scope{To: merge}, options.gate(job.PullRequest))
		return checked.Result, err
	})
	if err != nil {
		return Publication{}, err
	}
	var result evolution.Result
	err = job.Run(ctx, func(ctx context.Context, discussion thread.Discussion) (a publish.Assessment, err error) {
		a, result, err = p.assess(ctx, &job, discussion, in.Review, options)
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
func (p Pipeline) assess(ctx context.Context, job *publish.Job, discussion thread.Discussion, review finding.Review, options PublishOptions) (a publish.Assessment, result evolution.Result, err error) {
	var absent []string
	if a.Publisher, absent = discussion.Publisher(options.Publisher, review.Runs); len(absent) > 0 {
		review.MissingValidations = append(slices.Clip(review.MissingValidations), "No run from "+strings.Join(absent, ", "))
	}
	if a.State, err = thread.Read(discussion, a.Publisher); err != nil {
		return a, result, err
	}

	pr := job.PullRequest
	scope := Scope{To: job.Head, Base: pr.Base}
	if !job.Stale() {
		if scope.Diff, err = p.Reader.WholeDiff(ctx, job.Forge, pr); err != nil {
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

	history := publish.InCategories(a.State.History, review.Runs)
	if history.Head() != job.Head && !job.Stale() {
		// After a force-push back to an earlier head, its review is not a late replay.
		history.Reviews = slices.DeleteFunc(slices.Clone(history.Reviews), func(s evolution.Stamp) bool { return s.Key == review.Key })
	}
	p.Reader.Source = snapshot.WithForge(p.Reader.Source, job.Forge)
	gate := options.gate(pr)
	if gate.Policy, err = p.policyOf(ctx, gate); err != nil {
		return a, result, err
	}
	scope.Dismissals = publish.Dismissals(a.State, *gate.Policy)
	result, decision, files, err := p.trackAndGate(ctx, history, review, scope, gate)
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
	others := publish.Others{Reader: p.Reader, Recorder: p.Recorder, Head: files}
	a.Update.Said, err = others.Said(ctx, a.State, a.Update)
	return a, result, err
}
