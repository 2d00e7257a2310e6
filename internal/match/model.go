package match

import (
	"math"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/locate"
	"github.com/samefind/samefind/internal/wording"
)

// fewWords is the length below which all texts are equally short.
const fewWords = 8

// A modelWeighing holds the strength of each feature of a pair in which at least one
// finding is a model's.
type modelWeighing struct {
	strength Strengths
	// reworked is true if the words or the code changed so much that, though the pair may
	// well match, it may also be two problems.
	reworked bool
	worse    bool // it is graded higher, in mostly other words
	sameText bool
	near     float32 // from 1 on the same line down towards 0
}

// Strengths holds the strength of each feature of a pair.
type Strengths [featureCount]float32

func (s *Strengths) set(f Feature, present bool) {
	if present {
		s[f] = 1
	}
}

// weigh gathers the features of an earlier subject and a later one, apart from those that
// depend on other pairs.
func (w *modelWeighing) weigh(old, now *subject) {
	s := &w.strength
	text, like := old.profile.Compare(&now.profile), old.Code().Compare(now.Code())
	s[base] = 1
	s.weighWords(old, &text)
	w.weighPlace(old, now, &text, &like)

	// The fewer the words, the less it means that they differ, and the more the place must say.
	s[terseText] = float32(min(max(3*fewWords-text.Size, 0), 2*fewWords)) / (2 * fewWords)
	s[terseAndNear] = s[terseText] * w.near
	// A record of the first release holds no words about a secret, and may have any label.
	withheld := old.Secret && text.Size == 0
	sameRule := text.SameClass || withheld && now.Secret || old.Secret && (withheld || now.Secret) && !text.OtherClass
	s.set(distinctRule, text.OtherClass && !sameRule)
	if withheld && sameRule {
		s[withheldAndNear] = w.near
	}
	if sameRule && (old.Text.Security || old.Secret) {
		s[sameWeaknessAndNear] = s[terseAndNear] // other rules are too broad to tell
	}
	// A place alone is no problem's own, and one everyday word in common is chance.
	const everyday = 0.45
	s.set(vetoLittleShared, text.Shared < everyday && !text.SameGist && !text.SameProducerID && !sameRule)
	if w.near == 0 {
		// Among many findings all words are damped, and rivals abound.
		s[crowdedFile] = logarithm(float64(max(0, now.profile.Neighbours-2))/3) / 2
	}
	s[similarWordsAlone] = s[similarWords] * s[fileUnknown]

	// A bad fix may leave the flagged line alone, and its bug is told in much the same words.
	w.reworked = w.reworked || s[inChangedSymbol] > 0
	const most = 0.6
	w.worse = gating.Severity(now.Severity) > gating.Severity(old.Severity) && text.Size > 0 && text.Opening < most
	w.sameText, w.reworked = text.SameText, w.reworked && !text.SameText
}

func (s *Strengths) weighWords(old *subject, text *wording.Similarity) {
	s.set(wordsUnknown, text.Size == 0)
	s[similarWords], s[sharedOpening], s[distinctNames] = float32(text.Words), float32(text.Opening), float32(text.OtherNames)
	s[sharedWords] = logarithm(text.Shared) / 3
	s.set(equalProducerID, text.SameProducerID)

	renamed := old.state == locate.Renamed || old.Symbol != "" && old.symbol != old.Symbol
	s.set(vetoContradiction, text.Opposed || text.Swapped && !renamed)
}

func (w *modelWeighing) weighPlace(old, now *subject, text *wording.Similarity, like *locate.Likeness) {
	s := &w.strength
	if old.path == "" || now.path == "" {
		s[fileUnknown] = 1
		return
	}
	// Outside any symbol, what was added next to a line says nothing of it.
	s.set(inChangedSymbol, old.state != locate.Unseen && !old.undisturbed && (old.symbol != "" || old.state != locate.Intact))
	w.reworked = old.state == locate.Rewritten || old.state == locate.Deleted
	s.set(vetoOtherSecret, old.Secret && now.Secret && like.LostWord && !old.found())

	inFile, shifted := old.Side == now.Side && sameFileName(old, now), recordsShowMove(old, now, like)
	if !inFile && !shifted && (!like.SameBody || old.found()) {
		s[vetoOtherFile], s[lineUnknown] = 1, 1
		return
	}
	if old.line == 0 || now.line == 0 {
		s[lineUnknown] = 1
		return
	}

	lines := linesApart(old, now, like, inFile, shifted)
	const halfAt = 4 // lines
	s[onFarLine] = farness[min(lines, len(farness)-1)]
	w.near = halfAt / (halfAt + float32(lines))
	if like.Known && !isBlind(old, now) && (lines > 0 || !old.found()) {
		w.weighInstance(old, now, text, like, lines)
	}
}

