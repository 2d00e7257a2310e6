package snapshot

import (
	"cmp"
	"context"
	"fmt"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/taxonomy"
)

// Where a repository keeps its policy and its baseline. Both are optional.
const (
	PolicyPath   = ".samefind/policy.yml"
	BaselinePath = ".samefind/baseline.json"
)

// Policy reads the policy at a revision. With none, it is the default one.
func (r Reader) Policy(ctx context.Context, rev string, rules *taxonomy.Taxonomy) (policy.Policy, error) {
	data, err := r.readSettings(ctx, rev, PolicyPath, limit.PolicyBytes)
	if err != nil {
		return policy.Policy{}, err
	}
	if data == nil {
		// Passing over a policy that was saved under the other extension would
		// leave its limits unenforced.
		const misnamed = ".samefind/policy.yaml"
		if other, err := r.readSettings(ctx, rev, misnamed, limit.PolicyBytes); other != nil || err != nil {
			return policy.Policy{}, cmp.Or(err, fmt.Errorf("%s: rename it to %s", nameAt(rev, misnamed), PolicyPath))
		}
	}
	return policy.Parse(nameAt(rev, PolicyPath), data, rules)
}

// Baseline reads the baseline at a revision, if there is one.
func (r Reader) Baseline(ctx context.Context, rev string) (b baseline.Baseline, found bool, err error) {
	data, err := r.readSettings(ctx, rev, BaselinePath, limit.BaselineBytes)
	if data == nil {
		return b, false, err
	}
	if b, err = baseline.Parse(data); err != nil {
		err = fmt.Errorf("%s: %w", nameAt(rev, BaselinePath), err)
	}
	return b, true, err
}

// readSettings returns one of samefind's own files, or nil if it is surely
// absent or there is no Source.
func (r Reader) readSettings(ctx context.Context, rev, path string, limit int) (data []byte, err error) {
	if r.Source == nil {
		return nil, nil
	}
	content, err := readLarge(ctx, r.Source, r.At(rev).rev, path, limit)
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

// readLarge reads a file of up to limit bytes, or as large as the source can.
func readLarge(ctx context.Context, source provider.Source, rev, path string, limit int) (code.Content, error) {
	if large, ok := source.(provider.LargeSource); ok {
		return large.ReadFile(ctx, rev, path, limit)
	}
	return source.Read(ctx, rev, path)
}

// nameAt names a file at a revision as git does.
func nameAt(rev, path string) string {
	if rev == WorkTree {
		return path
	}
	return rev + ":" + path
}
