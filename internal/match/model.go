package match

import (
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/wording"
)

func (w *weighing) weighWords(old, now *subject, text wording.Similarity) {
	w.set(sameText, text.SameText)
	if text.Shared == 1 && !text.SameGist { // one word in common is chance
		text.Words, text.Opening = text.Words/2, text.Opening/2
	}
	w.grade(alikeWords, text.Words)
	w.grade(alikeOpening, text.Opening)
	w.grade(alikeLabels, text.Labels)
	w.grade(otherNames, text.OtherNames)
	w.set(sameRule, text.SameClass || old.Secret && now.Secret && !text.OtherClass)
	w.set(otherRule, text.OtherClass)
	renamed := old.state == locate.Renamed || old.Symbol != "" && old.symbol != old.Symbol
	w.set(contradiction, text.Opposed || text.Swapped && !renamed)

	w.grade(sameRuleNearby, w.of(nearLine)*w.of(sameRule))

	// The fewer the words, the less it means that they differ, and the more the place must say.
	const fewWords, manyWords = 6, 16
	few := min(1, float64(manyWords-text.Size)/(manyWords-fewWords))
	switch near := min(1, 1.5*w.of(nearLine)); text.Shared {
	case 0:
		w.grade(terse, few*w.of(sameLine)*w.of(sameRule))
	case 1:
		w.grade(terse, few*near*w.of(sameRule))
	default:
		w.grade(terse, few*near)
	}
	if text.Size == 0 && old.Secret && (now.Secret || w.of(sameLine) > 0 && !text.OtherClass) {
		w.set(withheld, true)
		w.grade(withheldLabels, text.Labels)
	}
}
