// Package fnv is 32-bit FNV-1a as a value. Stored records hold these hashes,
// and there is one for every word of every file, which rules out the
// allocation that hash/fnv makes for each.
package fnv

// A Hash is the state of a hash in progress.
type Hash uint32

// Start is the state before any input.
const Start Hash = 2166136261

// Mix adds a value as FNV-1a adds a byte.
func (h Hash) Mix(value uint32) Hash { return (h ^ Hash(value)) * 16777619 }

// Sum returns the hash with its high half folded onto its low half, so that
// any number of low bits is a fair hash too.
func (h Hash) Sum() uint32 { return uint32(h ^ h>>16) }

// Sum hashes text.
func Sum[T string | []byte](text T) uint32 {
	h := Start
	for i := range len(text) {
		h = h.Mix(uint32(text[i]))
	}
	return h.Sum()
}
