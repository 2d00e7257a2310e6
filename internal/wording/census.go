package wording

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// A Census counts some findings, and those among them that have each word. The zero
// value has counted none.
type Census struct {
	findings int
	// slots is a hash table, at most half full. Words are hashes already, so it is
	// several times as fast as a map.
	slots []slot
	used  int
	// scatter is random, so that no text can be written to crowd the table. No count depends on it.
	scatter uint64
}

// A slot is empty if its count is 0.
type slot struct {
	hash  uint32
	count int32
}

// Add counts a finding, unless it has no words.
func (c *Census) Add(w *Wording) {
	words := len(w.said().words)
	if words == 0 {
		return
	}
	c.findings++
	c.makeRoom(words)
	for hash := range w.Words() {
		s := c.slotOf(hash)
		if s.count == 0 {
			c.used++
		}
		*s = slot{hash, s.count + 1}
	}
}

func (c *Census) makeRoom(words int) {
	needed, old := 2*(c.used+words), c.slots
	if needed <= len(old) {
		return
	}
	c.slots, c.scatter = make([]slot, 2<<bits.Len(uint(needed))), maphash.String(maphash.MakeSeed(), "census")|1
	for _, s := range old {
		if s.count > 0 {
			*c.slotOf(s.hash) = s
		}
	}
}

// slotOf returns the slot that has a word, or would.
func (c *Census) slotOf(hash uint32) *slot {
	for at := uint64(hash) * c.scatter >> 32; ; at++ {
		if s := &c.slots[int(at)&(len(c.slots)-1)]; s.hash == hash || s.count == 0 {
			return s
		}
	}
}

// count returns the number of findings that have a word.
func (c *Census) count(hash uint32) int {
	if c.slots == nil {
		return 0
	}
	return int(c.slotOf(hash).count)
}

// Saturated reports whether there are so many words that one in 32 shares its hash by chance.
func (c *Census) Saturated() bool { return c.used > 1<<(32-hashShift)/32 }

// AppendRarest appends the hashes of up to n words of w that some other finding has too,
// the rarest first. It leaves out those that more than most findings have.
func (c *Census) AppendRarest(hashes []uint32, w *Wording, n, most int) []uint32 {
	var buffer [maxWords]uint64
	ranked := buffer[:0]
	for hash := range w.Words() {
		if count := c.count(hash); count > 1 && count <= most {
			ranked = append(ranked, uint64(count)<<32|uint64(hash))
		}
	}
	slices.Sort(ranked)
	for _, rank := range ranked[:min(n, len(ranked))] {
		hashes = append(hashes, uint32(rank))
	}
	return hashes
}
