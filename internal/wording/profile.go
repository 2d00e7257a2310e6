package wording

import (
	"math"
	"math/bits"
	"path"
)

// A Profile is a wording whose words have been weighed, ready to be compared.
type Profile struct {
	*Wording
	// Neighbours counts the findings at hand in its file, itself among them.
	Neighbours int

	terms []term // sorted by hash
	// earliness says, by passage, how near it is to the start: from 1 down towards 0.
	earliness []float32
}

// A term sums up the occurrences of one word.
type term struct {
	word            // its hash, and all the roles that it has
	passages uint32 // a bit for each that it is in; bit 0 is for the labels
	rarity   float32
	emphasis float32 // how much it stands out in the text
}

// How much a word stands out, beside 1 for a plain word that occurs once, late in a text.
// Identifiers count for less, since two problems in one function share them.
const (
	codeEmphasis  = 0.4
	labelEmphasis = 1.3
	// openingWords is how many words into a text its opening has lost half its weight.
	openingWords = 8
)

// Profile weighs the words of a finding in the given file.
func (x *Lexicon) Profile(file string, w *Wording) *Profile {
	p := &Profile{Wording: w}
	if len(w.words) == 0 {
		return p
	}
	var inFile census
	if c := x.files[path.Base(file)]; c != nil {
		inFile = *c
	}
	p.Neighbours, p.earliness, p.terms = int(inFile.findings), earliness(w), make([]term, 0, len(w.words))
	for rest := w.words; len(rest) > 0; {
		n := 1
		for n < len(rest) && rest[n].hash() == rest[0].hash() {
			n++
		}
		t := p.newTerm(rest[:n])
		// A true pair has its words twice. Each further finding that has one makes it say less.
		t.rarity = float32(math.Sqrt(x.Rarity.of(t.hash()) / math.Sqrt(float64(max(1, inFile.words[t.hash()]-1)))))
		p.terms, rest = append(p.terms, t), rest[n:]
	}
	return p
}

func earliness(w *Wording) []float32 {
	var sizes [maxPassages + 1]float32
	last := word(0)
	for _, x := range w.words {
		sizes[x&passageBits]++
		last = max(last, x&passageBits)
	}
	early, before := make([]float32, last+1), float32(0)
	for passage := 1; passage < len(early); passage++ {
		distance := (before + sizes[passage]/2) / openingWords
		early[passage], before = 1/(1+float32(distance*distance)), before+sizes[passage]
	}
	return early
}

// newTerm sums up the occurrences of one word.
func (p *Profile) newTerm(occurrences []word) term {
	t, count := term{word: word(occurrences[0].hash()) << hashShift}, 0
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
	repetition := [...]float32{0, 1, 2, 2.6, 3}
	t.emphasis = repetition[min(count, len(repetition)-1)] * (1 + p.earlinessOf(t.passages))
	if t.word&isPlain == 0 {
		t.emphasis *= codeEmphasis
	}
	if t.passages&labels != 0 {
		t.emphasis = float32(t.emphasis) + labelEmphasis
	}
	return t
}

// earlinessOf returns that of the first of some passages, or 0 if there are none.
func (p *Profile) earlinessOf(passages uint32) float32 {
	if passages &^= labels; passages == 0 {
		return 0
	}
	return p.earliness[bits.TrailingZeros32(passages)]
}
