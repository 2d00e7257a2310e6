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

// of returns a word's rarity, from 0 to 1.
func (r Rarity) of(hash uint32) float64 {
	if i, _ := slices.BinarySearch(r, hash<<hashShift); i < len(r) && r[i]>>hashShift == hash {
		return float64(r[i]&maxLevel) / maxLevel
	}
	return 1
}

// Words yields the hash of each distinct word.
func (w Wording) Words() iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for i, word := range w.words {
			if (i == 0 || word.hash() != w.words[i-1].hash()) && !yield(word.hash()) {
				return
			}
		}
	}
}
