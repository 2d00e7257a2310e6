package locate

import (
	"math/bits"
	"slices"
)

// The resemblance that two lines need in order to be paired.
const (
	likeInGap   = 0.45 // between the same two neighbours
	likeNearby  = 0.6  // next to the same neighbour
	likeInScope = 0.65 // in related symbols
)

// maxTable bounds the table of one alignment by resemblance.
const maxTable = 100 * 100

// fillGaps aligns each run of unpaired lines with the runs that follow its upper
// neighbour's pair and precede its lower neighbour's.
func (a *alignment) fillGaps(c Change) {
	type gap struct{ olds, news []int }
	var clean, open []gap
	type start struct{ node, step int }
	walked := map[start]bool{} // so that no run is walked twice
	for i := 0; i < len(a.old.nodes); i++ {
		f := a.old.nodes[i].file
		olds := a.old.run(i, 1, f)
		if len(olds) == 0 {
			continue
		}
		var beside [2][]int
		for k, step := range []int{1, -1} {
			j, g := a.across(c, [2]int{i - 1, i + len(olds)}[k], step, f)
			if !walked[start{j, step}] && a.new.isFree(j, g) {
				walked[start{j, step}], beside[k] = true, a.new.run(j, step, g)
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
	olds, news := a.old.freeByScope(), a.new.freeByScope()
	if len(olds) == 0 || len(news) == 0 {
		return
	}
	type scopePair struct{ from, to *scope }
	done, relations := map[scopePair]bool{}, map[*scope]int{}
	for i := range a.old.nodes {
		if a.old.nodes[i].link == unpaired {
			continue
		}
		from, to := a.old.nodes[i].scope(), a.new.nodes[a.old.nodes[i].link].scope()
		if olds[from] != nil && news[to] != nil && !done[scopePair{from, to}] && max(relations[from], relations[to]) < maxRelations {
			done[scopePair{from, to}] = true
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
	if len(olds) == 0 || len(news) == 0 {
		return
	}
	x, y := a.old.spell(olds), a.new.spell(news)
	width := len(news) + 1
	best := make([]float32, (len(olds)+1)*width)
	for i := range slices.Backward(olds) {
		for j := range slices.Backward(news) {
			gain := x[i].resemblance(&y[j]) - threshold
			best[i*width+j] = max(best[(i+1)*width+j], best[i*width+j+1], best[(i+1)*width+j+1]+gain)
		}
	}
	for i, j := 0, 0; i < len(olds) && j < len(news); {
		like := x[i].resemblance(&y[j])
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

// A spelling is the set of pairs of letters in a line. Unlike tokens, letters see
// that two names are alike.
type spelling struct {
	pairs  [16]uint64 // a bit for each pair's hash
	count  int
	hash   uint32
	remark bool
}

func (s *side) spell(nodes []int) []spelling {
	const limit = 200
	spellings := make([]spelling, len(nodes))
	for k, i := range nodes {
		n, sp := &s.nodes[i], &spellings[k]
		sp.hash, sp.remark = n.hash, n.file.tokens[n.first].kind() == remark
		var pair uint32
		text := n.file.text[n.file.offsets[n.first]:]
		for _, c := range text[:min(len(text), limit)] {
			if c == '\n' {
				break
			}
			if c > ' ' {
				pair = pair<<8&0xff00 | uint32(c|0x20)
				bit := pair * 2654435761 >> 22
				sp.pairs[bit/64] |= 1 << (bit % 64)
			}
		}
		for _, word := range sp.pairs {
			sp.count += bits.OnesCount64(word)
		}
	}
	return spellings
}

// resemblance is 1 for equal lines, and otherwise a little less than the share
// of their pairs that they have in common.
func (x *spelling) resemblance(y *spelling) float32 {
	if x.hash == y.hash {
		return 1
	}
	if x.remark != y.remark {
		return 0
	}
	common := 0
	for i, word := range &x.pairs {
		common += bits.OnesCount64(word & y.pairs[i])
	}
	return 2 * float32(common) / float32(x.count+y.count+1)
}
