package publish

import (
	"context"
	"slices"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/policy"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// Merges reports whether a commit is a merge of head, such as a forge makes for CI.
func Merges(commit thread.Commit, head string) bool {
	return len(commit.Parents) > 1 && slices.Contains(commit.Parents, head)
}

// Unmerge makes the job one for the pull request's head if its own is a merge of that.
// It returns the runs, with their places as they are in the job's head.
//
// A finding on code that only the target has stays, since the pull request may be what
// breaks that code. The head cannot show whether it is waived or holds a secret, so check
// is asked to rule on the runs at the merge.
func (j *Job) Unmerge(ctx context.Context, reader snapshot.Reader, in intake.Input, check func(merge string) (policy.Result, error)) ([]finding.Run, error) {
	local, ok := reader.Source.(provider.CommitSource)
	if !ok || !j.Stale() {
		return in.Review.Runs, nil
	}
	merge, err := local.Commit(ctx, j.Head)
	if err != nil || !Merges(merge, j.PullRequest.Head) {
		return in.Review.Runs, err
	}
	j.Head = j.PullRequest.Head
	reader.Source = snapshot.WithForge(reader.Source, j.Forge)
	head, merged := reader.Pair(j.Head, merge.ID)
	if in, err = merged.ResolvePaths(ctx, in, nil); err != nil {
		return nil, err
	}
	change, err := j.readMerge(ctx, head, merged, in.Review.Runs)
	if err != nil {
		return nil, err
	}

	lines := newLineMap(change)
	var rulings map[int]policy.Ruling // by the position of a report in the review
	position := 0
	runs := slices.Clone(in.Review.Runs)
	for i, run := range runs {
		runs[i].Findings, runs[i].Covered = make([]finding.Finding, 0, len(run.Findings)), lines.covered(run.Covered)
		runs[i].PathsExact = true // a file that the head lacks is not its namesake
		for _, f := range run.Findings {
			moved, ok := lines.inHead(f.Location)
			if !ok && rulings == nil {
				if rulings, err = byPosition(check(merge.ID)); err != nil {
					return nil, err
				}
			}
			switch r := rulings[position]; {
			case ok:
				runs[i].Findings = append(runs[i].Findings, lines.move(f, moved))
			case r.State != policy.Baselined && r.State != policy.Ignored:
				runs[i].Findings = append(runs[i].Findings, lines.move(r.Finding, moved))
			}
			position++
		}
	}
	return runs, nil
}

func byPosition(result policy.Result, err error) (map[int]policy.Ruling, error) {
	rulings := map[int]policy.Ruling{}
	for _, r := range result.Rulings {
		for _, position := range r.Current {
			rulings[position] = r
		}
	}
	return rulings, err
}

// readMerge returns the step from the head to the merge, for the files that runs name.
func (j *Job) readMerge(ctx context.Context, head, merged *snapshot.Snapshot, runs []finding.Run) (code.Change, error) {
	var paths []string
	for _, run := range runs {
		for _, f := range run.Findings {
			paths = append(paths, f.Path)
		}
		for _, at := range run.Covered {
			paths = append(paths, at.Path)
		}
	}
	if err := snapshot.ReadBoth(ctx, head, merged, paths); err != nil {
		return code.Change{}, err
	}
	change := snapshot.Change(head, merged)
	if !slices.ContainsFunc(paths, func(path string) bool { return change.Before.Content(path).Presence == code.Absent }) {
		return change, nil
	}
	// The target may have renamed a file that the pull request changes.
	paths, err := j.Forge.Changed(ctx, j.PullRequest.Base, j.Head)
	if err == nil {
		err = snapshot.ReadBoth(ctx, head, merged, paths)
	}
	return snapshot.Change(head, merged), err
}
