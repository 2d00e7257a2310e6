// Package pipeline does the jobs of a samefind.Tracker. It takes a review through the pure
// packages, and before each step reads the files that the step needs.
//
// Package samefind documents the jobs. Its Scope and Gate have twins here, since an alias
// would hide their fields from its documentation. It converts them, so they cannot differ.
package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/intake"
	"github.com/samefind/samefind/internal/snapshot"
	"github.com/samefind/samefind/policy"
)

// A Pipeline holds a Tracker's settings.
type Pipeline struct {
	Reader        snapshot.Reader
	Recorder      fingerprint.Recorder
	Root          string
	Judge         func(context.Context, evolution.Questions) (evolution.Answers, error)
	TrustOmission bool
}

// Scope is samefind.Scope.
type Scope struct {
	From       string
	To         string
	Base       string
	Diff       *diff.Diff
	Dismissed  []string
	Dismissals map[string][]evolution.Dismissal
}

// to returns the revision at which to read a review of a head.
func (s Scope) to(head string) string { return cmp.Or(s.To, head, snapshot.WorkTree) }

// dismisses reports whether a person has decided about a finding.
func (s Scope) dismisses(id string) bool {
	return len(s.Dismissals[id]) > 0 || slices.Contains(s.Dismissed, id)
}

func reviewOf(run finding.Run) finding.Review { return finding.Review{Runs: []finding.Run{run}} }

// prepareToGate checks and cleans a review, which must have a run.
func (p Pipeline) prepareToGate(review finding.Review) (intake.Input, error) {
	if len(review.Runs) == 0 {
		return intake.Input{}, errors.New("the review has no runs: give at least one, even if it found nothing")
	}
	return intake.Prepare(review, p.Root)
}

// prepareToAccept also requires that all of the runs finished.
func (p Pipeline) prepareToAccept(review finding.Review) (intake.Input, error) {
	for _, run := range review.Runs {
		if run.Incomplete != "" {
			return intake.Input{}, fmt.Errorf("%w (%s), so nothing of it is accepted: run it again", policy.ErrIncomplete, run.Incomplete)
		}
	}
	return p.prepareToGate(review)
}

// OrToday returns a day, or else the present one.
func OrToday(day baseline.Date) baseline.Date { return cmp.Or(day, baseline.DateOf(time.Now())) }
