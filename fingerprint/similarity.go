package fingerprint

import (
	"iter"
	"math"
	"slices"
)

// A Lexicon knows how rare each word is among the findings at hand, and compares
// wordings in that light. The zero value takes all words as equally rare.
type Lexicon struct {
	counts map[uint32]int32
	total  int
}

// NewLexicon counts the words of the records.
func NewLexicon(records ...[]Record) Lexicon {
	x := Lexicon{counts: map[uint32]int32{}}
	for _, list := range records {
		for i := range list {
			for hash := range list[i].Text.hashes() {
				x.counts[hash]++
			}
			x.total += min(1, len(list[i].Text.words))
		}
	}
	return x
}

// Similarity says how alike two wordings are. Shares run from 0 to 1.
type Similarity struct {
	// Known is false if either wording has no words, as a linter's has none.
	Known bool
	// Words, Names and Labels are the cosines of all words, of the identifiers and
	// operators alone, and of the rule labels.
	Words, Names, Labels float64
	// BothName and BothLabel are true if each has names, and labels.
	BothName, BothLabel bool
	// Opposed is true if one advises what the other rejects, and the reverse.
	Opposed bool
	// Swapped is true if they name different code in the same words.
	Swapped bool

	// SameText is true if the texts are equal, and SameGist if they are once
	// numbers and the name of the enclosing symbol are left out.
	SameText, SameGist bool
	// SameClaim is true if the producer gave both one fingerprint.
	SameClaim bool
	// SameClass and OtherClass compare their rules in the taxonomy. Both are false
	// if either has none in particular.
	SameClass, OtherClass bool
}

// Compare says how alike two wordings are.
//
// A sentence that stands in both may be a bot's boilerplate. So, unless it is all
// that one of them says, its words count only if they also occur elsewhere.
func (x Lexicon) Compare(a, b Wording) Similarity {
	s := Similarity{
		SameText: a.text == b.text, SameGist: a.gist == b.gist,
		SameClaim: a.claim != 0 && a.claim == b.claim,
		SameClass: a.class != 0 && a.class == b.class, OtherClass: a.class != b.class && a.class != 0 && b.class != 0,
		Known: len(a.passages) > 0 && len(b.passages) > 0,
	}
	if !s.Known {
		return s
	}
	ownA, ownB := ownPassages(a.passages, b.passages), ownPassages(b.passages, a.passages)
	if ownA == 0 || ownB == 0 {
		ownA, ownB = ^uint32(1), ^uint32(1)
	}

	var words, names, labels, plain, ownNames cosine
	var advised [2]bool
	for i, j := 0, 0; i < len(a.words) || j < len(b.words); {
		hash := min(hashAt(a.words, i), hashAt(b.words, j))
		u, v := usageAt(a.words, &i, hash), usageAt(b.words, &j, hash)
		weight := x.weight(hash)
		labels.add(u.passages&1 != 0, v.passages&1 != 0, weight)
		if u.passages&ownA == 0 && v.passages&ownB == 0 {
			continue
		}
		words.add(u.passages > 1, v.passages > 1, weight)
		plain.add(u.plain, v.plain, 1)
		if (u.roles|v.roles)&isName != 0 {
			names.add(u.passages > 1, v.passages > 1, weight)
			ownNames.add(u.passages > 1, v.passages > 1, 1)
		}
		advised[0] = advised[0] || u.roles&isAdvised != 0 && v.roles&(isAdvised|isRejected) == isRejected
		advised[1] = advised[1] || v.roles&isAdvised != 0 && u.roles&(isAdvised|isRejected) == isRejected
	}
	s.Words, s.Names, s.Labels = words.value(), names.value(), labels.value()
	s.BothName, s.BothLabel = names.a > 0 && names.b > 0, labels.a > 0 && labels.b > 0
	s.Opposed = advised[0] && advised[1]
	const sameWords = 0.9
	s.Swapped = plain.value() >= sameWords && ownNames.a > ownNames.both && ownNames.b > ownNames.both
	return s
}

// Rarest returns the hashes of up to n words of w that some other finding has
// too, the rarest first.
func (x Lexicon) Rarest(w Wording, n int) []uint32 {
	var ranked []uint64
	for hash := range w.hashes() {
		if count := x.counts[hash]; count > 1 {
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

// weight is a word's squared inverse document frequency.
func (x Lexicon) weight(hash uint32) float64 {
	idf := math.Log(1 + float64(x.total+1)/float64(max(x.counts[hash], 2)))
	return idf * idf
}

// hashes yields each word's hash once.
func (w Wording) hashes() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i, word := range w.words {
			if (i == 0 || word.hash() != w.words[i-1].hash()) && !yield(word.hash()) {
				return
			}
		}
	}
}

// ownPassages returns a bit for the number of each passage that the other lacks.
func ownPassages(passages, others []uint16) (own uint32) {
	for i, hash := range passages {
		if !slices.Contains(others, hash) {
			own |= 2 << i
		}
	}
	return own
}

// A usage sums up the occurrences of one word in one finding.
type usage struct {
	passages uint32 // a bit for each; bit 0 is for the labels
	roles    word
	plain    bool // it occurs in the text, and not as code
}

// usageAt reads the words with the given hash at words[*i], and steps past them.
func usageAt(words []word, i *int, hash uint32) (u usage) {
	for ; hashAt(words, *i) == hash; *i++ {
		w := words[*i]
		u.passages |= 1 << (w & passageBits)
		u.roles |= w
		u.plain = u.plain || w&passageBits != 0 && w&(isName|isPart) == 0
	}
	return u
}

func hashAt(words []word, i int) uint32 {
	if i == len(words) {
		return math.MaxUint32
	}
	return words[i].hash()
}

type cosine struct{ a, b, both float64 }

func (c *cosine) add(inA, inB bool, weight float64) {
	if inA {
		c.a += weight
	}
	if inB {
		c.b += weight
	}
	if inA && inB {
		c.both += weight
	}
}

func (c *cosine) value() float64 {
	if c.both == 0 {
		return 0
	}
	return c.both / math.Sqrt(c.a*c.b)
}
