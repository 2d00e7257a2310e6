package subject

import (
	"cmp"
	"maps"
	"slices"

	"github.com/samefind/samefind/finding"
)

const (
	// maxOffset is how many lines away from its subject a model may point.
	maxOffset = 2
	// maxReported bounds the statements that are read of one report's lines.
	maxReported = 200
)

// A candidate is a statement that a finding may be about.
type candidate struct {
	*statement
	// fit says how well it fits the finding's words.
	fit       float64
	hazardous bool
	terms     map[string]float64
}

// reported returns the statements at a report's lines. A report that points at the
// head of a definition, or at the comment on it, points at all of it.
func (f *file) reported(r Report) []*statement {
	first, last := r.Line, r.LastLine()
	found := f.between(first, last, maxReported)
	if len(found) == 0 || r.Secret {
		return found
	}
	if head := found[0].nextCode(); first == last && head.isHeader() {
		found = f.between(first, f.symbols.At(head.first()).End, maxReported)
	}
	if r.Serious {
		// The reviewer pointed beside the problem, or at a note about it.
		found = slices.DeleteFunc(slices.Clone(found), (*statement).isComment)
	}
	return found
}

// nextCode returns the first statement from s on that is no comment, or else s.
func (s *statement) nextCode() *statement {
	for i := s.index; i < len(s.file.summaries); i++ {
		if next := s.file.statement(i); !next.isComment() {
			return next
		}
	}
	return s
}

// isHeader reports whether a statement opens a definition of several lines: nothing
// but decorators comes before it there.
func (s *statement) isHeader() bool {
	in := s.file.symbols.At(s.first())
	if in.End <= s.last() {
		return false
	}
	for i := s.file.firstFrom(in.Start); i < s.index; i++ {
		if !s.file.statement(i).tokens[0].is("@") {
			return false
		}
	}
	return true
}

// neighbours returns the statements of the same symbol just around the given lines.
func (f *file) neighbours(r Report, reported []*statement) (found []*statement) {
	first, last := r.Line, r.LastLine()
	if len(reported) > 0 {
		first, last = min(first, reported[0].first()), max(last, reported[len(reported)-1].last())
	}
	for _, s := range f.between(first-maxOffset, last+maxOffset, maxStatements) {
		if !s.isComment() && !s.isHeader() && !slices.Contains(reported, s) && f.symbols.At(s.first()) == f.symbols.At(r.Line) {
			found = append(found, s)
		}
	}
	return found[:min(len(found), maxReported)]
}

// choose returns the statements that a report may be about. It also returns those at
// its lines that fit its words at all, the best first.
func (c *claim) choose(r Report) (chosen []candidate, related []*statement) {
	reported := c.file.reported(r)
	all := c.weigh(slices.Concat(reported, c.file.neighbours(r, reported)))
	at, beside := all[:len(reported)], all[len(reported):]
	for _, list := range [][]candidate{at, beside} {
		slices.SortStableFunc(list, func(a, b candidate) int {
			return cmp.Or(byFit(b, a), cmp.Compare(b.operations(), a.operations()))
		})
	}
	for _, n := range at {
		if n.fit > 0 && !n.isComment() && len(c.file.index().byOutline().of(n.outline())) == 1 {
			related = append(related, n.statement)
		}
	}

	if len(at) > 0 {
		sources := at[0].definitions()
		beside = slices.DeleteFunc(beside, func(n candidate) bool { return slices.Contains(sources, n.statement) })
	}
	switch {
	case len(at) > 0 && c.secret:
		return at[:1], related
	case len(at) > 0 && len(beside) == 0:
		chosen = at[:1:1]
	case len(beside) == 0, len(at) == 0 && beside[0].fit < cited:
		return nil, nil
	case len(at) == 0, beside[0].hazardous && !at[0].hazardous && !c.isHinted && at[0].exceeds(beside[0]) < resembled:
		chosen, beside = beside[:1:1], beside[1:] // the report is a line or two off
	default:
		chosen = at[:1:1]
	}
	// Where the words leave it open which is meant, both must be fixed.
	best := chosen[0]
	isOpenTwin := func(n candidate) bool {
		if !r.Serious || n.statement == best.statement || !n.isTwinOf(best) {
			return false
		}
		return n.first() == r.Line || r.Taken == nil || !r.Taken()[finding.Location{Path: r.Path, Line: n.first()}]
	}
	for _, n := range at {
		if isOpenTwin(n) {
			chosen = append(chosen, n)
		}
	}
	for _, n := range beside {
		isBetter := n.fit == beside[0].fit && best.exceeds(n) == 0 && n.exceeds(best) >= resembled || n.hazardous && best.exceeds(n) < mentioned
		if isBetter && !best.hazardous || isOpenTwin(n) {
			chosen = append(chosen, n)
		}
	}
	return chosen, related
}

// isTwinOf reports whether n fits as well as another statement, and does the same.
func (n candidate) isTwinOf(other candidate) bool {
	sameOperations := hashOf(n.traits, trait.isOperation) == hashOf(other.traits, trait.isOperation)
	return n.fit >= other.fit && (n.hazardous && other.hazardous || sameOperations && n.fit > 0 && other.exceeds(n) == 0)
}

func byFit(a, b candidate) int { return cmp.Compare(a.fit, b.fit) }

// weigh says how well each statement fits the claim. A word that several have is
// shared among them.
func (c *claim) weigh(statements []*statement) []candidate {
	candidates, count := make([]candidate, len(statements)), map[string]float64{}
	for i, s := range statements {
		candidates[i] = candidate{statement: s, terms: c.terms(s)}
		for word := range candidates[i].terms {
			count[word]++
		}
	}
	for i := range candidates {
		n := &candidates[i]
		for _, word := range slices.Sorted(maps.Keys(n.terms)) {
			n.fit += n.terms[word] / count[word]
		}
		if n.isHeader() && i+1 < len(candidates) {
			n.fit /= 2 // its body shows what is done with its parameters
		}
		if c.removed[n.id] {
			n.fit += hazardous
		}
		found, withSink := c.hazardsAt(n.statement)
		if len(found) > 0 {
			n.terms[interpolation] = resembled
		}
		switch n.hazardous = withSink; {
		case withSink && found[0].spliced(n.statement) != nil:
			n.fit += 2 * hazardous
		case withSink:
			n.fit += hazardous
		case len(found) > 0:
			n.fit += resembled
		}
	}
	return candidates
}

// exceeds returns the weight of the strongest term that n has and the other lacks.
func (n candidate) exceeds(other candidate) (most float64) {
	for word, weight := range n.terms {
		if other.terms[word] == 0 {
			most = max(most, weight)
		}
	}
	return most
}

// operations counts what a statement does.
func (s *statement) operations() (n int) {
	for _, t := range s.traits {
		if t.isOperation() && !s.isHeader() {
			n++
		}
	}
	return n
}
