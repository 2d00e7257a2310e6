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
	inOrder, sorted func() []uint32
}

// newLines takes the numbers of the lines that start inside a string.
func newLines(source []byte, quoted []int32) lines {
	inOrder := sync.OnceValue(func() []uint32 {
		hashes := make([]uint32, 0, 1+bytes.Count(source, []byte("\n")))
		for line := range bytes.SplitSeq(source, []byte("\n")) {
			hashes = append(hashes, fnv.Sum(bytes.TrimSpace(line))&hashMask&^quotedLine)
		}
		for _, number := range quoted {
			hashes[number-1] |= quotedLine
		}
		return hashes
	})
	return lines{inOrder, sync.OnceValue(func() []uint32 {
		hashes := slices.Clone(inOrder())
		slices.Sort(hashes)
		return hashes
	})}
}

func (l lines) hash(number int) uint32 { return l.inOrder()[number-1] }

func (l lines) startsInString(number int) bool {
	return 0 < number && number <= len(l.inOrder()) && l.hash(number)&quotedLine != 0
}

func (l lines) has(hash uint32) bool {
	_, found := slices.BinarySearch(l.sorted(), hash)
	return found
}
