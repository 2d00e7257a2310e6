package subject

import (
	"bytes"
	"slices"
	"sync"

	"github.com/samefind/samefind/internal/fnv"
)

// quotedLine is the bit of a line's hash that says that it starts inside a string.
const quotedLine = 1

// lines holds hashes of the bytes of a file's lines. They are made when first needed.
type lines struct {
	quoted          lineSet
	inOrder, sorted func() []uint32
}

// newLines takes the lines that start inside a string.
func newLines(source []byte, quoted lineSet) lines {
	inOrder := sync.OnceValue(func() []uint32 {
		hashes := make([]uint32, 0, 1+bytes.Count(source, []byte("\n")))
		for line := range bytes.SplitSeq(source, []byte("\n")) {
			hash := fnv.Sum(bytes.TrimSpace(line)) & hashMask &^ quotedLine
			if quoted.has(len(hashes) + 1) {
				hash |= quotedLine
			}
			hashes = append(hashes, hash)
		}
		return hashes
	})
	return lines{quoted, inOrder, sync.OnceValue(func() []uint32 {
		hashes := slices.Clone(inOrder())
		slices.Sort(hashes)
		return hashes
	})}
}

func (l lines) hash(number int) uint32 { return l.inOrder()[number-1] }

func (l lines) has(hash uint32) bool {
	_, found := slices.BinarySearch(l.sorted(), hash)
	return found
}

// A lineSet has a bit for each line number.
type lineSet []uint64

func (s lineSet) with(number int) lineSet {
	for len(s) <= number/64 {
		s = append(s, 0)
	}
	s[number/64] |= 1 << (number % 64)
	return s
}

func (s lineSet) has(number int) bool {
	return 0 <= number && number/64 < len(s) && s[number/64]&(1<<(number%64)) != 0
}
