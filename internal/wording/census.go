package wording

import "slices"

// A Census counts some findings, and those among them that have each word. The zero
// value has counted none.
type Census struct {
	findings int
	words    map[uint32]int32
}

// Add counts a finding, unless it has no words.
func (c *Census) Add(w *Wording) {
	words := len(w.said().words)
	if words == 0 {
		return
	}
	if c.findings++; c.words == nil {
		c.words = make(map[uint32]int32, 4*words)
	}
	for hash := range w.Words() {
		c.words[hash]++
	}
}

// AppendRarest appends the hashes of up to n words of w that some other finding has too,
// the rarest first. It leaves out those that more than most findings have.
func (c *Census) AppendRarest(hashes []uint32, w *Wording, n, most int) []uint32 {
	var buffer [maxWords]uint64
	ranked := buffer[:0]
	for hash := range w.Words() {
		if count := c.words[hash]; count > 1 && int(count) <= most {
			ranked = append(ranked, uint64(count)<<32|uint64(hash))
		}
	}
	slices.Sort(ranked)
	for _, rank := range ranked[:min(n, len(ranked))] {
		hashes = append(hashes, uint32(rank))
	}
	return hashes
}
