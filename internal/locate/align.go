package locate

import (
	"slices"

	"github.com/samefind/samefind/internal/parallel"
)

// An alignment pairs the lines of the files that differ between two trees.
//
// A line that is unique on both sides is an anchor wherever it stands, so moves
// need no special case. Equal lines next to a pair join it. What remains between
// pairs, and then within related symbols, is paired by resemblance.
type alignment struct {
	old, new   side
	successors map[*file]string
}

// minAnchorTokens keeps a lone "break" from counting as moved.
const minAnchorTokens = 3

func align(c Change) *alignment {
	var gone, come []string
	for _, path := range c.Before.paths {
		if !c.unchanged(path) && (c.After.Content(path).Presence == Absent || c.After.file(path) != nil) {
			gone = append(gone, path)
		}
	}
	for _, path := range c.After.paths {
		if !c.unchanged(path) {
			come = append(come, path)
		}
	}
	olds := c.Before.analysed(gone)
	a := &alignment{old: newSide(olds), new: newSide(c.After.analysed(come))}

	parallel.Each(len(olds), func(i int) {
		if now := c.After.file(olds[i].path); now != nil {
			a.alignFile(olds[i], now)
		}
	})
	a.anchor(a.old.free(0, a.old.len()), a.new.free(0, a.new.len()))
	a.fillGaps(c)
	a.fillScopes()
	a.old.findNeighbours()
	a.new.findNeighbours()
	a.findSuccessors(c)
	return a
}

// alignFile anchors two versions of a file: within symbols of one name first,
// where a line that repeats in the file is often unique.
func (a *alignment) alignFile(old, now *file) {
	olds, news := a.old.linesByScope(old), a.new.linesByScope(now)
	for i := range old.scopes {
		twin := now.named[old.scopes[i].id]
		if twin == nil || twin.overloaded || old.scopes[i].overloaded {
			continue
		}
		from, to := olds[i], news[now.indexOf(twin.Symbol)]
		if !slices.EqualFunc(from, to, a.equal) {
			a.anchor(from, to)
			continue
		}
		for k := range from {
			a.pair(from[k], to[k], 1)
		}
	}
	a.anchor(a.old.freeIn(old), a.new.freeIn(now))
}

// anchor pairs the lines that are unique among olds and among news, then the
// equal lines next to those.
func (a *alignment) anchor(olds, news []int32) {
	if len(olds) == 0 || len(news) == 0 {
		return
	}
	// The counts stop at 2.
	type count struct {
		old, new uint8
		at       int32
	}
	counts := make(map[uint32]count, min(len(olds), 1<<12))
	for _, i := range olds {
		hash := a.old.line(i).hash
		counts[hash] = count{old: min(counts[hash].old+1, 2)}
	}
	for _, j := range news {
		hash := a.new.line(j).hash
		if c, ok := counts[hash]; ok && a.new.nodes[j].link == unpaired {
			counts[hash] = count{c.old, min(c.new+1, 2), j}
		}
	}
	var anchors []int32
	for _, i := range olds {
		l := a.old.line(i)
		if c := counts[l.hash]; c.old == 1 && c.new == 1 && l.end-l.first >= minAnchorTokens {
			a.pair(i, c.at, 1)
			anchors = append(anchors, i)
		}
	}
	for _, step := range []int32{1, -1} {
		for _, i := range anchors {
			a.extend(i, step)
		}
	}
}

// extend pairs the equal lines that follow a pair, up to the end of its scopes.
func (a *alignment) extend(i, step int32) {
	j := a.old.nodes[i].link
	old, now := a.old.scope(i), a.new.scope(j)
	oldFile, newFile := a.old.file(i), a.new.file(j)
	for i, j = i+step, j+step; a.old.isFree(i, oldFile) && a.new.isFree(j, newFile); i, j = i+step, j+step {
		if !a.equal(i, j) || a.old.scope(i) != old || a.new.scope(j) != now {
			return
		}
		a.pair(i, j, 1)
	}
}

func (a *alignment) equal(i, j int32) bool { return a.old.line(i).hash == a.new.line(j).hash }

func (a *alignment) pair(i, j int32, likeness float32) {
	a.old.nodes[i].link, a.old.nodes[i].likeness = j, likeness
	a.new.nodes[j].link, a.new.nodes[j].likeness = i, likeness
}
