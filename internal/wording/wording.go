// Package wording reduces what a finding says to hashes of its words, and says how
// alike two findings' words are. Stored records hold these hashes, so a word's hash
// must never change.
package wording

import "github.com/samefind/samefind/internal/fnv"

// Wording describes what a finding says, by hashes alone. A linter's has no words.
type Wording struct {
	Hashes

	// Security is true if the labels say that the finding is about security.
	Security bool

	phrasing *phrasing // nil if it has no words
}

type phrasing struct {
	words    []word   // sorted
	passages []uint16 // the hash of each sentence
}

func (w *Wording) said() phrasing {
	if w.phrasing == nil {
		return phrasing{}
	}
	return *w.phrasing
}

func (w *Wording) say(p phrasing) {
	if w.phrasing = nil; len(p.words)+len(p.passages) > 0 {
		w.phrasing = new(p)
	}
}

// Hashes stand for whole parts of a finding. A missing one is 0.
type Hashes struct {
	Text       uint32 // all the text
	Gist       uint32 // the same, without numbers and the symbol's own name
	ProducerID uint32 // the producer's own ID for the finding
	Class      uint32 // its rule in the taxonomy
}

// A word is a token's hash in the top 21 bits, then its roles, then the number of
// the passage that it stands in, from 1. A word of the labels is in none.
type word uint32

const (
	passageBits word = 1<<5 - 1

	isName     word = 1 << (iota + 4) // an identifier or operator, whole
	isPart                            // a piece of an identifier
	isAdvised                         // a name that the finding says to use
	isRejected                        // a name that it says to use something else for
	isLeading                         // in the title or the first sentence
	isRepeated                        // more than once in its passage

	isDirection = isName | isPart // marks one of a pair of opposites, such as "add" and "remove"

	hashShift = 11
	// isPlain marks a term that occurs outside code. A term has no passage number.
	isPlain word = 1
)

func (w word) hash() uint32 { return uint32(w >> hashShift) }

func newWord(token string, roles word) word { return word(fnv.Sum(token))<<hashShift | roles }

// Names is a rough set of the identifiers in a finding: a bit for each, by its hash.
type Names uint64

// Names returns those of a finding.
func (w *Wording) Names() (names Names) {
	for _, word := range w.said().words {
		if word&isDirection == isName {
			names |= 1 << (word.hash() % 64)
		}
	}
	return names
}

// Differ reports whether each set is sure to have an identifier that the other lacks.
func (a Names) Differ(b Names) bool { return a&^b != 0 && b&^a != 0 }
