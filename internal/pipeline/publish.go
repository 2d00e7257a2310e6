package pipeline

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/publish"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/thread"
)

// Publish runs a job with a review, which it tracks and gates under a publisher's name.
func (p Pipeline) Publish(ctx context.Context, job *publish.Job, review finding.Review, publisher string, gate Gate) (result evolution.Result, err error) {
	in, err := p.prepareToGate(review)
	if err != nil {
		return result, err
	}
	if err := job.Start(ctx, in.Head); err != nil {
		return result, err
	}
	gate.Rev = cmp.Or(gate.Rev, job.PullRequest.Target, job.PullRequest.Base, job.PullRequest.Head)
	runs, err := job.Unmerge(ctx, p.Reader, in, func(merge string) (policy.Result, error) {
		atMerge := p
		atMerge.Reader.Source, atMerge.Judge = snapshot.WithForge(p.Reader.Source, job.Forge), nil
		_, decision, _, err := atMerge.trackAndGate(ctx, evolution.History{}, in, Scope{To: merge}, gate)
		return decision, err
	})
	if err != nil {
		return result, err
	}
	err = job.Run(ctx, func(ctx context.Context, discussion thread.Discussion) (a publish.Assessment, err error) {
		a, result, err = p.assess(ctx, job, discussion, in.With(runs, nil), publisher, gate)
		return a, err
	})
	return result, err
}

// assess tracks and gates a review, whose runs it may modify, against what the
// pull request remembers.
func (p Pipeline) assess(ctx context.Context, job *publish.Job, discussion thread.Discussion, in intake.Input, publisher string, gate Gate) (a publish.Assessment, result evolution.Result, err error) {
	review := in.Review
	var absent []string
	if a.Publisher, absent = discussion.Publisher(publisher, review.Runs); len(absent) > 0 {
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
			run.Incomplete = cmp.Or(run.Incomplete, publish.ErrNoWholeDiff.Error())
		}
	}
	review.Key = cmp.Or(review.Key, evolution.ReviewKey{PullRequest: pr.ID, Publisher: a.Publisher, Base: pr.Base, Head: job.Head}.String())

	history := publish.InCategories(a.State.History, review.Runs)
	if history.Head() != job.Head && !job.Stale() {
		// After a force-push back to an earlier head, its review is not a late replay.
		history.Reviews = slices.DeleteFunc(slices.Clone(history.Reviews), func(s evolution.Stamp) bool { return s.Key == review.Key })
	}
	p.Reader.Source = snapshot.WithForge(p.Reader.Source, job.Forge)
	if gate.Policy, err = p.policyOf(ctx, gate); err != nil {
		return a, result, err
	}
	scope.Dismissals = publish.Dismissals(a.State, *gate.Policy)
	in.Review, in.Head = review, job.Head
	result, decision, files, err := p.trackAndGate(ctx, history, in, scope, gate)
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
