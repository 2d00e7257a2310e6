package match

import (
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/wording"
)

// A subject is a record with what the code says about it.
type subject struct {
	*fingerprint.Record
	*opaque.Parts
	// path and line are where it stands in the later revision.
	path string
	line int
	// position is that of its finding in the input.
	position int32
	// likeness and neighbours are those of its [locate.Trail]: forward for an earlier
	// record, and back for a later one.
	likeness   float32
	neighbours int8
	aligned    bool
	// outdated is true if an earlier record is not of the earlier revision.
	outdated bool
	// crowded is true if its file has more earlier findings than are all its candidates.
	crowded bool

	paired   bool
	*inquiry // nil for a twin
}

// An inquiry is what is found out about a subject that has no twin.
type inquiry struct {
	symbol string // in the later revision
	// state is what became of an earlier record's code, and undisturbed whether its
	// symbol is as it was.
	state       locate.State
	undisturbed bool
	wrapped     locate.Lines // see [locate.Place]
	// definition is a later record's own, or an earlier record's if that still stands.
	definition locate.Definition

	profile wording.Profile
}

func newSubject(r *fingerprint.Record, position int) subject {
	return subject{Record: r, Parts: opaque.Open(&r.Evidence), path: r.Path, line: r.Line, position: int32(position)}
}

func subjectsOf(records []fingerprint.Record) []subject {
	subjects := make([]subject, len(records))
	parallel.Each(len(records), func(i int) { subjects[i] = newSubject(&records[i], i) })
	return subjects
}

// contenders returns the subjects that have no pair yet.
func contenders(subjects []subject) []*subject {
	return parallel.Collect(len(subjects), func(left []*subject, i int) []*subject {
		if subjects[i].paired {
			return left
		}
		return append(left, &subjects[i])
	})
}

// inquire gives each subject a new inquiry, and returns them.
func inquire(subjects []*subject) []*subject {
	inquiries := make([]inquiry, len(subjects))
	parallel.Within(len(subjects), func(i int) { subjects[i].inquiry, inquiries[i].symbol = &inquiries[i], subjects[i].Symbol })
	return subjects
}

func isModels(s *subject) bool { return !s.Deterministic }

func withoutPaired(subjects []*subject) []*subject {
	return slices.DeleteFunc(subjects, func(s *subject) bool { return s.paired })
}

// follow moves an earlier subject to where the alignment puts its line.
func (s *subject) follow(c locate.Change) {
	if s.Side == finding.OldSide {
		return
	}
	if s.rebase(c); s.outdated {
		return
	}
	if trail := c.Follow(s.Location, s.Code()); s.take(trail) {
		s.path, s.line = trail.Path, trail.Line
	}
}

// traceBack notes whether a later subject's line was there before.
func (s *subject) traceBack(c locate.Change) {
	if s.Side == finding.NewSide {
		s.take(c.Origin(s.Location))
		s.definition = c.After.Around(s.Location)
	}
}

func (s *subject) take(trail locate.Trail) bool {
	s.likeness, s.neighbours, s.aligned = float32(trail.Likeness), int8(trail.Neighbours), trail.Path != ""
	return s.aligned
}

// search looks for an earlier subject's code, which the alignment may have lost.
func (s *subject) search(c locate.Change) {
	if s.Side == finding.OldSide {
		return
	}
	if s.outdated {
		c.Before = nil
	}
	place := c.Locate(s.Location, s.Code())
	s.state, s.undisturbed = place.State, place.Undisturbed
	s.definition = c.After.Standing(s.Path, s.Symbol, s.Code())
	if place.State != locate.Unseen {
		s.symbol = place.Symbol
	}
	// A line edited between its old neighbours is itself, whatever copy stands far away.
	const reach = 20
	settled := s.neighbours == 2 && (place.Path != s.path || distance(place.Line, s.line) > reach)
	if s.found() && !settled || s.likeness == 0 {
		s.path, s.line, s.wrapped = place.Path, place.Line, place.Wrapped
	}
}

// found reports whether an earlier subject's code is still there.
func (s *subject) found() bool { return s.state >= locate.Renamed }

// sureness says, from 0 to 1, how far the alignment of its line can be trusted.
func (s *subject) sureness() float64 { return float64(s.likeness) * float64(1+s.neighbours) / 3 }

// lastLine returns the end of its range in the later revision.
func (s *subject) lastLine() int { return s.line + s.LastLine() - s.Line }
