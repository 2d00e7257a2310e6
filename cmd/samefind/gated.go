package main

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/coverage"
)

// gatedRuns are the arguments that baseline and check share.
type gatedRuns struct {
	Runs    []string `arg:"" name:"run" help:"The findings: run files or linters' output; - for standard input."`
	Repo    string   `placeholder:"DIR" help:"The repository, whose work tree is the reviewed code. The default is the current one."`
	Covered []string `placeholder:"PATH" help:"The runs looked only at these files and directories."`
}

// review reads the runs as one review.
func (g gatedRuns) review(con *console, w *workspace) (finding.Review, error) {
	review, err := con.readReviews(g.Runs, w)
	dropInput(review.Runs...)
	if err != nil || g.Covered == nil {
		return review, err
	}
	var stated finding.Run
	for _, name := range g.Covered {
		if !filepath.IsAbs(name) {
			name = filepath.Join(w.dir, name)
		}
		stated.Covered = append(stated.Covered, finding.Location{Path: name}.Clean(w.Root))
	}
	within := coverage.Of([]finding.Run{stated})
	for i := range review.Runs {
		if run := &review.Runs[i]; run.Covered == nil {
			run.Covered = stated.Covered
		} else {
			run.Covered = slices.DeleteFunc(run.Covered, func(at finding.Location) bool { return !within.Covers(at.Clean(w.Root)) })
		}
	}
	return review, nil
}

// names lists the runs for a message.
func (g gatedRuns) names() string {
	names := make([]string, len(g.Runs))
	for i, name := range g.Runs {
		names[i] = displayName(name)
	}
	return strings.Join(names, ", ")
}
