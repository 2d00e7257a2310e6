package locate

import (
	"math/bits"
	"slices"
)

// share returns the weight of the longest common subsequence of a and b, as a share of
// their mean weight. b has at most maxLineTokens.
//
// A token counts as that many letters as it weighs, so b fits in one word of 64 bits. This is
// the bit-vector algorithm of Crochemore, Iliopoulos, Pinzon and Reid (2001).
func share(a, b []token) float64 {
	if slices.Equal(a, b) {
		return 1
	}
	var places tokenPlaces
	total := 0
	for _, t := range b {
		places.add(t, (1<<t.weight()-1)<<total)
		total += t.weight()
	}
	unmatched := ^uint64(0) // each 0 is a letter of the subsequence
	for _, t := range a {
		at := places.bits[places.slotOf(t)]
		for range t.weight() {
			unmatched = (unmatched + unmatched&at) | unmatched&^at
		}
		total += t.weight()
	}
	return 2 * float64(bits.OnesCount64(^unmatched)) / float64(total)
}

// tokenPlaces is a hash table that holds, for each token of a line, a bit for each place
// where it stands. A slot with no bits is empty.
type tokenPlaces struct {
	tokens [2 * maxLineTokens]token
	bits   [2 * maxLineTokens]uint64
}

func (p *tokenPlaces) slotOf(t token) int {
	at := int(t) % len(p.tokens)
	for p.tokens[at] != t && p.bits[at] != 0 {
		at = (at + 1) % len(p.tokens)
	}
	return at
}

func (p *tokenPlaces) add(t token, places uint64) {
	at := p.slotOf(t)
	p.tokens[at] = t
	p.bits[at] |= places
}
