package match

import (
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/opaque"
)

// A baseline's entries are older than the base of a change. They are taken to the base
// first, so that the change is never blamed for what happened before it.

// rebase moves an earlier subject that is older than c.Before to its code there. A linter's
// that it cannot move is outdated, for its line may now be that of a mere copy.
func (s *subject) rebase(c locate.Change) {
	if c.Before == nil || !s.Code().HasCode() || c.Before.Shows(s.Location, s.Code()) {
		return
	}
	place, ok := c.Rebase(s.Location, s.Code())
	if s.outdated = !ok && s.Deterministic; ok {
		record, parts := *s.Record, *s.Parts
		record.Location, record.Symbol = place.Location, place.Symbol
		parts.SetCode(place.Sketch)
		s.Record, s.Parts, s.path, s.line = &record, &parts, place.Path, place.Line
	}
}

// pairAtBase matches the outdated subjects with the later
// ones whose code the change did not touch, as those stood in c.Before.
func pairAtBase(pairs []Pair, olds, news []*subject, c locate.Change) []Pair {
	in := Input{Code: locate.Change{After: c.Before}}
	var earlier, later []*subject
	for _, s := range olds {
		if !s.paired && s.outdated {
			earlier, in.Before = append(earlier, s), append(in.Before, *s.Record)
		}
	}
	for i := 0; i < len(news) && earlier != nil; i++ {
		s := news[i]
		if s.paired || s.likeness < 1 || !s.Deterministic {
			continue
		}
		past, origin := *s.Record, c.Origin(s.Location)
		past.Path, past.Line, past.EndLine = origin.Path, origin.Line, origin.Line+s.LastLine()-s.Line
		// Where nothing near it changed, the base has no more to tell.
		if code, symbol := c.Before.Sketch(past.Location); code.Flagged() == s.Code().Flagged() && code.Hash() != s.Code().Hash() {
			past.Symbol = symbol
			opaque.Open(&past.Evidence).SetCode(code)
			later, in.After = append(later, s), append(in.After, past)
		}
	}
	for _, p := range Weigh(in).Assign().Pairs {
		pairs = append(pairs, newPair(earlier[p.Before], later[p.After], p.Score, p.Clues))
	}
	return pairs
}
