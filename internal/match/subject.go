package match

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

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
	// path, symbol and line are where it stands in the later revision.
	path, symbol string
	line         int
	// likeness and neighbours are those of its [locate.Trail]: forward for an earlier
	// record, and back for a later one.
	likeness   float32
	neighbours int8
	aligned    bool
	// outdated is true if an earlier record is not of the earlier revision.
	outdated bool
	// state is what became of an earlier record's code, and undisturbed whether its
	// symbol is as it was.
	state       locate.State
	undisturbed bool
	wrapped     locate.Lines // see [locate.Place]
	// definition is a later record's own, or an earlier record's if that still stands.
	definition locate.Definition

	profile *wording.Profile

	paired   bool
	position int32
}

func subjectsOf(records []fingerprint.Record) []subject {
	subjects := make([]subject, len(records))
	for i := range records {
		subjects[i] = subject{Record: &records[i], Parts: opaque.Open(&records[i].Evidence), path: records[i].Path, symbol: records[i].Symbol, line: records[i].Line, position: int32(i)}
	}
	return subjects
}

func lexiconOf(rarity wording.Rarity, lists ...[]subject) *wording.Lexicon {
	lexicon := &wording.Lexicon{Rarity: rarity}
	for _, subjects := range lists {
		for i := range subjects {
			lexicon.Add(subjects[i].path, subjects[i].Text)
		}
	}
	return lexicon
}

// contenders returns the subjects that have no pair yet, sorted and ready to be weighed.
func contenders(subjects []subject, lexicon *wording.Lexicon) []subject {
	subjects = slices.DeleteFunc(subjects, func(s subject) bool { return s.paired })
	slices.SortFunc(subjects, compareSubjects)
	parallel.Each(len(subjects), func(i int) { subjects[i].profile = lexicon.Profile(subjects[i].path, &subjects[i].Text) })
	return subjects
}

// follow moves an earlier subject to where the alignment puts its line.
func (s *subject) follow(c locate.Change) {
	if s.Side == finding.OldSide {
		return
	}
	if s.rebase(c); s.outdated {
		return
	}
	if trail := c.Follow(s.Location, s.Code); s.take(trail) {
		s.path, s.line = trail.Path, trail.Line
	}
}

// traceBack notes whether a later subject's line was there before.
func (s *subject) traceBack(c locate.Change) {
	if !s.paired && s.Side == finding.NewSide {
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
	if s.paired || s.Side == finding.OldSide {
		return
	}
	if s.outdated {
		c.Before = nil
	}
	place := c.Locate(s.Location, s.Code)
	s.state, s.undisturbed = place.State, place.Undisturbed
	s.definition = c.After.Standing(s.Path, s.Symbol, s.Code)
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

func comparePlaces(a, b *subject) int {
	if a.path != b.path {
		return strings.Compare(a.path, b.path)
	}
	return cmp.Compare(a.line, b.line)
}

// compareSubjects is an order that owes nothing to the order of the input.
func compareSubjects(a, b subject) int {
	if order := comparePlaces(&a, &b); order != 0 {
		return order
	}
	if order := cmp.Or(CompareLocations(&a.Location, &b.Location), cmp.Compare(a.Text.Text, b.Text.Text), strings.Compare(a.Rule, b.Rule)); order != 0 {
		return order
	}
	if a.Deterministic && b.Deterministic && a.Severity == b.Severity && a.Code.Hash() == b.Code.Hash() && a.Text.Hashes == b.Text.Hashes {
		return cmp.Compare(a.position, b.position)
	}
	x, y := a.Digest(), b.Digest()
	return cmp.Or(bytes.Compare(x[:], y[:]), cmp.Compare(a.position, b.position))
}

// CompareLocations orders locations by file, then by place.
func CompareLocations(a, b *finding.Location) int {
	if a.Path != b.Path {
		return strings.Compare(a.Path, b.Path)
	}
	return cmp.Or(
		cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
		cmp.Compare(a.EndLine, b.EndLine), cmp.Compare(a.EndColumn, b.EndColumn), cmp.Compare(a.Side, b.Side),
	)
}
