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
	type gap struct{ olds, news []int32 }
	var clean, open []gap
	type start struct{ node, step int32 }
	walked := map[start]bool{} // so that no run is walked twice
	for i := int32(0); i < a.old.len(); i++ {
		f := a.old.file(i)
		olds := a.old.freeRun(i, 1, f)
		if len(olds) == 0 {
			continue
		}
		var beside [2][]int32
		for k, step := range []int32{1, -1} {
			j, g := a.across(c, [2]int32{i - 1, i + int32(len(olds))}[k], step, f)
			if !walked[start{j, step}] && a.new.isFree(j, g) {
				walked[start{j, step}], beside[k] = true, a.new.freeRun(j, step, g)
			}
		}
		if slices.Equal(beside[0], beside[1]) {
			clean = append(clean, gap{olds, beside[0]})
		} else {
			open = append(open, gap{olds, beside[0]}, gap{olds, beside[1]})
		}
		i += int32(len(olds)) - 1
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
func (a *alignment) across(c Change, i, step int32, f *file) (int32, *file) {
	if a.old.isIn(i, f) {
		j := a.old.nodes[i].link
		return j + step, a.new.file(j)
	}
	g := c.After.file(f.path)
	if g == nil || step > 0 {
		return a.new.starts[g], g
	}
	return a.new.starts[g] + int32(len(g.lines)) - 1, g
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
	for i := range a.old.len() {
		if a.old.nodes[i].link == unpaired {
			continue
		}
		from, to := a.old.scope(i), a.new.scope(a.old.nodes[i].link)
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
func (a *alignment) fill(olds, news []int32, threshold float32) {
	olds, news = a.old.stillFree(olds), a.new.stillFree(news)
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
func (a *alignment) fillLarge(olds, news []int32, threshold float32) {
	pairIfEqual := func(i, j int32) bool {
		equal := a.equal(i, j)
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

func (s *side) spell(nodes []int32) []spelling {
	const limit = 200
	spellings := make([]spelling, len(nodes))
	for k, i := range nodes {
		f, l, sp := s.file(i), s.line(i), &spellings[k]
		sp.hash, sp.remark = l.hash, f.tokens[l.first].kind() == remark
		var pair uint32
		text := f.text[f.offsets[l.first]:]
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
