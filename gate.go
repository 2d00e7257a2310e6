package samefind

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

// Where a repository keeps its policy and its baseline. Both are optional.
const (
	PolicyPath   = ".samefind/policy.yml"
	BaselinePath = ".samefind/baseline.json"
)

var errNoRuns = errors.New("the review has no runs: give at least one, even if it found nothing")

// A Gate says what findings are held to. The zero value reads the repository's
// own policy and baseline.
type Gate struct {
	// Rev is the revision that the policy and the baseline are read from. Empty
	// means Scope.Base, so that a change cannot alter its own gate; with no base it
	// means the reviewed code. It is an error if the Source cannot tell what they
	// are at that revision.
	Rev string
	// Policy and Baseline, if not nil, stand in for the files.
	Policy   *policy.Policy
	Baseline *baseline.Baseline
	// Today decides which entries of the baseline have expired. Zero means now.
	Today baseline.Date
}

// gate rules on the entries that a review, whose code is in head, was
// classified into.
func (t Tracker) gate(ctx context.Context, review finding.Review, entries []evolution.Entry, head *snapshot, scope Scope, g Gate) (policy.Result, error) {
	if len(review.Runs) == 0 {
		return policy.Result{}, errNoRuns
	}
	in, err := t.prepare(review)
	if err != nil {
		return policy.Result{}, err
	}
	gate, err := t.openGate(ctx, g, cmp.Or(g.Rev, scope.Base, scope.to(in.head)))
	if err != nil {
		return policy.Result{}, err
	}

	search := markerSearch{head: head, keyword: []byte(cmp.Or(gate.Policy.Keyword, policy.DefaultKeyword))}
	base := t.snapshot(cmp.Or(scope.Base, g.Rev))
	paths, searchErr := search.find(ctx, in.review.Runs, base, scope.Diff)
	// The markers that a change adds must be listed. With no base, only notices are at stake.
	if searchErr != nil && base.source != nil {
		return policy.Result{}, searchErr
	}
	for i := range gate.Baseline.Entries {
		paths = append(paths, gate.Baseline.Entries[i].Record.Path)
	}
	if err := head.read(ctx, paths); err != nil {
		return policy.Result{}, err
	}
	result := gate.Decide(in.review.Runs, entries, change(base, head))
	if searchErr != nil {
		result.Notices = append(result.Notices, policy.Notice{Message: "not every file was searched for unused markers: " + searchErr.Error()})
	}
	return result, nil
}

// openGate reads at a revision whatever g leaves open.
func (t Tracker) openGate(ctx context.Context, g Gate, rev string) (gate policy.Gate, err error) {
	gate = policy.Gate{Today: orToday(g.Today), Taxonomy: t.Taxonomy}
	if g.Policy != nil {
		gate.Policy = *g.Policy
	} else if gate.Policy, err = t.readPolicy(ctx, rev); err != nil {
		return policy.Gate{}, err
	}
	if g.Baseline != nil {
		gate.Baseline = *g.Baseline
	} else if gate.Baseline, _, err = t.readBaseline(ctx, rev); err != nil {
		return policy.Gate{}, err
	}
	return gate, nil
}

func orToday(day baseline.Date) baseline.Date { return cmp.Or(day, baseline.DateOf(time.Now())) }

func (t Tracker) readPolicy(ctx context.Context, rev string) (policy.Policy, error) {
	data, err := t.readSettings(ctx, rev, PolicyPath)
	if err != nil {
		return policy.Policy{}, err
	}
	if data == nil {
		// Passing over a policy that was saved under the other extension would
		// leave its limits unenforced.
		const misnamed = ".samefind/policy.yaml"
		if other, err := t.readSettings(ctx, rev, misnamed); other != nil || err != nil {
			return policy.Policy{}, cmp.Or(err, fmt.Errorf("%s: rename it to %s", nameAt(rev, misnamed), PolicyPath))
		}
	}
	return policy.Parse(nameAt(rev, PolicyPath), data, t.Taxonomy)
}

func (t Tracker) readBaseline(ctx context.Context, rev string) (b baseline.Baseline, found bool, err error) {
	data, err := t.readSettings(ctx, rev, BaselinePath)
	if data == nil {
		return b, false, err
	}
	if b, err = baseline.Parse(data); err != nil {
		err = fmt.Errorf("%s: %w", nameAt(rev, BaselinePath), err)
	}
	return b, true, err
}

// A largeSource can read a file past [code.MaxFileBytes], as a baseline may be.
type largeSource interface {
	ReadFile(ctx context.Context, rev, path string, limit int) (code.Content, error)
}

// readSettings returns one of samefind's own files, or nil if it is surely
// absent or there is no Source.
func (t Tracker) readSettings(ctx context.Context, rev, path string) (data []byte, err error) {
	var content code.Content
	switch source := t.Source.(type) {
	case nil:
		return nil, nil
	case largeSource:
		content, err = source.ReadFile(ctx, t.snapshot(rev).rev, path, baseline.MaxBytes)
	default:
		content, err = source.Read(ctx, t.snapshot(rev).rev, path)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", nameAt(rev, path), err)
	case content.Presence == code.Unknown:
		return nil, fmt.Errorf("%s cannot be read: fetch that revision, and keep the file inside the repository", nameAt(rev, path))
	case content.Presence == code.Present && content.Data == nil:
		return nil, fmt.Errorf("%s cannot be read whole from this source: read it from a git checkout", nameAt(rev, path))
	}
	return content.Data, nil
}

// nameAt names a file at a revision as git does.
func nameAt(rev, path string) string {
	if rev == WorkTree {
		return path
	}
	return rev + ":" + path
}
