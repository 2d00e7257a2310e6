package locate

import (
	"bytes"
	"slices"
)

// A Sieve tells, in little memory, the files in which some flagged lines cannot be.
// The zero value looks for none.
type Sieve struct {
	lines  []int           // the number of words of each
	byWord map[token][]int // the lines that have a word, by its hash
	blind  bool            // something is sought that has no words
}

// Add has the sieve look for the flagged line of a sketch too.
func (s *Sieve) Add(sketch Sketch) {
	words := sketch.Words()
	if s.blind = s.blind || len(words) == 0; s.byWord == nil {
		s.byWord = map[token][]int{}
	}
	for _, word := range words {
		hash := token(word) & hashBits
		s.byWord[hash] = append(s.byWord[hash], len(s.lines))
	}
	s.lines = append(s.lines, len(words))
}

// Passes reports whether a file has half of the words of any of the lines, however far apart.
func (s *Sieve) Passes(path string, data []byte) bool {
	const pieceBytes = 64 << 10
	data = decode(Content{Data: data}).Data
	met, found := map[token]bool{}, make([]int, len(s.lines))
	piece := file{path: path}
	for len(data) > 0 && !s.blind {
		end := len(data)
		if at := bytes.IndexByte(data[min(end, pieceBytes):], '\n'); at >= 0 {
			end = pieceBytes + at
		}
		piece.text = data[:end]
		piece.scan()
		for _, t := range piece.tokens {
			if hash := t & hashBits; s.byWord[hash] != nil && !met[hash] {
				met[hash] = true
				if slices.ContainsFunc(s.byWord[hash], func(i int) bool { found[i]++; return 2*found[i] >= s.lines[i] }) {
					return true
				}
			}
		}
		data = data[end:]
	}
	return s.blind
}
