// Package pipeline does the jobs of a samefind.Tracker. It takes a review through the pure
// packages, and before each step reads the files that the step needs.
//
// Package samefind documents the jobs and their options. Its structs have twins of the same
// name here, since an alias would hide their fields from its documentation.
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

var errNoRuns = errors.New("the review has no runs: give at least one, even if it found nothing")

// requireComplete returns an error unless a review has runs, and all of them finished.
func requireComplete(review finding.Review) error {
	if len(review.Runs) == 0 {
		return errNoRuns
	}
	for _, run := range review.Runs {
		if run.Incomplete != "" {
			return fmt.Errorf("%w (%s), so nothing of it is accepted: run it again", policy.ErrIncomplete, run.Incomplete)
		}
	}
	return nil
}

func orToday(day baseline.Date) baseline.Date { return cmp.Or(day, baseline.DateOf(time.Now())) }
