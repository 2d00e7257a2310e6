package samefind

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// PublishOptions tune [Tracker.Publish]. The zero value keeps a thread for every
// finding, and needs no database.
type PublishOptions struct {
	// Publisher tells our comments from those of other bots on the same account.
	// Empty means the producer; see [thread.Discussion.Publisher].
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
}

// Publish brings a pull request in step with a review of its head. It rebuilds the
// history from our comments, tracks and gates the review, and makes the writes
// that [thread.Planner.Plan] asks for. A run's head is a commit ID; with none, it
// is taken to be the pull request's.
//
// Code is read from the Tracker's Source, if it has the commit, and otherwise from
// the forge. If neither gives the whole diff, the review counts as incomplete.
//
// After any failure it is safe to call Publish again: it does what is left, and
// nothing twice. With an error, the Publication says how far it came.
func (t Tracker) Publish(ctx context.Context, forge provider.Forge, review finding.Review, options PublishOptions) (Publication, error) {
	in, err := t.prepare(review)
	if err != nil {
		return Publication{}, err
	}
	if len(review.Runs) == 0 {
		return Publication{}, errNoRuns
	}
	if in.head != "" && !commitID.MatchString(in.head) {
		return Publication{}, fmt.Errorf("the head %q is not a commit ID: give that of the commit that was reviewed", in.head)
	}
	p := &publishing{forge: forge, options: options}
	if p.PullRequest, err = forge.PullRequest(ctx); err != nil {
		return Publication{}, err
	}
	p.head = strings.ToLower(in.head)
	if strings.HasPrefix(p.PullRequest.Head, p.head) {
		p.head = p.PullRequest.Head
	}
	p.Stale = p.head != p.PullRequest.Head

	err = p.leased(ctx, func(ctx context.Context) error {
		if err := p.assess(ctx, t, in.review); err != nil || p.Stale {
			return err
		}
		return p.apply(ctx)
	})
	return p.Publication, err
}

var commitID = regexp.MustCompile(`^[0-9a-fA-F]{7,64}$`)

// publishing is the work of one call of [Tracker.Publish].
type publishing struct {
	Publication

	options PublishOptions
	forge   provider.Forge
	lease   provider.Lease
	head    string // the review's
	state   thread.State
	update  thread.Update
	// inFlight is true if the last write got no answer.
	inFlight bool
}

// assess tracks and gates a review, whose runs it may modify, against what the
// pull request remembers.
func (p *publishing) assess(ctx context.Context, t Tracker, review finding.Review) error {
	discussion, err := p.forge.Discussion(ctx)
	if err != nil {
		return err
	}
	if p.options.Publisher == "" {
		var producers, absent []string
		for _, run := range review.Runs {
			producers = append(producers, run.Producer)
		}
		if p.options.Publisher, absent = discussion.Publisher(producers); len(absent) > 0 {
			review.MissingValidations = append(slices.Clip(review.MissingValidations), "No run from "+strings.Join(absent, ", "))
		}
	}
	if p.state, err = thread.Read(discussion, p.options.Publisher); err != nil {
		return err
	}

	pr := p.PullRequest
	scope := Scope{To: p.head, Base: pr.Base, Dismissed: p.state.Dismissed()}
	if !p.Stale {
		if scope.Diff, err = t.wholeDiff(ctx, p.forge, pr); err != nil {
			return err
		}
	}
	for i := range review.Runs {
		run := &review.Runs[i]
		run.Head = p.head
		if scope.Diff == nil && !p.Stale {
			run.Incomplete = cmp.Or(run.Incomplete, noWholeDiff)
		}
	}
	review.Key = cmp.Or(review.Key, evolution.ReviewKey{PullRequest: pr.ID, Publisher: p.options.Publisher, Base: pr.Base, Head: p.head}.String())

	history := p.state.History
	if history.Head() != p.head && !p.Stale {
		// After a force-push back to an earlier head, its review is not a late replay.
		history.Reviews = slices.DeleteFunc(slices.Clone(history.Reviews), func(s evolution.Stamp) bool { return s.Key == review.Key })
	}
	t.Source = withForge(t.Source, p.forge)
	var files *snapshot
	if p.Result, files, err = t.track(ctx, history, review, scope); err != nil {
		return err
	}
	gate := p.options.Gate
	gate.Rev = cmp.Or(gate.Rev, pr.Target)
	decision, err := t.gate(ctx, review, p.Result.Entries, files, scope, gate)
	if err != nil {
		return err
	}
	p.Gate = decision
	p.update = thread.Update{PullRequest: pr, Diff: scope.Diff, Review: reconciled(review, p.Result, decision), History: p.Result.History, Gate: decision}
	return nil
}

// reconciled keeps a reviewer from approving over another's failed run, or over
// carried findings that count. A review that gives no verdict is left without one.
func reconciled(review finding.Review, result evolution.Result, decision policy.Result) finding.Review {
	if len(decision.Incomplete) > 0 {
		review.Verdict, review.Confidence, review.MergeStatus = "", 0, ""
	}
	if review.Verdict == "" && review.Confidence == 0 && review.MergeStatus == "" {
		return review
	}
	result.Entries = nil
	for _, r := range decision.Rulings {
		if r.State == policy.Active || r.State == policy.Allowed {
			result.Entries = append(result.Entries, r.Entry)
		}
	}
	review, _ = evolution.Reconcile(review, result)
	return review
}