// farness holds the strength of onFarLine by the number of lines, up to the farthest.
var farness = func() (byLines [201]float32) {
	for lines := range byLines {
		byLines[lines] = logarithm(float64(lines)) / 5
	}
	return byLines
}()

// weighInstance notes whether the later finding, on another line, looks like the same
// kind of problem once more. A model may point a few lines off, even into the next
// function, and may pin a concern about a whole file to any line. So that is a veto
// only where the code shows two places, or the model uses one text for both.
func (w *modelWeighing) weighInstance(old, now *subject, text *wording.Similarity, like *locate.Likeness, lines int) {
	otherFunction := !like.SameSymbol && !like.SameName && !like.SameBody && old.symbol != now.Symbol && old.symbol != "" && now.Symbol != ""
	copied := like.Line >= copyShare && like.Size > 2
	added := old.found() && now.aligned && now.likeness == 0
	outlived := !old.found() && now.likeness == 1
	apart := otherFunction && copied || (otherFunction || copied) && (lines >= nearLines || added) || copied && outlived
	w.reworked = w.reworked || apart
	w.strength.set(vetoOtherInstance, apart && (text.SameGist || copied && (added || !old.found())))
}

// sameFileName reports whether two subjects name one file. A model may write a path
// with a folder too many or too few, so where the two files are not both known to
// exist, one path need only end in the other.
func sameFileName(a, b *subject) bool {
	if a.path == b.path {
		return true
	}
	long, short := a.path, b.path
	if len(long) < len(short) {
		long, short = short, long
	}
	folder, ends := strings.CutSuffix(long, short)
	return ends && strings.HasSuffix(folder, "/") && (a.Code().Unread() || b.Code().Unread())
}

// placeTells reports whether the texts are so short, and the lines so near, that the pair is
// plausible whatever its words are.
func (w *modelWeighing) placeTells() bool {
	const least = 0.33
	return w.strength[terseAndNear] >= least
}

func (m *Model) weight(f Feature) float64 {
	if f < Fitted {
		return m.Weights[f]
	}
	return features[f].weight
}

// part returns what a feature adds to the log-odds.
func (m *Model) part(s *Strengths, f Feature) float64 {
	// The conversion stops a compiler from fusing this with a sum, which would round
	// differently from one processor to another.
	return float64(m.weight(f) * float64(s[f]))
}

func (m *Model) odds(s *Strengths) float64 { return s.capped(m.sum(s)) }

// sum returns the log-odds before any veto caps them.
func (m *Model) sum(s *Strengths) (sum float64) {
	for f, strength := range s {
		if strength != 0 {
			sum += m.part(s, Feature(f))
		}
	}
	return sum
}

func (s *Strengths) capped(odds float64) float64 {
	if s.Vetoed() {
		return min(odds, vetoedOdds)
	}
	return odds
}

// Vetoed reports whether a veto keeps the pair from being a match.
func (s *Strengths) Vetoed() bool {
	return slices.ContainsFunc(s[firstModelVeto:], func(strength float32) bool { return strength > 0 })
}

// parts returns what each feature adds to the log-odds, as a person is told of it: two
// lines are near or far, and not both.
func (m *Model) parts(s *Strengths) (parts [featureCount]float64) {
	for f := range featureCount {
		parts[f] = m.part(s, f)
	}
	lines := parts[terseAndNear] + parts[onFarLine]
	parts[terseAndNear], parts[onFarLine] = max(lines, 0), min(lines, 0)
	return parts
}

// clues returns the features that are worth giving as reasons.
func (m *Model) clues(s *Strengths) Clues {
	clues := ofModel
	for f, part := range m.parts(s) {
		if features[f].phrase != "" && math.Abs(part) >= worthSaying {
			clues |= 1 << f
		}
	}
	return clues
}

func clamp(share float64) float64 { return min(max(share, 0), 1) }

// logarithm is that of 1+x. It and probability are rounded, since their last digit
// differs between processors.
func logarithm(x float64) float32 { return float32(math.RoundToEven(256*math.Log(1+x)) / 256) }

// probability turns log-odds into a number from 0 to 1, rounded down to a hundredth.
func probability(odds float64) float64 { return math.Floor(100/(1+math.Exp(-odds))) / 100 }
