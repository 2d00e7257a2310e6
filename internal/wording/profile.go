package wording

import (
	"math"
	"math/bits"
)

// A Profile is a wording whose words have been weighed, ready to be compared.
type Profile struct {
	Hashes
	// Neighbours counts the findings at hand in its file, itself among them.
	Neighbours int

	terms    []term // sorted by hash
	passages []uint16
	all      sums // of the terms
}

// A term sums up the occurrences of one word.
type term struct {
	word            // its hash, and all the roles that it has
	passages uint32 // a bit for each that it is in; bit 0 is for the labels
	rarity   float32
	emphasis float32 // how much it stands out in the text
	opening  float32 // its part in the text's opening
}

// Bits in a set of passages.
const (
	labels uint32 = 1 << iota
	title
)

// sums are totals over some terms. Here and in [Profile.Compare], conversions to float32
// stop a compiler from fusing a product with a sum, which would round differently
// from one processor to another.
type sums struct {
	square  float32 // of their length, as a vector
	opening float32
	names   float32 // the weight of the identifiers
	// Counts of those outside the labels, those that occur outside code, and those that are no names.
	size, plain, unnamed int32
}

func sumOf(terms []term) (s sums) {
	for i := range terms {
		t := &terms[i]
		if t.isDirection() {
			continue
		}
		weight := float32(t.rarity * t.rarity)
		s.square += float32(weight * t.emphasis * t.emphasis)
		s.opening += t.opening
		if t.passages != labels {
			s.size++
		}
		if s.plain += int32(t.word & isPlain); t.word&isName == 0 {
			s.unnamed++
		} else {
			s.names += weight
		}
	}
	return s
}

func (t *term) isDirection() bool { return t.word&isDirection == isDirection }

// How much a word stands out, beside 1 for a plain word that occurs once, late in a text.
// Identifiers count for less, since two problems in one function share them.
const (
	codeEmphasis  = 0.4
	labelEmphasis = 1.3
	// openingWords is how many words into a text its opening has lost half its weight.
	openingWords = 8
)

// Profile weighs the words of a finding, given a census of those in its file.
func (x *Lexicon) Profile(w *Wording, inFile *Census) Profile {
	p, said := Profile{Hashes: w.Hashes}, w.said()
	if len(said.words) == 0 {
		return p
	}
	p.Neighbours, p.passages, p.terms = inFile.findings, said.passages, make([]term, 0, len(said.words))
	early := earlinessOf(said.words)
	for rest := said.words; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].hash() == rest[0].hash() {
			n++
		}
		rarity := x.rarityOf(rest[0])
		// A true pair has its words twice. Each further finding that has one makes it say less.
		if others := inFile.count(rest[0].hash()) - 1; others > 1 {
			rarity /= math.Sqrt(float64(others))
		}
		p.terms, rest = append(p.terms, newTerm(rest[:n], float32(math.Sqrt(rarity)), &early)), rest[n:]
	}
	p.all = sumOf(p.terms)
	return p
}

// earliness says, by passage, how near it is to the start: from 1 down towards 0.
type earliness [maxPassages + 1]float32

func earlinessOf(words []word) (early earliness) {
	var sizes [maxPassages + 1]uint8
	last := word(0)
	for _, x := range words {
		sizes[x&passageBits]++
		last = max(last, x&passageBits)
	}
	before := float32(0)
	for passage := word(1); passage <= last; passage++ {
		size := float32(sizes[passage])
		distance := (before + size/2) / openingWords
		early[passage], before = 1/(1+float32(distance*distance)), before+size
	}
	return early
}

// newTerm sums up the occurrences of one word.
func newTerm(occurrences []word, rarity float32, byPassage *earliness) term {
	t, count := term{word: word(occurrences[0].hash()) << hashShift, rarity: rarity}, 0
	for _, w := range occurrences {
		if t.passages |= 1 << (w & passageBits); w&passageBits == 0 {
			continue
		}
		if t.word |= w &^ passageBits; w&(isName|isPart) == 0 {
			t.word |= isPlain
		}
		if count++; w&isRepeated != 0 {
			count++
		}
	}
	var early float32
	if t.passages != labels {
		early = byPassage[bits.TrailingZeros32(t.passages&^labels)]
	}
	repetition := [...]float32{0, 1, 2, 2.6, 3}
	t.emphasis, t.opening = repetition[min(count, len(repetition)-1)]*(1+early), float32(rarity*rarity)*early*early
	if t.word&isPlain == 0 {
		t.emphasis *= codeEmphasis
	}
	if t.passages&labels != 0 {
		t.emphasis = float32(t.emphasis) + labelEmphasis
	}
	return t
}
