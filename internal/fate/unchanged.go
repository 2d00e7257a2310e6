package fate

import (
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/opaque"
)

// Unchanged reports whether the code that a record flagged is still there, token for
// token, and moves the record to it. Where [Trace] asks whether a change could be a
// fix, this asks whether there was any, and takes doubt for one.
func Unchanged(r *fingerprint.Record, c code.Change) bool {
	evidence := opaque.Open(&r.Evidence)
	if r.Side == finding.OldSide {
		return ofDeletion(*r, opaque.Change(c)) != Edited
	}
	place := opaque.Change(c).Locate(r.Location, evidence.Code())
	if place.State == locate.Unseen {
		return !evidence.Code().HasCode() // there never was any to look at
	}
	r.Location, r.Symbol = place.Location, place.Symbol
	evidence.SetCode(place.Sketch)
	return place.State >= locate.Annotated && (place.Sketch.HasCode() || place.Undisturbed)
}
