package match

import (
	"math"

	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/wording"
)

const (
	// nearLines is the distance at which two lines stop being near, and start being far.
	nearLines = 6
	// farLines is how much further they are as far as can be.
	farLines = 20
	// tellingTokens is the length of a run of code that seldom recurs by chance.
	tellingTokens = 8
	// copyShare is how alike two lines are when one is a copy of the other.
	copyShare = 0.7
)

// weigh gathers the clues about an earlier finding of a linter and a later one.
func weigh(old, now *subject) weighing {
	var w weighing
	w.set(prior, true)
	like := new(old.Code().Compare(now.Code()))
	w.weighCode(old, now, like)
	w.weighPlace(old, now, like)
	text := old.profile.Compare(&now.profile)
	w.set(sameProducerID, text.SameProducerID)
	w.weighMessage(old, now, text)
	w.weighDefinition(old, now)
	return w
}

func (w *weighing) weighCode(old, now *subject, like *locate.Likeness) {
	w.set(sameBody, like.SameBody)
	if !like.Known {
		w.set(unread, true)
		return
	}
	if like.SameLine {
		w.grade(sameCode, float64(like.Size)/tellingTokens)
	}
	column := float64(min(like.Left, tellingTokens)+min(like.Right, tellingTokens)) / (2 * tellingTokens)
	w.grade(sameColumn, column)
	w.grade(alikeCode, like.Line)
	w.grade(alikeContext, (like.Above+like.Below)/2)
	w.set(sameSymbol, like.SameSymbol || like.SameName)
	w.set(otherSymbol, !like.SameSymbol && !like.SameName && !like.SameBody && old.symbol != now.Symbol)
	if !old.found() {
		// Only the alignment can vouch for a line that lost much of what it named.
		lostMuch := like.Words <= 0.5 || like.Words <= 0.6 && like.LostLiteral
		w.set(rewritten, !old.aligned && lostMuch && like.Line < 0.9)
		w.set(otherSecret, old.Secret && now.Secret && like.LostWord)
	}
}

func (w *weighing) weighPlace(old, now *subject, like *locate.Likeness) {
	if old.path == "" || now.path == "" {
		return
	}
	inFile, shifted := old.path == now.path && old.Side == now.Side, recordsShowMove(old, now, like)
	reachable := inFile || shifted || like.SameBody && !old.found()
	w.set(sameFile, inFile)
	w.set(wholeFile, (inFile || old.Path == now.Path) && FlagsWholeFile(old.Record) && FlagsWholeFile(now.Record))
	if old.line == 0 || now.line == 0 {
		w.set(noLine, reachable)
		return
	}

	lines := math.MaxInt32
	if reachable {
		lines = linesApart(old, now, like, inFile, shifted)
	}
	w.set(sameLine, lines == 0)
	w.grade(nearLine, 1-float64(lines)/nearLines)
	w.grade(farLine, float64(lines-nearLines+1)/farLines)

	switch {
	case inFile && (old.wrapped.Has(now.line) || !old.found() && (like.SameSymbol || like.SameName) && now.Code().Rewrapped(old.Code())):
		w.set(wrapped, true)
	case lines == 0 && old.likeness > 0:
		w.grade(followed, float64(1+old.neighbours)/3)
	case lines > 0 || !old.found():
		if old.aligned { // or the later line may well be what the earlier became long ago
			w.grade(stranger, now.sureness())
		}
		w.grade(elsewhere, old.sureness())
		w.set(elsewhere, !old.aligned && old.found() && old.undisturbed)
		w.set(otherInstance, like.Known && !isBlind(old, now) && w.isOtherInstance(old, now))
	}
}

// linesApart returns how far a later subject is from where an earlier one's code is now.
func linesApart(old, now *subject, like *locate.Likeness, inFile, shifted bool) int {
	lines := math.MaxInt32
	switch {
	case shifted:
		lines = 0
	case inFile && old.line != now.line && old.line <= now.lastLine() && now.line <= old.lastLine():
		lines = 1
	case inFile:
		lines = distance(old.line, now.line)
	}
	if isBlind(old, now) && like.Drift >= 0 {
		lines = min(lines, like.Drift)
	}
	return lines
}

// isBlind reports whether the later code could not be searched for the earlier.
func isBlind(old, now *subject) bool { return old.state == locate.Unseen && old.Side == now.Side }

// recordsShowMove reports whether two records show by themselves that one line
// became the other, where the code did not.
func recordsShowMove(old, now *subject, like *locate.Likeness) bool {
	if isBlind(old, now) && like.SameLine && like.Above+like.Below > 1 {
		return true
	}
	return !old.found() && old.likeness == 0 && like.SameBody && like.Line >= copyShare && like.Drift == 0
}

// FlagsWholeFile reports whether a linter's finding is at the top of a file and has no end,
// which is where linters put what they have to say about all of it. A secret is where it is.
func FlagsWholeFile(r *fingerprint.Record) bool {
	return r.Deterministic && !r.Secret && r.Line == 1 && r.Column == 1 && r.EndLine <= 1 && r.EndColumn <= 1
}

// isOtherInstance reports whether a later finding, on another line, is the same
// kind of problem once more rather than the same problem.
func (w *weighing) isOtherInstance(old, now *subject) bool {
	otherFunction := w.of(otherSymbol) > 0 && old.symbol != "" && now.Symbol != ""
	stayed := w.of(wholeFile) == 0 && old.state >= locate.Annotated && old.path == old.Path && old.symbol == old.Symbol
	return stayed && (otherFunction || now.path != old.path)
}

// weighMessage compares what two linter findings of one rule say. Only a renaming
// excuses a change of message.
func (w *weighing) weighMessage(old, now *subject, text wording.Similarity) {
	w.set(sameText, text.SameText)
	same := text.SameGist
	if a, b := old.Message.Lasting(), now.Message.Lasting(); a != 0 && b != 0 {
		same = a == b
	}
	w.set(otherMessage, !same && !text.SameText && (old.state != locate.Renamed || old.Symbol == "" && now.Symbol == ""))
}

// weighDefinition vetoes a copy of code that still stands, and the same mistake in another
// definition while the earlier one does.
func (w *weighing) weighDefinition(old, now *subject) {
	if w.of(wholeFile) == 0 && w.odds() >= weakestLikelyOdds {
		copied := old.Code().Flagged() == now.Code().Flagged() && comparePlaces(old, now) != 0 && old.wasCopiedTo(now)
		w.set(otherInstance, copied || old.definition.Excludes(old.Code(), now.definition, now.Code()))
	}
}
