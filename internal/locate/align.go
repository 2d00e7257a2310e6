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

// A side holds the lines of several files, end to end.
type side struct {
	nodes  []node
	starts map[*file]int
}

type node struct {
	file *file
	*line
	// link is the paired node of the other side, or unpaired.
	link int32
	// above and below are the nearest other nodes of the file that have a pair.
	above, below int32
	likeness     float32
}

func (n *node) scope() *scope { return &n.file.scopes[n.line.scope] }

const (
	unpaired = -1
	// minAnchorTokens keeps a lone "break" from counting as moved.
	minAnchorTokens = 3
)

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
	a.anchor(a.old.free(0, len(a.old.nodes)), a.new.free(0, len(a.new.nodes)))
	a.fillGaps(c)
	a.fillScopes()
	a.old.findNeighbours()
	a.new.findNeighbours()
	a.findSuccessors(c)
	return a
}

func newSide(files []*file) side {
	s, total := side{starts: make(map[*file]int, len(files))}, 0
	for _, f := range files {
		s.starts[f], total = total, total+len(f.lines)
	}
	s.nodes = make([]node, 0, total)
	for _, f := range files {
		for i := range f.lines {
			s.nodes = append(s.nodes, node{file: f, line: &f.lines[i], link: unpaired})
		}
	}
	return s
}

// free returns the unpaired nodes of nodes[from:end].
func (s *side) free(from, end int) []int {
	free := make([]int, 0, end-from)
	for i := from; i < end; i++ {
		if s.nodes[i].link == unpaired {
			free = append(free, i)
		}
	}
	return free
}

func (s *side) freeIn(f *file) []int { return s.free(s.starts[f], s.starts[f]+len(f.lines)) }

// linesByScope returns the nodes of each of a file's scopes.
func (s *side) linesByScope(f *file) [][]int {
	groups, sizes, all := make([][]int, len(f.scopes)), make([]int, len(f.scopes)), make([]int, len(f.lines))
	for _, l := range f.lines {
		sizes[l.scope]++
	}
	for i, size := range sizes {
		groups[i], all = all[:0:size], all[size:]
	}
	start := s.starts[f]
	for i, l := range f.lines {
		groups[l.scope] = append(groups[l.scope], start+i)
	}
	return groups
}

// freeByScope returns the unpaired nodes of all scopes that have any.
func (s *side) freeByScope() map[*scope][]int {
	groups := map[*scope][]int{}
	for _, i := range s.free(0, len(s.nodes)) {
		groups[s.nodes[i].scope()] = append(groups[s.nodes[i].scope()], i)
	}
	return groups
}

// isFree reports whether node i exists, belongs to f and has no pair.
func (s *side) isFree(i int, f *file) bool {
	return i >= 0 && i < len(s.nodes) && s.nodes[i].file == f && s.nodes[i].link == unpaired
}

func (s *side) findNeighbours() {
	paired := func(i int, f *file, beyond func(*node) int32) int32 {
		switch {
		case i < 0 || i == len(s.nodes) || s.nodes[i].file != f:
			return unpaired
		case s.nodes[i].link == unpaired:
			return beyond(&s.nodes[i])
		}
		return int32(i)
	}
	for i := range s.nodes {
		s.nodes[i].above = paired(i-1, s.nodes[i].file, func(n *node) int32 { return n.above })
	}
	for i := range slices.Backward(s.nodes) {
		s.nodes[i].below = paired(i+1, s.nodes[i].file, func(n *node) int32 { return n.below })
	}
}

// alignFile anchors two versions of a file: within symbols of one name first,
// where a line that repeats in the file is often unique.
func (a *alignment) alignFile(old, now *file) {
	olds, news := a.old.linesByScope(old), a.new.linesByScope(now)
	equal := func(i, j int) bool { return a.old.nodes[i].hash == a.new.nodes[j].hash }
	for i := range old.scopes {
		twin := now.named[old.scopes[i].id]
		if twin == nil || twin.overloaded || old.scopes[i].overloaded {
			continue
		}
		from, to := olds[i], news[now.indexOf(twin.Symbol)]
		if !slices.EqualFunc(from, to, equal) {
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
func (a *alignment) anchor(olds, news []int) {
	if len(olds) == 0 || len(news) == 0 {
		return
	}
	type count struct{ old, new, at int }
	counts := make(map[uint32]count, len(olds))
	for _, i := range olds {
		c := counts[a.old.nodes[i].hash]
		c.old++
		counts[a.old.nodes[i].hash] = c
	}
	for _, j := range news {
		if c, ok := counts[a.new.nodes[j].hash]; ok && a.new.nodes[j].link == unpaired {
			counts[a.new.nodes[j].hash] = count{c.old, c.new + 1, j}
		}
	}
	var anchors []int
	for _, i := range olds {
		n := &a.old.nodes[i]
		if c := counts[n.hash]; c.old == 1 && c.new == 1 && n.end-n.first >= minAnchorTokens {
			a.pair(i, c.at, 1)
			anchors = append(anchors, i)
		}
	}
	for _, step := range []int{1, -1} {
		for _, i := range anchors {
			a.extend(i, step)
		}
	}
}

// extend pairs the equal lines that follow a pair, up to the end of its scopes.
func (a *alignment) extend(i, step int) {
	j := int(a.old.nodes[i].link)
	old, now := &a.old.nodes[i], &a.new.nodes[j]
	for i, j = i+step, j+step; a.old.isFree(i, old.file) && a.new.isFree(j, now.file); i, j = i+step, j+step {
		m, n := &a.old.nodes[i], &a.new.nodes[j]
		if m.hash != n.hash || m.line.scope != old.line.scope || n.line.scope != now.line.scope {
			return
		}
		a.pair(i, j, 1)
	}
}

func (a *alignment) pair(i, j int, likeness float32) {
	a.old.nodes[i].link, a.old.nodes[i].likeness = int32(j), likeness
	a.new.nodes[j].link, a.new.nodes[j].likeness = int32(i), likeness
}
