// Package fate says what became of the code that a finding flagged.
package fate

import (
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/parallel"
)

// Fate says what became of a finding's code.
type Fate uint8

// The fates. White space and moves are not changes.
const (
	Unknown     Fate = iota // there is no code to check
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
	// Renamed is true if the flagged lines have other names in them, and are else the same.
	Renamed bool
}

// Trace says what became of each record's code in c.After. For a serious finding,
// a comment beside the code or a name changed throughout its symbol is no edit.
//
// Code can be seen to have moved only into a file that c.After holds.
func Trace(records []fingerprint.Record, c code.Change) []Whereabouts {
	traced := make([]Whereabouts, len(records))
	parallel.Each(len(records), func(i int) { traced[i] = trace(records[i], opaque.Change(c)) })
	return traced
}

func trace(r fingerprint.Record, c locate.Change) Whereabouts {
	if r.Side == finding.OldSide {
		return Whereabouts{Record: r, Fate: ofDeletion(r, c)}
	}
	sketch := opaque.Open(&r.Evidence).Code()
	place := c.Locate(r.Location, sketch)
	if place.State == locate.Rewritten || place.State >= locate.Renamed {
		r.Location, r.Symbol, sketch = place.Location, place.Symbol, place.Sketch
		if r.Serious() {
			// What is no edit must not add up until the code cannot be recognised.
			sketch = c.After.Renew(place)
		}
		opaque.Open(&r.Evidence).SetCode(sketch)
	}
	cosmetic := place.State == locate.Renamed || place.State == locate.Annotated
	switch {
	case place.State == locate.Unseen:
		return Whereabouts{Record: r, Fate: Unknown}
	case place.State == locate.Deleted:
		return Whereabouts{Record: r, Fate: FileDeleted}
	case place.State == locate.Rewritten && r.Serious() && sketch.IsComment() && !r.Secret:
		// The reviewer pointed beside the problem, or at a note about it.
		return Whereabouts{Record: r, Fate: Disturbed}
	case place.State == locate.Rewritten, cosmetic && !r.Serious():
		return Whereabouts{Record: r, Fate: Edited}
	case place.Undisturbed && place.State != locate.Ambiguous:
		return Whereabouts{Record: r, Fate: Untouched}
	}
	return Whereabouts{Record: r, Fate: Disturbed, Renamed: place.State == locate.Renamed}
}

// ofDeletion is the fate of a finding about deleted code. Only the code's
// return is an edit.
func ofDeletion(r fingerprint.Record, c locate.Change) Fate {
	stateIn := func(tree *locate.Tree) locate.State {
		return locate.Change{After: tree}.Locate(r.Location, opaque.Open(&r.Evidence).Code()).State
	}
	gone := func(state locate.State) bool { return state == locate.Deleted || state == locate.Rewritten }
	switch now := stateIn(c.After); {
	case now == locate.Unseen:
		return Unknown
	case gone(now):
		return Untouched
	case now == locate.Intact && gone(stateIn(c.Before)):
		return Edited
	}
	return Disturbed
}
