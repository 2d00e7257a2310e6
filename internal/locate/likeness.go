package locate

import "slices"

// Likeness says how alike two sketches are. Shares run from 0 to 1.
type Likeness struct {
	// Known is false if either sketch shows no code. The rest is then zero, but
	// for SameBody.
	Known bool
	// SameLine is true if the first flagged lines have the same tokens.
	SameLine bool
	// Line is the share of their tokens that the first flagged lines have in
	// common. Above and Below are the same for the code around them.
	Line, Above, Below float64
	// Words is the share of the earlier line's names and literals that the later has.
	Words float64
	// Size is the number of tokens in the shorter line.
	Size int
	// Left and Right count the tokens that agree on each side of the two columns.
	// Reformatting leaves them as they were.
	Left, Right int
	// LostLiteral is true if a string or number on the earlier line is nowhere near
	// the later one, and LostWord if that or a name is.
	LostLiteral, LostWord bool

	// SameSymbol is true if the qualified names agree, or neither has one.
	// SameName is true if their last parts do, and SameBody if the symbols'
	// code does, or that of the files where the findings have no line.
	SameSymbol, SameName, SameBody bool
	// Drift is by how many lines the distance from the symbol's start changed. It
	// is -1 if they are not known to be in one symbol.
	Drift int
}

// Compare says how alike s and a later sketch are.
func (s Sketch) Compare(later Sketch) Likeness {
	a, b := &s, &later
	l := Likeness{SameBody: a.body != 0 && a.body == b.body, Drift: -1}
	if len(a.window) == 0 || len(b.window) == 0 {
		return l
	}
	// A symbol's own name is no part of what is compared.
	if a.leaf != b.leaf && a.leaf != 0 && b.leaf != 0 && slices.Contains(b.window, b.leaf) && !slices.Contains(b.window, a.leaf) {
		var renamed [maxLineTokens + 2*maxContextTokens]token
		a.window = renamed[:copy(renamed[:], a.window)]
		for i, t := range a.window {
			if t == a.leaf {
				a.window[i] = b.leaf
			}
		}
	}
	l.Known, l.Size = true, min(len(a.flagged()), len(b.flagged()))
	l.SameLine = slices.Equal(a.flagged(), b.flagged())
	l.Line = share(a.flagged(), b.flagged())
	l.Above, l.Below = share(a.window[:a.from], b.window[:b.from]), share(a.window[a.to:], b.window[b.to:])
	l.Left = commonRun(a.window, int(a.anchor)-1, b.window, int(b.anchor)-1, -1)
	l.Right = commonRun(a.window, int(a.anchor), b.window, int(b.anchor), 1)
	if a.to-a.anchor != b.to-b.anchor || a.anchor-a.from != b.anchor-b.from {
		l.allowForWrapping(a, b)
	}
	l.Words = wordShare(a, b)
	for _, t := range a.flagged() {
		if t.kind() != syntax && !slices.Contains(b.window, t) {
			l.LostWord, l.LostLiteral = true, l.LostLiteral || t.kind() == literal
		}
	}

	l.SameSymbol, l.SameName = a.symbol == b.symbol, a.symbol != 0 && a.leaf == b.leaf
	if l.SameName || l.SameBody {
		l.Drift = int(max(a.offset, b.offset) - min(a.offset, b.offset))
	}
	return l
}

// allowForWrapping compares lines that break in other places, by laying one
// sketch on the other at their columns.
func (l *Likeness) allowForWrapping(a, b *Sketch) {
	if len(a.flagged()) > len(b.flagged()) {
		a, b = b, a
	}
	const most = 0.8
	shift := int(b.anchor) - int(a.anchor)
	overlap := min(len(a.window), len(b.window)-shift) - max(0, -shift)
	if all := float64(agreeing(a.window, b.window, shift)) / float64(max(overlap, 1)); all >= most && len(a.flagged()) > 0 {
		l.Line = max(l.Line, float64(agreeing(a.flagged(), b.window, shift+int(a.from)))/float64(len(a.flagged())))
		l.Above, l.Below = max(l.Above, all), max(l.Below, all)
	}
}

func wordShare(a, b *Sketch) float64 {
	kept, words := 0, 0
	for _, t := range a.flagged() {
		if t.kind() != syntax {
			if words++; slices.Contains(b.flagged(), t) {
				kept++
			}
		}
	}
	if words == 0 {
		return 1
	}
	return float64(kept) / float64(words)
}
