package evolution

import (
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
)

// growthOf says in which way, if any, a problem has become larger than it was.
func growthOf(old, now *fingerprint.Record, c locate.Change) Changes {
	was, is := opaque.Open(&old.Evidence), opaque.Open(&now.Evidence)
	edited := was.Code().Flagged() != is.Code().Flagged()
	switch {
	case is.Message.Measures(): // its metric says all that there is to say
		if is.Message.Worse(was.Message, edited || was.Code().Keys().Body != is.Code().Keys().Body) {
			return Worsened
		}
		return 0
	case !edited, !old.Serious() && !now.Serious(), match.FlagsWholeFile(old) && match.FlagsWholeFile(now):
		return 0
	}
	before, after := locate.Flag{Location: old.Location, Sketch: was.Code()}, locate.Flag{Location: now.Location, Sketch: is.Code()}
	if c.GainedInputs(before, after, old.Deterministic && now.Deterministic) {
		return NewInputs
	}
	return 0
}
