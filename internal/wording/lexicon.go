package wording

import (
	"math"
	"slices"
)

// A Lexicon knows how rare each word is among the findings at hand, and among
// those of each file. The zero value takes all words as equally rare.
type Lexicon struct {
	all   census
	files map[string]*census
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
	for i, word := range w.words {
		if i == 0 || word.hash() != w.words[i-1].hash() {
			c.words[word.hash()]++
		}
	}
}

// rarity is an inverse document frequency. It is rounded, since a logarithm's last
// digit differs between processors.
func (c *census) rarity(hash uint32) float32 {
	return float32(math.Round(256*math.Log1p(float64(max(c.findings, 1))/float64(max(c.words[hash], 1)))) / 256)
}

// Add counts the words of a finding in the given file.
func (x *Lexicon) Add(path string, w Wording) {
	if len(w.words) == 0 {
		return
	}
	if x.files == nil {
		x.files = map[string]*census{}
	}
	if x.files[path] == nil {
		x.files[path] = new(census)
	}
	x.all.add(w)
	x.files[path].add(w)
}

// A Profile is a wording whose words have been weighed, ready to be compared.
type Profile struct {
	*Wording
	terms []term // sorted by hash
}

// A term sums up the occurrences of one word.
type term struct {
	word            // its hash, and all the roles that it has
	passages uint32 // a bit for each that it is in; bit 0 is for the labels
	rarity   float32
	emphasis float32
}

// How much a word stands out, beside 1 for a plain word that occurs once.
const (
	partEmphasis    = 0.7
	labelEmphasis   = 0.7
	leadingEmphasis = 1.2
)

// Profile weighs the words of a finding in the given file.
func (x *Lexicon) Profile(path string, w *Wording) *Profile {
	if len(w.words) == 0 {
		return &Profile{Wording: w}
	}
	repetition := [...]float32{0, 1, 1.6, 2, 2.4}
	inFile := x.files[path]
	terms := make([]term, 0, len(w.words))
	for rest := w.words; len(rest) > 0; {
		hash, count := rest[0].hash(), 0
		t := term{word: word(hash) << hashShift, rarity: 1}
		for ; len(rest) > 0 && rest[0].hash() == hash; rest = rest[1:] {
			t.passages |= 1 << (rest[0] & passageBits)
			if rest[0]&passageBits == 0 {
				continue
			}
			if t.word |= rest[0] &^ passageBits; rest[0]&(isName|isPart) == 0 {
				t.word |= isPlain
			}
			if count++; rest[0]&isRepeated != 0 {
				count++
			}
		}
		t.emphasis = repetition[min(count, len(repetition)-1)]
		if t.word&isLeading != 0 {
			t.emphasis *= leadingEmphasis
		}
		if t.word&(isName|isPlain) == 0 {
			t.emphasis *= partEmphasis
		}
		if t.passages&1 != 0 {
			t.emphasis = float32(t.emphasis) + labelEmphasis
		}
		if inFile != nil {
			t.rarity = x.all.rarity(hash) * inFile.rarity(hash)
		}
		terms = append(terms, t)
	}
	return &Profile{w, terms}
}

// Rarest returns the hashes of up to n words of w that some other finding has
// too, the rarest first.
func (x *Lexicon) Rarest(w Wording, n int) []uint32 {
	ranked := make([]uint64, 0, maxWords)
	for _, word := range w.words {
		if count := x.all.words[word.hash()]; count > 1 {
			ranked = append(ranked, uint64(count)<<32|uint64(word.hash()))
		}
	}
	slices.Sort(ranked)
	ranked = slices.Compact(ranked)
	rarest := make([]uint32, min(n, len(ranked)))
	for i := range rarest {
		rarest[i] = uint32(ranked[i])
	}
	return rarest
}
