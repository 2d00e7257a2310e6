package evolution

import (
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/parallel"
)

// Fate says what became of a finding's code.
type Fate uint8

// The fates. White space and moves are not changes.
const (
	FateUnknown Fate = iota // there is no code to check
	FileDeleted             // its file was deleted, and its code did not move
	Edited                  // the flagged lines themselves changed
	Disturbed               // only code near them did
	Untouched               // its symbol, or its file if it has no line, is unchanged
)

// Whereabouts says where a finding's code is now.
type Whereabouts struct {
	// Record has the new path, line and symbol. Its evidence is still that of the
	// last report, so that changes add up across reviews; only that of a serious
	// finding takes in the changes that are no edit.
	Record fingerprint.Record
	Fate   Fate
}

// Trace says what became of each record's code in c.After. For a serious finding,
// a comment beside the code or a name changed throughout its symbol is no edit.
//
// Code can be seen to have moved only into a file that c.After holds.
func Trace(records []fingerprint.Record, c code.Change) []Whereabouts {
	traced := make([]Whereabouts, len(records))
	parallel.Each(len(records), func(i int) { traced[i] = trace(records[i], c) })
	return traced
}

func trace(r fingerprint.Record, c code.Change) Whereabouts {
	if r.Side == finding.OldSide {
		return Whereabouts{r, fateOfDeletion(r, c)}
	}
	place := c.Locate(r.Location, r.Code)
	if place.State == code.Rewritten || place.State >= code.Renamed {
		r.Location, r.Symbol, r.Code = place.Location, place.Symbol, place.Sketch
		if r.Serious() {
			// What is no edit must not add up until the code cannot be recognised.
			r.Code = c.After.Renew(place)
		}
	}
	cosmetic := place.State == code.Renamed || place.State == code.Annotated
	switch {
	case place.State == code.Unseen:
		return Whereabouts{r, FateUnknown}
	case place.State == code.Deleted:
		return Whereabouts{r, FileDeleted}
	case place.State == code.Rewritten && r.Serious() && r.Code.IsComment() && !r.Secret:
		// The reviewer pointed beside the problem, or at a note about it.
		return Whereabouts{r, Disturbed}
	case place.State == code.Rewritten, cosmetic && !r.Serious():
		return Whereabouts{r, Edited}
	case place.Undisturbed && place.State != code.Ambiguous:
		return Whereabouts{r, Untouched}
	}
	return Whereabouts{r, Disturbed}
}

// fateOfDeletion is the fate of a finding about deleted code. Only the code's
// return is an edit.
func fateOfDeletion(r fingerprint.Record, c code.Change) Fate {
	stateIn := func(tree *code.Tree) code.State { return code.Change{After: tree}.Locate(r.Location, r.Code).State }
	gone := func(state code.State) bool { return state == code.Deleted || state == code.Rewritten }
	switch now := stateIn(c.After); {
	case now == code.Unseen:
		return FateUnknown
	case gone(now):
		return Untouched
	case now == code.Intact && gone(stateIn(c.Before)):
		return Edited
	}
	return Disturbed
}
