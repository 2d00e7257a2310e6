package publish

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/provider"
	"github.com/samefind/samefind/thread"
)

// Merges reports whether a commit is a merge of head, such as a forge makes for CI.
func Merges(commit thread.Commit, head string) bool {
	return len(commit.Parents) > 1 && slices.Contains(commit.Parents, head)
}

// Unmerge makes the job one for the pull request's head if its own is a merge of that.
// It returns the runs, with their places as they are in the job's head.
func (j *Job) Unmerge(ctx context.Context, reader snapshot.Reader, runs []finding.Run) ([]finding.Run, error) {
	local, ok := reader.Source.(provider.CommitSource)
	if !ok || !j.Stale() {
		return runs, nil
	}
	merge, err := local.Commit(ctx, j.Head)
	if err != nil || !Merges(merge, j.PullRequest.Head) {
		return runs, err
	}
	j.Head = j.PullRequest.Head
	reader.Source = snapshot.WithForge(reader.Source, j.Forge)
	change, err := j.readMerge(ctx, reader, merge.ID, runs)
	if err != nil {
		return nil, err
	}

	runs = slices.Clone(runs)
	for i := range runs {
		run := &runs[i]
		run.Findings = slices.Clone(run.Findings)
		for k, f := range run.Findings {
			run.Findings[k] = findingInHead(change, f)
		}
		if covered := run.Covered; covered != nil {
			run.Covered = []finding.Location{}
			for _, at := range covered {
				if moved := inHead(change, at); moved.Line != 0 || at.Line == 0 { // no line would mean the whole file
					run.Covered = append(run.Covered, moved)
				}
			}
		}
	}
	return runs, nil
}

// readMerge returns the step from the head to the merge, for the files that runs name.
func (j *Job) readMerge(ctx context.Context, reader snapshot.Reader, merge string, runs []finding.Run) (code.Change, error) {
	var paths []string
	for _, run := range runs {
		for _, f := range run.Findings {
			paths = append(paths, f.Path)
		}
		for _, at := range run.Covered {
			paths = append(paths, at.Path)
		}
	}
	head, merged := reader.Pair(j.Head, merge)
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

// inHead returns where a place of the merge is in the head. One on code that only the
// target has keeps just its file: the pull request may still be what breaks it.
func inHead(change code.Change, at finding.Location) finding.Location {
	if at.Line == 0 || at.Side == finding.OldSide {
		return at
	}
	first := opaque.Change(change).Origin(at)
	if first.Likeness == 0 {
		return finding.Location{Path: at.Path}
	}
	if at.EndLine > 0 {
		at.EndLine = max(first.Line, opaque.Change(change).Origin(finding.Location{Path: at.Path, Line: at.EndLine}).Line)
	}
	at.Path, at.Line = first.Path, first.Line
	return at
}

var suggestionFence = regexp.MustCompile(`(?i)(` + fence.Ticks + `|~~~) *suggestion`)

// findingInHead moves a finding. If the target has changed its lines, a suggestion was
// written for other code than the head's, and must not be one click.
func findingInHead(change code.Change, f finding.Finding) finding.Finding {
	moved := inHead(change, f.Location)
	if suggestionFence.MatchString(f.Body+f.Suggestion) && !slices.Equal(linesAt(change.After, f.Location), linesAt(change.Before, moved)) {
		f.Body, f.Suggestion = suggestionFence.ReplaceAllString(f.Body, "$1"), suggestionFence.ReplaceAllString(f.Suggestion, "$1")
	}
	f.Location = moved
	return f
}

func linesAt(tree *code.Tree, at finding.Location) []string {
	lines := strings.Split(string(tree.Content(at.Path).Data), "\n")
	return lines[min(max(at.Line-1, 0), len(lines)):min(at.LastLine(), len(lines))]
}
