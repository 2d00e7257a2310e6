package evolution

import (
	"math"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/fingerprint"
)

// A scale weighs pairs of subjects.
type scale struct {
	lexicon fingerprint.Lexicon
}

// weigh gathers the clues about an earlier subject and a later one.
func (sc scale) weigh(old, now *subject) weighing {
	w := weighing{linter: old.Deterministic && now.Deterministic}
	w.set(prior, true)
	like := old.Code.Compare(now.Code)
	w.weighText(old, now, sc.lexicon.Compare(old.Text, now.Text))
	w.weighCode(old, now, like)
	w.weighPlace(old, now, like)
	return w
}

func (w *weighing) weighText(old, now *subject, text fingerprint.Similarity) {
	w.set(sameText, text.SameText)
	w.set(sameClaim, text.SameClaim)
	w.grade(alikeWords, text.Words)
	w.grade(alikeNames, text.Names)
	w.grade(alikeLabels, text.Labels)
	w.set(otherNames, text.BothName && text.Names == 0)
	w.set(contradiction, text.Opposed || text.Swapped && !old.renamed && old.state != code.Renamed)
	if w.linter {
		w.set(sameRule, old.Rule == now.Rule)
		w.set(otherRule, old.Rule != now.Rule)
		w.set(otherText, !text.SameGist && old.state != code.Renamed)
	} else {
		w.set(sameRule, text.SameClass)
		w.set(otherRule, text.OtherClass)
	}
}

func (w *weighing) weighCode(old, now *subject, like code.Likeness) {
	if !like.Known {
		w.set(unread, true)
		return
	}
	const telling = 8 // tokens in a line that is unlikely to recur by chance
	if like.SameLine {
		w.grade(sameCode, float64(like.Size)/telling)
	}
	w.grade(alikeCode, like.Line)
	w.grade(alikeContext, (like.Above+like.Below)/2)
	w.grade(sameColumn, float64(min(like.Left, telling)+min(like.Right, telling))/(2*telling))
	w.set(sameSymbol, like.SameSymbol || like.SameName)
	w.set(otherSymbol, !like.SameSymbol && !like.SameName && !like.SameBody && !old.renamed)
	w.set(sameBody, like.SameBody)
	w.set(otherCode, old.Secret && now.Secret && like.LostLiteral && !old.found())
}

func (w *weighing) weighPlace(old, now *subject, like code.Likeness) {
	if old.path == "" || now.path == "" {
		w.set(unplaced, true)
		return
	}
	inFile := old.path == now.path && old.Side == now.Side
	moved := old.state == code.Unseen && (like.SameBody || like.SameLine && like.Above+like.Below > 1)
	w.set(sameFile, inFile)
	w.set(otherFile, !inFile && !moved)
	if old.line == 0 || now.line == 0 {
		w.set(noLine, true)
		return
	}
	lines := math.MaxInt32
	if inFile {
		lines = distance(old.line, now.line)
	}
	if old.state == code.Unseen && (inFile || moved) {
		if like.Drift >= 0 {
			lines = min(lines, like.Drift)
		}
		if like.SameLine && like.Above+like.Below > 1 {
			lines = 0
		}
	}
	if inFile && lines > 1 && old.line <= now.lastLine() && now.line <= old.lastLine() {
		lines = 1
	}
	w.set(sameLine, lines == 0)
	w.grade(nearLine, 1-float64(lines)/6)
	w.grade(farLine, float64(lines-5)/20)
	if lines == 0 && old.aligned {
		w.grade(followed, float64(old.likeness)*(1+float64(old.neighbours))/3)
	}
	if lines != 0 {
		if old.aligned {
			w.grade(elsewhere, float64(old.likeness)*(1+float64(old.neighbours))/3)
		} else {
			w.set(elsewhere, old.found() && old.undisturbed)
		}
		w.grade(stranger, float64(now.likeness)*(1+float64(now.neighbours))/3)
	}
}
