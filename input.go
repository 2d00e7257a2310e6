package samefind

import (
	"context"
	"fmt"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
)

// An input is a review that is valid and clean, with the files that it names.
type input struct {
	review finding.Review
	head   string
	// paths are those of its findings, oldPaths of those on the old side of a
	// diff, and quoted those of its dispositions' evidence. They may repeat.
	paths, oldPaths, quoted []string
}

func reviewOf(run finding.Run) finding.Review { return finding.Review{Runs: []finding.Run{run}} }

// prepare checks a review and cleans its paths.
func (t Tracker) prepare(review finding.Review) (input, error) {
	in := input{review: review}
	in.review.Runs = make([]finding.Run, len(review.Runs))
	for i, run := range review.Runs {
		if err := run.Validate(); err != nil {
			if len(review.Runs) > 1 {
				err = fmt.Errorf("runs[%d]: %w", i, err)
			}
			return input{}, err
		}
		if in.head == "" {
			in.head = run.Head
		} else if run.Head != "" && run.Head != in.head {
			return input{}, fmt.Errorf("the runs are on different heads, %q and %q: give only runs of one head", in.head, run.Head)
		}
		in.review.Runs[i] = run.Clean(t.Root)
		in.notePaths(in.review.Runs[i])
	}
	return in, nil
}

func (in *input) notePaths(run finding.Run) {
	for i := range run.Findings {
		f := &run.Findings[i]
		if len(in.paths) == 0 || in.paths[len(in.paths)-1] != f.Path {
			in.paths = append(in.paths, f.Path)
		}
		if f.Side == finding.OldSide {
			in.oldPaths = append(in.oldPaths, f.Path)
		}
	}
	for _, disposition := range run.Dispositions {
		for _, quote := range disposition.Evidence {
			if path, ok := evolution.QuotedPath(quote); ok {
				in.quoted = append(in.quoted, path)
			}
		}
	}
}

// observe gathers the evidence for a review whose code is in head.
func (t Tracker) observe(ctx context.Context, in input, head *snapshot, scope Scope) (evolution.Observation, error) {
	base := t.snapshot(scope.Base)
	if err := base.read(ctx, in.oldPaths); err != nil {
		return evolution.Observation{}, err
	}
	if err := head.read(ctx, in.paths); err != nil {
		return evolution.Observation{}, err
	}
	return evolution.Observe(in.review, t.recorder(), change(base, head)), nil
}

func (t Tracker) recorder() fingerprint.Recorder {
	return fingerprint.Recorder{Taxonomy: t.Taxonomy, Aliases: t.Aliases}
}
