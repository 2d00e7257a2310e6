package evolution

import (
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
)

// growthOf says in which ways a problem has become larger than it was.
func growthOf(old, now *fingerprint.Record, c locate.Change) (grown Changes) {
	was, is := opaque.Open(&old.Evidence), opaque.Open(&now.Evidence)
	edited := was.Code.Flagged() != is.Code.Flagged()
	if is.Message != was.Message && is.Message.Worse(was.Message, edited || was.Code.Keys().Body != is.Code.Keys().Body) {
		grown |= Worsened
	}
	if !edited || !old.Serious() && !now.Serious() || match.FlagsWholeFile(old) && match.FlagsWholeFile(now) {
		return grown
	}
	before, after := locate.Flag{Location: old.Location, Sketch: was.Code}, locate.Flag{Location: now.Location, Sketch: is.Code}
	if c.GainedInputs(before, after, old.Deterministic && now.Deterministic) {
		grown |= NewInputs
	}
	return grown
}
