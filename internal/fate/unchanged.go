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
	sketch := &opaque.Open(&r.Evidence).Code
	if r.Side == finding.OldSide {
		return ofDeletion(*r, opaque.Change(c)) != Edited
	}
	place := opaque.Change(c).Locate(r.Location, *sketch)
	if place.State == locate.Unseen {
		return !sketch.HasCode() // there never was any to look at
	}
	r.Location, r.Symbol, *sketch = place.Location, place.Symbol, place.Sketch
	return place.State >= locate.Annotated && (sketch.HasCode() || place.Undisturbed)
}
