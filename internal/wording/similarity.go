package wording

import (
	"math"
	"math/bits"
	"slices"
)

// Similarity says how alike two wordings are. Shares run from 0 to 1.
type Similarity struct {
	// Words is the cosine of their words, weighed by rarity and emphasis.
	Words float64
	// Opening is how much of each one's opening words the other has anywhere: the
	// lesser of the two shares.
	Opening float64
	// Shared is the number of words in both, each counted by its rarity.
	Shared float64
	// OtherNames is the share of its identifiers that each has and the other lacks.
	OtherNames float64
	// Size is the number of words in the shorter text. A linter's has none.
	Size int
	// Opposed is true if each advises what the other rejects, or they differ only in
	// a word and its opposite.
	Opposed bool
	// Swapped is true if they name different code in the same words.
	Swapped bool

	// SameText is true if the texts are equal, and SameGist if they are once
	// numbers and the name of the enclosing symbol are left out.
	SameText, SameGist bool
	// SameProducerID is true if the producer gave both one ID.
	SameProducerID bool
	// SameClass and OtherClass compare their rules in the taxonomy. Both are false
	// if either has none in particular.
	SameClass, OtherClass bool
}

// Bits in a set of passages.
const (
	labels uint32 = 1 << iota
	title
)

// Compare says how alike two wordings are.
//
// A sentence that stands in both may be a bot's boilerplate. So, unless it is all
// that one of them says, its words count only if they also occur elsewhere.
func (a *Profile) Compare(b *Profile) Similarity {
	s := Similarity{
		SameText: a.Text == b.Text, SameGist: a.Gist == b.Gist,
		SameProducerID: a.ProducerID != 0 && a.ProducerID == b.ProducerID,
		SameClass:      a.Class != 0 && a.Class == b.Class, OtherClass: a.Class != b.Class && a.Class != 0 && b.Class != 0,
	}
	if len(a.terms) == 0 || len(b.terms) == 0 {
		return s
	}
	t := newTally(a, b)
	for x, y := a.terms, b.terms; len(x) > 0 || len(y) > 0; {
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].hash() < y[0].hash():
			t.add(x[0], term{})
			x = x[1:]
		case len(x) == 0 || y[0].hash() < x[0].hash():
			t.add(term{}, y[0])
			y = y[1:]
		default:
			t.add(x[0], y[0])
			x, y = x[1:], y[1:]
		}
	}
	if t.product > 0 {
		s.Words = float64(t.product) / math.Sqrt(float64(t.a.square)*float64(t.b.square))
	}
	s.Opening, s.Shared, s.Size = min(t.a.opening.share(), t.b.opening.share()), float64(t.shared), min(t.a.size, t.b.size)
	s.OtherNames = min(t.a.ownNames.share(), t.b.ownNames.share())
	plainApart := max(t.a.plain, t.b.plain) - t.plain
	s.Opposed = t.a.advises && t.b.advises || t.turned && plainApart <= 1
	// Where only one has more to its name, it spells out what the other shortens.
	s.Swapped = plainApart == 0 && s.OtherNames > 0 && t.a.more == t.b.more
	return s
}

// A tally sums what two wordings have, together and alone. Its conversions to float32
// stop a compiler from fusing a product with a sum, which would round differently
// from one processor to another.
type tally struct {
	a, b            side
	product, shared float32
	plain           int  // words that both have outside code
	turned          bool // one has a word, and the other its opposite
}

type side struct {
	*Profile
	// Sets of its passages: those that the other lacks, and those whose words may count.
	own, counted uint32

	square            float32
	opening, ownNames fraction
	size, plain       int
	more              bool // it has a word that the other lacks
	advises           bool // it advises a name that the other rejects
}

type fraction struct{ part, whole float32 }

func (f *fraction) add(weight float32, inPart bool) {
	if f.whole += weight; inPart {
		f.part += weight
	}
}

func (f fraction) share() float64 {
	if f.part == 0 {
		return 0
	}
	return float64(f.part / f.whole)
}

func newTally(a, b *Profile) tally {
	const all = math.MaxUint32
	t := tally{a: side{Profile: a, own: a.ownPassages(b), counted: all}, b: side{Profile: b, own: b.ownPassages(a), counted: all}}
	if t.a.own == labels || t.b.own == labels {
		t.a.own, t.b.own = all, all
	}
	for _, s := range [...]*side{&t.a, &t.b} {
		// With a title and a body of its own, a finding owes nothing to a footer.
		if bits.OnesCount32(s.own&^labels) > 1 {
			s.counted = s.own | title
		}
	}
	return t
}

// ownPassages returns the labels, and each passage that the other wording lacks.
func (a *Profile) ownPassages(other *Profile) uint32 {
	own := labels
	for i, hash := range a.passages {
		if !slices.Contains(other.passages, hash) {
			own |= title << i
		}
	}
	return own
}

// add takes in one word as each side has it. A side that lacks it gives the zero term.
func (t *tally) add(a, b term) {
	if a.passages&t.a.own == 0 && b.passages&t.b.own == 0 {
		return
	}
	if a.passages&t.a.counted == 0 {
		a = term{}
	}
	if b.passages&t.b.counted == 0 {
		b = term{}
	}
	if a.word&isDirection == isDirection || b.word&isDirection == isDirection {
		const ends = isAdvised | isRejected
		t.turned = t.turned || (a.word^b.word)&ends == ends && a.word&ends != 0 && b.word&ends != 0
		return
	}
	t.a.add(&a, &b)
	t.b.add(&b, &a)
	both := a.rarity * b.rarity
	t.product += float32(both * a.emphasis * b.emphasis)
	if a.word&b.word&isPlain == 0 {
		both *= codeEmphasis
	}
	t.shared += float32(both)
	t.plain += int(a.word & b.word & isPlain)
}

func (s *side) add(this, other *term) {
	if this.passages == 0 {
		return
	}
	weight, shared := float32(this.rarity*this.rarity), other.passages != 0
	s.square += float32(weight * this.emphasis * this.emphasis)
	if this.passages != labels {
		early := s.earlinessOf(this.passages)
		s.opening.add(float32(weight*early*early), shared)
		s.size++
	}
	s.plain += int(this.word & isPlain)
	if this.word&isName == 0 {
		s.more = s.more || !shared
		return
	}
	s.ownNames.add(weight, !shared)
	s.advises = s.advises || this.word&isAdvised != 0 && other.word&(isAdvised|isRejected) == isRejected
}
