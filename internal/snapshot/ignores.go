package snapshot

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
)

// An ignoreSearch looks for ignore markers beyond the files that have findings, so
// that those which are added, unused or malformed can be reported.
type ignoreSearch struct {
	head    *Snapshot
	keyword []byte
}

// FindIgnores returns the files that mention the keyword of ignore markers, among those
// that a pull request changes or, if there is no base, those that the runs covered.
// It reads them into base.
func FindIgnores(ctx context.Context, keyword string, runs []finding.Run, base, head *Snapshot, d *diff.Diff) ([]string, error) {
	s := ignoreSearch{head: head, keyword: []byte(keyword)}
	if s.head.source == nil {
		return nil, nil
	}
	candidates, err := s.candidates(ctx, runs, base, d)
	if err != nil {
		return nil, fmt.Errorf("listing files: %w", err)
	}
	found := s.mentioning(s.head.tree, candidates)
	unread := s.head.unread(candidates)
	// Few files have a marker, and the others are not worth keeping.
	err = head.each(ctx, unread[:min(len(unread), maxSearchFiles)], func(path string, content code.Content) error {
		scratch := Reader{}.At("")
		scratch.add(map[string]code.Content{path: content})
		found = append(found, s.mentioning(scratch.tree, []string{path})...)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return found, base.Read(ctx, found)
}

func (s ignoreSearch) candidates(ctx context.Context, runs []finding.Run, base *Snapshot, d *diff.Diff) (paths []string, err error) {
	switch {
	case base.source != nil && d != nil:
		for _, file := range d.Files {
			path := intake.CleanPath(file.NewPath)
			if s.head.files[path] || file.Omitted || slices.ContainsFunc(file.Hunks, s.inHunk) {
				paths = append(paths, path)
			}
		}
		return paths, nil
	case base.source != nil || slices.ContainsFunc(runs, func(r finding.Run) bool { return r.Covered == nil }):
		return s.head.source.Changed(ctx, base.rev, s.head.rev)
	}
	for _, run := range runs {
		for _, at := range run.Covered {
			paths = append(paths, at.Path)
		}
	}
	return paths, nil
}

func (s ignoreSearch) inHunk(hunk diff.Hunk) bool {
	return slices.ContainsFunc(hunk.Lines, func(line diff.Line) bool { return strings.Contains(line.Text, string(s.keyword)) })
}

func (s ignoreSearch) mentioning(tree *code.Tree, paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !bytes.Contains(tree.Content(path).Data, s.keyword) })
}
