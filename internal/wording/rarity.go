package wording

import (
	"iter"
	"math"
	"slices"
)

// Rarity says how seldom each word occurs in reviews at large. Each element holds a
// word's hash above its level, and they are sorted. A word that is missing is as rare
// as can be.
type Rarity []uint32

const (
	maxLevel = 1<<hashShift - 1
	// rareShare is the share of findings below which all words are about equally rare.
	rareShare = 0.008
)

// NewRarity returns the rarity of words, given the share of findings that has each.
func NewRarity(shares map[uint32]float64) Rarity {
	rarity := make(Rarity, 0, len(shares))
	for hash, share := range shares {
		level := max(0, math.Log(share+rareShare)/math.Log(rareShare))
		rarity = append(rarity, hash<<hashShift|uint32(math.Round(level*maxLevel)))
	}
	slices.Sort(rarity)
	return rarity
}

// A Lexicon is a [Rarity] in which words are quick to find.
type Lexicon struct {
	rarity Rarity
	// starts holds, by the first bits of a hash, the first element that may have it.
	starts [1 << indexBits]uint32
}

const indexBits = 11

// NewLexicon returns the lexicon of a rarity.
func NewLexicon(r Rarity) *Lexicon {
	x, at := &Lexicon{rarity: r}, 0
	for bits := range x.starts {
		for at < len(r) && int(r[at]>>(32-indexBits)) < bits {
			at++
		}
		x.starts[bits] = uint32(at)
	}
	return x
}

// rarityOf returns a word's rarity, from 0 to 1.
func (x *Lexicon) rarityOf(w word) float64 {
	for _, known := range x.rarity[x.starts[w>>(32-indexBits)]:] {
		if hash := known >> hashShift; hash == w.hash() {
			return float64(known&maxLevel) / maxLevel
		} else if hash > w.hash() {
			break
		}
	}
	return 1
}

// Words yields the hash of each distinct word.
func (w Wording) Words() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		words := w.said().words
		for i, word := range words {
			if (i == 0 || word.hash() != words[i-1].hash()) && !yield(word.hash()) {
				return
			}
		}
	}
}
