package samefind

import (
	"context"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

// CheckOptions are the optional inputs of [Tracker.Check].
type CheckOptions struct {
	// Scope says where the code is. Set Scope.Base for a pull request.
	Scope Scope
	Gate  Gate
	// History holds the earlier reviews. Its open findings count in the gate until
	// something shows that they are gone.
	History evolution.History
}

// Checked is the gate's decision on a review.
type Checked struct {
	policy.Result

	// History is what to keep for the next check.
	History evolution.History
	// JudgeFailure says why the judge left questions unanswered, if it did. It is among
	// the notices too.
	JudgeFailure string
}

// Check takes a review through the baseline, the ignore markers and the policy.
// A closed gate is no error: see Passed. A review that is incomplete never passes.
func (t Tracker) Check(ctx context.Context, review finding.Review, opts CheckOptions) (Checked, error) {
	tracked, result, _, err := t.trackAndGate(ctx, opts.History, review, opts.Scope, opts.Gate)
	if err != nil {
		return Checked{}, err
	}
	result.Notices = append(result.Notices, dispositionNotices(tracked)...)
	return Checked{Result: result, History: tracked.History, JudgeFailure: tracked.JudgeFailure}, nil
}

// dispositionNotices tells of the dispositions that no ruling shows: those that were
// refused, and those whose finding an earlier check closed, as when a job is retried.
func dispositionNotices(tracked evolution.Result) (notices []policy.Notice) {
	for _, r := range tracked.Rejected {
		notices = append(notices, policy.Notice{Message: "the disposition of " + r.Disposition.FindingID + " is refused: " + r.Reason})
	}
	closedEarlier := map[string]bool{}
	for _, d := range tracked.Accepted {
		closedEarlier[d.FindingID] = true
	}
	for i := range tracked.Entries {
		delete(closedEarlier, tracked.Entries[i].ID)
	}
	for i := range tracked.History.Findings {
		if t := &tracked.History.Findings[i]; closedEarlier[t.ID] && t.ClosedBy == evolution.ByDisposition {
			notices = append(notices, policy.Notice{Location: t.Record.Location, Message: "a disposition closed " + t.ID + ": " + t.Title})
		}
	}
	return notices
}
