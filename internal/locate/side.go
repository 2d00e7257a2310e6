package locate

import "slices"

// A side holds the lines of several files, end to end, as the nodes of an alignment.
type side struct {
	nodes  []node
	files  []*file
	firsts []int32 // the first node of each file
	starts map[*file]int32
}

// A node is kept small and free of pointers, since there is one for each line.
type node struct {
	file int32
	// link is the paired node of the other side, or unpaired.
	link int32
	// above and below are the nearest other nodes of the file that have a pair.
	above, below int32
	likeness     float32
}

const unpaired = -1

func newSide(files []*file) side {
	s, total := side{files: files, starts: make(map[*file]int32, len(files))}, int32(0)
	for _, f := range files {
		s.starts[f], s.firsts, total = total, append(s.firsts, total), total+int32(len(f.lines))
	}
	s.nodes = make([]node, 0, total)
	for n, f := range files {
		for range f.lines {
			s.nodes = append(s.nodes, node{file: int32(n), link: unpaired})
		}
	}
	return s
}

func (s *side) len() int32           { return int32(len(s.nodes)) }
func (s *side) file(i int32) *file   { return s.files[s.nodes[i].file] }
func (s *side) line(i int32) *line   { return &s.file(i).lines[i-s.firsts[s.nodes[i].file]] }
func (s *side) scope(i int32) *scope { return &s.file(i).scopes[s.line(i).scope] }

// isIn reports whether node i exists, and belongs to f.
func (s *side) isIn(i int32, f *file) bool { return 0 <= i && i < s.len() && s.file(i) == f }

// isFree reports whether it also has no pair.
func (s *side) isFree(i int32, f *file) bool { return s.isIn(i, f) && s.nodes[i].link == unpaired }

// free returns the unpaired nodes of nodes[from:end].
func (s *side) free(from, end int32) []int32 {
	count := 0
	for _, n := range s.nodes[from:end] {
		if n.link == unpaired {
			count++
		}
	}
	free := make([]int32, 0, count)
	for i := from; i < end; i++ {
		if s.nodes[i].link == unpaired {
			free = append(free, i)
		}
	}
	return free
}

func (s *side) freeIn(f *file) []int32 { return s.free(s.starts[f], s.starts[f]+int32(len(f.lines))) }

// stillFree returns those of some nodes that have no pair.
func (s *side) stillFree(nodes []int32) []int32 {
	isPaired := func(i int32) bool { return s.nodes[i].link != unpaired }
	if !slices.ContainsFunc(nodes, isPaired) {
		return nodes
	}
	return slices.DeleteFunc(slices.Clone(nodes), isPaired)
}

// freeRun returns, in order, the unpaired nodes of f from node i on, in steps of 1 or -1.
func (s *side) freeRun(i, step int32, f *file) []int32 {
	end := i
	for s.isFree(end, f) {
		end += step
	}
	if step < 0 {
		return s.free(end+1, i+1)
	}
	return s.free(i, end)
}

// linesByScope returns the nodes of each of a file's scopes.
func (s *side) linesByScope(f *file) [][]int32 {
	groups, sizes, all := make([][]int32, len(f.scopes)), make([]int32, len(f.scopes)), make([]int32, len(f.lines))
	for i := range f.lines {
		sizes[f.lines[i].scope]++
	}
	for i, size := range sizes {
		groups[i], all = all[:0:size], all[size:]
	}
	start := s.starts[f]
	for i := range f.lines {
		scope := f.lines[i].scope
		groups[scope] = append(groups[scope], start+int32(i))
	}
	return groups
}

// freeByScope returns the unpaired nodes of each scope that has any, and also a paired one.
func (s *side) freeByScope() map[*scope][]int32 {
	groups := map[*scope][]int32{}
	for _, f := range s.files {
		start, hasPair := s.starts[f], make([]bool, len(f.scopes))
		for i := range f.lines {
			if s.nodes[start+int32(i)].link != unpaired {
				hasPair[f.lines[i].scope] = true
			}
		}
		for i := range f.lines {
			if at, scope := start+int32(i), f.lines[i].scope; hasPair[scope] && s.nodes[at].link == unpaired {
				groups[&f.scopes[scope]] = append(groups[&f.scopes[scope]], at)
			}
		}
	}
	return groups
}

func (s *side) findNeighbours() {
	for n, f := range s.files {
		nodes := s.nodes[s.firsts[n]:][:len(f.lines)]
		above, below := int32(unpaired), int32(unpaired)
		for i := range nodes {
			if nodes[i].above = above; nodes[i].link != unpaired {
				above = s.firsts[n] + int32(i)
			}
		}
		for i := range slices.Backward(nodes) {
			if nodes[i].below = below; nodes[i].link != unpaired {
				below = s.firsts[n] + int32(i)
			}
		}
	}
}
