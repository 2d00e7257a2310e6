package match

// Groups holds the positions of each problem's reports, in order of their survivors. Most
// problems have one report, and take no list of their own.
type Groups struct {
	survivors []int
	merged    map[int][]int // by survivor
}

// Len returns the number of problems.
func (g Groups) Len() int { return len(g.survivors) }

// Survivor returns the position of the report that stands for a problem.
func (g Groups) Survivor(problem int) int { return g.survivors[problem] }

// Of returns the positions of a problem's reports, the survivor first. The caller must
// not modify them.
func (g Groups) Of(problem int) []int {
	if group, ok := g.merged[g.survivors[problem]]; ok {
		return group
	}
	return g.survivors[problem : problem+1 : problem+1]
}

// All returns the reports of every problem.
func (g Groups) All() [][]int {
	all := make([][]int, g.Len())
	for problem := range all {
		all[problem] = g.Of(problem)
	}
	return all
}

// A grouping notes which reports have joined which.
type grouping struct {
	joined positions
	merged map[int][]int
}

// join puts a report, and those that have joined it, into the group of another.
func (g *grouping) join(survivor, repeat int) {
	of := func(at int) []int {
		if group, ok := g.merged[at]; ok {
			return group
		}
		return []int{at}
	}
	if g.merged == nil {
		g.merged = map[int][]int{}
	}
	g.merged[survivor] = append(of(survivor), of(repeat)...)
	delete(g.merged, repeat)
	g.joined.take(repeat)
}

// groups returns those of the positions below n.
func (g *grouping) groups(n int) Groups {
	survivors := make([]int, 0, n)
	for at := range n {
		if !g.joined.has(at) {
			survivors = append(survivors, at)
		}
	}
	return Groups{survivors, g.merged}
}
