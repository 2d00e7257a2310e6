package wording

import "math"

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

// Compare says how alike two wordings are.
func (a *Profile) Compare(b *Profile) (s Similarity) {
	s.SameText, s.SameGist = a.Text == b.Text, a.Gist == b.Gist
	s.SameProducerID = a.ProducerID != 0 && a.ProducerID == b.ProducerID
	s.SameClass, s.OtherClass = a.Class != 0 && a.Class == b.Class, a.Class != b.Class && a.Class != 0 && b.Class != 0
	if len(a.terms) == 0 || len(b.terms) == 0 {
		return s
	}
	if ownA, ownB := a.ownPassages(b), b.ownPassages(a); ownA != everyPassage && ownA != labels && ownB != labels {
		var bufferA, bufferB [maxWords]term
		bareA, bareB := a.withoutBoilerplate(b, ownA, ownB, bufferA[:0]), b.withoutBoilerplate(a, ownB, ownA, bufferB[:0])
		s.compareWords(&bareA, &bareB)
	} else {
		s.compareWords(a, b)
	}
	return s
}

func (s *Similarity) compareWords(a, b *Profile) {
	var both overlap
	for i, j := 0, 0; i < len(a.terms) && j < len(b.terms); {
		switch x, y := &a.terms[i], &b.terms[j]; {
		case x.hash() < y.hash():
			i++
		case y.hash() < x.hash():
			j++
		default:
			both.add(x, y)
			i, j = i+1, j+1
		}
	}
	if both.product > 0 {
		s.Words = float64(both.product) / math.Sqrt(float64(a.all.square)*float64(b.all.square))
	}
	s.Opening = float64(min(share(both.a.opening, a.all.opening), share(both.b.opening, b.all.opening)))
	s.OtherNames = float64(min(share(a.all.names-both.a.names, a.all.names), share(b.all.names-both.b.names, b.all.names)))
	s.Shared, s.Size = float64(both.shared), int(min(a.all.size, b.all.size))
	plainApart := max(a.all.plain, b.all.plain) - both.plain
	s.Opposed = both.a.advises && both.b.advises || both.turned && plainApart <= 1
	// Where only one has more to its name, it spells out what the other shortens.
	s.Swapped = plainApart == 0 && s.OtherNames > 0 && (both.a.unnamed < a.all.unnamed) == (both.b.unnamed < b.all.unnamed)
}

func share(part, whole float32) float32 {
	if part == 0 {
		return 0
	}
	return part / whole
}

// An overlap sums the words that two profiles have in common.
type overlap struct {
	a, b            side
	product, shared float32
	plain           int32 // words that both have outside code
	turned          bool  // one has a word, and the other its opposite
}

// A side is one profile's part in an overlap. Its totals are those of [sums].
type side struct {
	opening, names float32
	unnamed        int32
	advises        bool // it advises a name that the other rejects
}

// add takes in one word as each side has it.
func (o *overlap) add(a, b *term) {
	if a.isDirection() || b.isDirection() {
		const ends = isAdvised | isRejected
		o.turned = o.turned || (a.word^b.word)&ends == ends && a.word&ends != 0 && b.word&ends != 0
		return
	}
	o.a.add(a, b)
	o.b.add(b, a)
	both := a.rarity * b.rarity
	o.product += float32(both * a.emphasis * b.emphasis)
	if a.word&b.word&isPlain == 0 {
		both *= codeEmphasis
	}
	o.shared += float32(both)
	o.plain += int32(a.word & b.word & isPlain)
}

func (s *side) add(this, other *term) {
	if s.opening += this.opening; this.word&isName == 0 {
		s.unnamed++
		return
	}
	s.names += float32(this.rarity * this.rarity)
	s.advises = s.advises || this.word&isAdvised != 0 && other.word&(isAdvised|isRejected) == isRejected
}
