package wording

import (
	"slices"

	"github.com/samefind/samefind/internal/wire"
)

// AppendWords appends the sentences and words as a stored record holds them, leaving
// out the last sentences if they would take more than size bytes.
func (w Wording) AppendWords(out wire.Writer, size int) wire.Writer {
	const countBytes = 2
	w = w.shortened(size - countBytes)
	out = out.Number(len(w.passages))
	for _, hash := range w.passages {
		out = out.Fixed(2, uint32(hash))
	}
	out = out.Number(len(w.words))
	for _, word := range w.words {
		out = out.Fixed(4, uint32(word))
	}
	return out
}

// ReadWords reads what [Wording.AppendWords] wrote, and reports whether it is in order.
func (w *Wording) ReadWords(in *wire.Reader) bool {
	for range min(in.Number(), maxPassages) {
		w.passages = append(w.passages, uint16(in.Fixed(2)))
	}
	for range min(in.Number(), maxWords) {
		w.words = append(w.words, word(in.Fixed(4)))
	}
	return slices.IsSorted(w.words)
}

// shortened drops passages from the end until the rest fits in size bytes.
func (w Wording) shortened(size int) Wording {
	for 2*len(w.passages)+4*len(w.words) > max(size, 0) {
		last := word(len(w.passages))
		if last <= 1 {
			w.words = w.words[:max(0, size-2)/4]
			w.passages = w.passages[:min(len(w.passages), len(w.words))]
			break
		}
		w.words = slices.DeleteFunc(slices.Clone(w.words), func(x word) bool { return x&passageBits == last })
		w.passages = w.passages[:last-1]
	}
	return w
}
