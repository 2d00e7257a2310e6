package code

import "slices"

// The resemblance that two lines need in order to be paired.
const (
	likeInGap   = 0.4 // between the same two neighbours
	likeNearby  = 0.5 // next to the same neighbour
	likeInScope = 0.6 // in related symbols
)

// maxTable bounds the table of one alignment by resemblance.
const maxTable = 100 * 100

// fillGaps aligns each run of unpaired lines with the runs that follow its upper
// neighbour's pair and precede its lower neighbour's.
func (a *alignment) fillGaps(c Change) {
	type gap struct{ olds, news []int }
	var clean, open []gap
	runs := map[[2]int][]int{} // so that no run is walked twice
	for i := 0; i < len(a.old.nodes); i++ {
		f := a.old.nodes[i].file
		olds := a.old.run(i, 1, f)
		if len(olds) == 0 {
			continue
		}
		var beside [2][]int
		for k, step := range []int{1, -1} {
			j, g := a.across(c, [2]int{i - 1, i + len(olds)}[k], step, f)
			if _, ok := runs[[2]int{j, step}]; !ok && a.new.isFree(j, g) {
				runs[[2]int{j, step}] = a.new.run(j, step, g)
				beside[k] = runs[[2]int{j, step}]
			}
		}
		if slices.Equal(beside[0], beside[1]) {
			clean = append(clean, gap{olds, beside[0]})
		} else {
			open = append(open, gap{olds, beside[0]}, gap{olds, beside[1]})
		}
		i += len(olds) - 1
	}
	for _, g := range clean {
		a.fill(g.olds, g.news, likeInGap)
	}
	for _, g := range open {
		a.fill(g.olds, g.news, likeNearby)
	}
}

// across returns the new node one step on from the pair of old node i. Past the
// edge of f, that is the node at the same edge of the file's new version.
func (a *alignment) across(c Change, i, step int, f *file) (int, *file) {
	if i >= 0 && i < len(a.old.nodes) && a.old.nodes[i].file == f {
		j := int(a.old.nodes[i].link)
		return j + step, a.new.nodes[j].file
	}
	g := c.After.file(f.path)
	if g == nil || step > 0 {
		return a.new.starts[g], g
	}
	return a.new.starts[g] + len(g.lines) - 1, g
}

// run returns, in order, the unpaired nodes of f from node i on.
func (s *side) run(i, step int, f *file) []int {
	var run []int
	for ; s.isFree(i, f); i += step {
		run = append(run, i)
	}
	slices.Sort(run)
	return run
}

// fillScopes aligns what is left of each symbol with what is left of those that
// took some of its lines, such as a function extracted from it.
func (a *alignment) fillScopes() {
	const maxRelations = 8
	_, olds := a.old.byScope(a.old.free(0, len(a.old.nodes)))
	_, news := a.new.byScope(a.new.free(0, len(a.new.nodes)))
	done, relations := map[[2]*scope]bool{}, map[*scope]int{}
	for i := range a.old.nodes {
		if a.old.nodes[i].link == unpaired {
			continue
		}
		from, to := a.old.nodes[i].scope, a.new.nodes[a.old.nodes[i].link].scope
		if olds[from] != nil && news[to] != nil && !done[[2]*scope{from, to}] && max(relations[from], relations[to]) < maxRelations {
			done[[2]*scope{from, to}] = true
			relations[from]++
			relations[to]++
			a.fill(olds[from], news[to], likeInScope)
		}
	}
}

// fill pairs olds with news, in order, so that their resemblance over the
// threshold is greatest.
func (a *alignment) fill(olds, news []int, threshold float32) {
	olds = slices.DeleteFunc(slices.Clone(olds), func(i int) bool { return a.old.nodes[i].link != unpaired })
	news = slices.DeleteFunc(slices.Clone(news), func(j int) bool { return a.new.nodes[j].link != unpaired })
	if len(olds)*len(news) > maxTable {
		a.fillLarge(olds, news, threshold)
		return
	}
	width := len(news) + 1
	best := make([]float32, (len(olds)+1)*width)
	for i := range slices.Backward(olds) {
		for j := range slices.Backward(news) {
			gain := a.resemblance(olds[i], news[j]) - threshold
			best[i*width+j] = max(best[(i+1)*width+j], best[i*width+j+1], best[(i+1)*width+j+1]+gain)
		}
	}
	for i, j := 0, 0; i < len(olds) && j < len(news); {
		like := a.resemblance(olds[i], news[j])
		switch here := best[i*width+j]; {
		case like > threshold && here == best[(i+1)*width+j+1]+(like-threshold):
			a.pair(olds[i], news[j], like)
			i, j = i+1, j+1
		case here == best[(i+1)*width+j]:
			i++
		default:
			j++
		}
	}
}

// fillLarge pairs the equal lines at both ends, and halves the rest.
func (a *alignment) fillLarge(olds, news []int, threshold float32) {
	pairIfEqual := func(i, j int) bool {
		equal := a.old.nodes[i].hash == a.new.nodes[j].hash
		if equal {
			a.pair(i, j, 1)
		}
		return equal
	}
	for len(olds) > 0 && len(news) > 0 && pairIfEqual(olds[0], news[0]) {
		olds, news = olds[1:], news[1:]
	}
	for len(olds) > 0 && len(news) > 0 && pairIfEqual(olds[len(olds)-1], news[len(news)-1]) {
		olds, news = olds[:len(olds)-1], news[:len(news)-1]
	}
	a.fill(olds[:len(olds)/2], news[:len(news)/2], threshold)
	a.fill(olds[len(olds)/2:], news[len(news)/2:], threshold)
}

// resemblance is 1 for equal lines, and otherwise a little less than the share
// of their pairs of letters that they have in common. Unlike tokens, letters see
// that two names are alike.
func (a *alignment) resemblance(i, j int) float32 {
	old, now := &a.old.nodes[i], &a.new.nodes[j]
	if old.hash == now.hash {
		return 1
	}
	if old.isRemark() != now.isRemark() {
		return 0
	}
	x, y := old.letterPairs(), now.letterPairs()
	common := 0
	for m, n := 0, 0; m < len(x) && n < len(y); {
		switch {
		case x[m] < y[n]:
			m++
		case x[m] > y[n]:
			n++
		default:
			common, m, n = common+1, m+1, n+1
		}
	}
	return 2 * float32(common) / float32(len(x)+len(y)+1)
}

func (n *node) isRemark() bool { return n.file.tokens[n.first].kind() == remark }

func (n *node) letterPairs() []uint16 {
	const limit = 200
	if n.grams != nil {
		return n.grams
	}
	n.grams = make([]uint16, 0, 48)
	var previous uint16
	for _, c := range n.file.text[n.start:] {
		if c == '\n' || len(n.grams) == limit {
			break
		}
		if c > ' ' {
			previous = previous<<8 | uint16(c|0x20)
			n.grams = append(n.grams, previous)
		}
	}
	slices.Sort(n.grams)
	return n.grams
}
