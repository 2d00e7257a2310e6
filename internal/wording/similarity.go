package wording

import (
	"math"
	"math/bits"
	"slices"
)

// Similarity says how alike two wordings are. Shares run from 0 to 1.
type Similarity struct {
	// Words, Opening and Labels are cosines: of all words, of those in the title or
	// first sentence, and of those in the rule labels.
	Words, Opening, Labels float64
	// OtherNames is the share of its identifiers that each has and the other lacks.
	OtherNames float64
	// Size is the number of words in the shorter text, and Shared the number in both.
	// A linter's text has none.
	Size, Shared int
	// Opposed is true if each advises what the other rejects, or they differ only in
	// a word and its opposite.
	Opposed bool
	// Swapped is true if they name different code in the same words.
	Swapped bool

	// SameText is true if the texts are equal, and SameGist if they are once
	// numbers and the name of the enclosing symbol are left out.
	SameText, SameGist bool
	// SameProducerID is true if the producer gave both one fingerprint.
	SameProducerID bool
	// SameClass and OtherClass compare their rules in the taxonomy. Both are false
	// if either has none in particular.
	SameClass, OtherClass bool
}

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
	t := newTally(a.passages, b.passages)
	var none term
	for x, y := a.terms, b.terms; len(x) > 0 || len(y) > 0; {
		switch {
		case len(y) == 0 || len(x) > 0 && x[0].hash() < y[0].hash():
			t.add(&x[0], &none)
			x = x[1:]
		case len(x) == 0 || y[0].hash() < x[0].hash():
			t.add(&none, &y[0])
			y = y[1:]
		default:
			t.add(&x[0], &y[0])
			x, y = x[1:], y[1:]
		}
	}
	if s.Labels = t.labels.value(); len(a.passages) == 0 || len(b.passages) == 0 {
		return s
	}
	s.Words, s.Opening = t.words.value(), t.opening.value()
	s.OtherNames = min(t.alone[0]/(t.names[0]+1), t.alone[1]/(t.names[1]+1))
	s.Size, s.Shared = int(min(t.plain.a, t.plain.b)), t.shared
	s.Opposed = t.advises[0] && t.advises[1] || t.turned && max(t.plain.a, t.plain.b)-t.plain.both <= 1
	// Where only one has more to its name, it spells out what the other shortens.
	s.Swapped = t.plain.both == max(t.plain.a, t.plain.b) && s.OtherNames > 0 && t.more[0] == t.more[1]
	return s
}

// ownPassages returns a bit for the labels, and for the number of each passage
// that the other wording lacks.
func ownPassages(passages, others []uint16) uint32 {
	own := uint32(1)
	for i, hash := range passages {
		if !slices.Contains(others, hash) {
			own |= 2 << i
		}
	}
	return own
}

// A tally sums what two wordings have, together and alone.
type tally struct {
	// For each side, sets of passages: those that the other side lacks, those whose
	// words may count, and those that open it.
	own, heard, first [2]uint32

	turned                        bool // they stand at opposite ends of an axis
	words, opening, labels, plain cosine
	names, alone                  [2]float64
	shared                        int
	more                          [2]bool // it has a word that the other lacks
	advises                       [2]bool
}

func newTally(a, b []uint16) tally {
	const all, labels, title = math.MaxUint32, 1, 2
	t := tally{own: [2]uint32{ownPassages(a, b), ownPassages(b, a)}, heard: [2]uint32{all, all}}
	if t.own[0] == labels || t.own[1] == labels {
		t.own = [2]uint32{all, all}
	}
	for side, own := range t.own {
		// A bot's header may come before the title.
		t.first[side] = 2<<bits.TrailingZeros32(own&^labels) - title
		// With a title and a body of its own, a finding owes nothing to a footer.
		if bits.OnesCount32(own&^labels) > 1 {
			t.heard[side] = own | title
		}
	}
	return t
}

// add takes in one word as each side has it. A side that lacks it gives the zero term.
func (t *tally) add(a, b *term) {
	if a.passages&t.own[0] == 0 && b.passages&t.own[1] == 0 {
		return
	}
	if a.passages&t.heard[0] == 0 {
		a = &term{}
	}
	if b.passages&t.heard[1] == 0 {
		b = &term{}
	}
	if a.isDirection() || b.isDirection() {
		const ends = isAdvised | isRejected
		t.turned = t.turned || (a.word^b.word)&ends == ends && a.word&ends != 0 && b.word&ends != 0
		return
	}
	rarity := max(a.rarity, b.rarity)
	t.words.add(a.emphasis, b.emphasis, rarity)
	t.opening.add(a.in(t.first[0]), b.in(t.first[1]), rarity)
	t.labels.add(a.in(1), b.in(1), rarity)
	if a.passages > 1 && b.passages > 1 {
		t.shared++
	}
	t.plain.add(a.has(isPlain), b.has(isPlain), 1)
	if (a.word|b.word)&isName == 0 {
		t.more[0], t.more[1] = t.more[0] || b.passages == 0, t.more[1] || a.passages == 0
		return
	}
	for side, pair := range [2][2]*term{{a, b}, {b, a}} {
		this, other := pair[0], pair[1]
		if t.names[side] += float64(rarity * this.has(isName)); other.passages == 0 {
			t.alone[side] += float64(rarity)
		}
		if this.word&isAdvised != 0 && other.word&(isAdvised|isRejected) == isRejected {
			t.advises[side] = true
		}
	}
}

func (t *term) isDirection() bool { return t.word&isDirection == isDirection }

func (t *term) in(passages uint32) float32 { return float32(min(t.passages&passages, 1)) }

func (t *term) has(role word) float32 {
	if t.word&role != 0 {
		return 1
	}
	return 0
}

type cosine struct{ a, b, both float32 }

// The conversions stop a compiler from fusing a product with its sum, which would
// round differently from one processor to another.
func (c *cosine) add(a, b, weight float32) {
	c.a += float32(a * a * weight)
	c.b += float32(b * b * weight)
	c.both += float32(a * b * weight)
}

func (c *cosine) value() float64 {
	if c.both == 0 {
		return 0
	}
	return float64(c.both) / math.Sqrt(float64(c.a)*float64(c.b))
}
