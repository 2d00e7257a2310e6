package locate

import "slices"

// Keys are hashes of which a sketch of similar code is likely to share one. A
// missing one is 0.
type Keys struct {
	Line        uint32 // the first flagged line
	Left, Right uint32 // the tokens on either side of the column
	Name, Body  uint32 // the symbol's own name, and its code
}

// Keys returns the sketch's keys.
func (s Sketch) Keys() Keys {
	const reach = 6
	hash := func(tokens []token) uint32 {
		if len(tokens) == 0 {
			return 0
		}
		return hashTokens(tokens)
	}
	anchor := int(s.anchor)
	return Keys{
		Line: hash(s.flagged()),
		Left: hash(s.window[max(0, anchor-reach):anchor]), Right: hash(s.window[anchor:min(len(s.window), anchor+reach)]),
		Name: uint32(s.leaf), Body: s.body,
	}
}

// Words returns the hashes of the names and literals on the flagged line.
func (s Sketch) Words() []uint32 {
	var words []uint32
	for _, t := range s.flagged() {
		if t.kind() != syntax && !slices.Contains(words, uint32(t)) {
			words = append(words, uint32(t))
		}
	}
	return words
}
