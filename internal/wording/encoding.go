package wording

import (
	"slices"

	"github.com/samefind/samefind/internal/wire"
)

// AppendWords appends the sentences and words as a stored record holds them, leaving
// out the last sentences if they would take more than size bytes.
func (w Wording) AppendWords(out wire.Writer, size int) wire.Writer {
	return w.said().append(out, size)
}

func (p phrasing) append(out wire.Writer, size int) wire.Writer {
	const countBytes = 2
	p = p.shortened(size - countBytes)
	out = out.Number(len(p.passages))
	for _, hash := range p.passages {
		out = out.Fixed(2, uint32(hash))
	}
	out = out.Number(len(p.words))
	for _, word := range p.words {
		out = out.Fixed(4, uint32(word))
	}
	return out
}

// ReadWords reads what [Wording.AppendWords] wrote, and reports whether it is in order.
func (w *Wording) ReadWords(in *wire.Reader) bool {
	var p phrasing
	for range min(in.Number(), maxPassages) {
		p.passages = append(p.passages, uint16(in.Fixed(2)))
	}
	for range min(in.Number(), maxWords) {
		p.words = append(p.words, word(in.Fixed(4)))
	}
	w.say(p)
	return slices.IsSorted(p.words)
}

// shortened drops passages from the end until the rest fits in size bytes.
func (p phrasing) shortened(size int) phrasing {
	for 2*len(p.passages)+4*len(p.words) > max(size, 0) {
		last := word(len(p.passages))
		if last <= 1 {
			p.words = p.words[:max(0, size-2)/4]
			p.passages = p.passages[:min(len(p.passages), len(p.words))]
			break
		}
		p.words = slices.DeleteFunc(slices.Clone(p.words), func(x word) bool { return x&passageBits == last })
		p.passages = p.passages[:last-1]
	}
	return p
}
