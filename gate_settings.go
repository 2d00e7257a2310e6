package samefind

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/policy"
)

// Where a repository keeps its policy and its baseline. Both are optional.
const (
	PolicyPath   = ".samefind/policy.yml"
	BaselinePath = ".samefind/baseline.json"
)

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
	data, err := t.readSettings(ctx, rev, PolicyPath, policy.MaxBytes)
	if err != nil {
		return policy.Policy{}, err
	}
	if data == nil {
		// Passing over a policy that was saved under the other extension would
		// leave its limits unenforced.
		const misnamed = ".samefind/policy.yaml"
		if other, err := t.readSettings(ctx, rev, misnamed, policy.MaxBytes); other != nil || err != nil {
			return policy.Policy{}, cmp.Or(err, fmt.Errorf("%s: rename it to %s", nameAt(rev, misnamed), PolicyPath))
		}
	}
	return policy.Parse(nameAt(rev, PolicyPath), data, t.Taxonomy)
}

func (t Tracker) readBaseline(ctx context.Context, rev string) (b baseline.Baseline, found bool, err error) {
	data, err := t.readSettings(ctx, rev, BaselinePath, baseline.MaxBytes)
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
func (t Tracker) readSettings(ctx context.Context, rev, path string, limit int) (data []byte, err error) {
	var content code.Content
	switch source := t.Source.(type) {
	case nil:
		return nil, nil
	case largeSource:
		content, err = source.ReadFile(ctx, t.snapshot(rev).rev, path, limit)
	default:
		content, err = source.Read(ctx, t.snapshot(rev).rev, path)
	}
	switch {
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", nameAt(rev, path), err)
	case content.Presence == code.Unknown:
		return nil, fmt.Errorf("%s cannot be read: fetch that revision, and keep the file inside the repository", nameAt(rev, path))
	case content.Presence == code.Present && content.Data == nil:
		return nil, fmt.Errorf("%s cannot be read whole: keep it within the limit of %d MiB, and read it from a checkout", nameAt(rev, path), limit>>20)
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
