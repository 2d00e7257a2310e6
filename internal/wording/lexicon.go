package wording

import (
	"path"
	"slices"
)

// A Lexicon knows how rare each word is in reviews at large, and how often the
// findings at hand repeat it. The zero value takes all words as equally rare.
type Lexicon struct {
	Rarity Rarity

	all   census
	files map[string]*census // by the file's name alone, since a model may misplace its folder
}

// A census counts findings, and those that have each word.
type census struct {
	findings int32
	words    map[uint32]int32
}

func (c *census) add(w Wording) {
	if c.findings++; c.words == nil {
		c.words = make(map[uint32]int32, len(w.words))
	}
	for hash := range w.Words() {
		c.words[hash]++
	}
}

// Add counts the words of a finding in the given file.
func (x *Lexicon) Add(file string, w Wording) {
	if len(w.words) == 0 {
		return
	}
	if x.files == nil {
		x.files = map[string]*census{}
	}
	name := path.Base(file)
	if x.files[name] == nil {
		x.files[name] = new(census)
	}
	x.all.add(w)
	x.files[name].add(w)
}

// Rarest returns the hashes of up to n words of w that some other finding has
// too, the rarest first.
func (x *Lexicon) Rarest(w Wording, n int) []uint32 {
	ranked := make([]uint64, 0, maxWords)
	for hash := range w.Words() {
		if count := x.all.words[hash]; count > 1 {
			ranked = append(ranked, uint64(count)<<32|uint64(hash))
		}
	}
	slices.Sort(ranked)
	rarest := make([]uint32, min(n, len(ranked)))
	for i := range rarest {
		rarest[i] = uint32(ranked[i])
	}
	return rarest
}
