package subject

import (
	"cmp"
	"slices"
)

// What is kept of one statement.
const (
	maxWords     = 20
	maxConstruct = 12
	maxOthers    = 8
)

// How alike a statement must be to a target, to be what became of it.
const (
	likeNearby = 0.5 // in its symbol: the share of the shorter one's words
	likeAway   = 0.6 // elsewhere: the share of both's words
	likeItself = 0.8 // for it to count as having come back
)

// A target describes, by hashes alone, a statement that a finding is about.
type target struct {
	// As it was reported:
	construct  []trait // see [claim.construct]
	bystanders []trait // see [claim.bystanders]
	fit        int
	operation  uint32 // see [target.operationOf]
	outline    uint32 // see [statement.outline]
	// As it was last seen:
	words  []trait
	id     uint32
	line   uint32 // see [lines]
	symbol uint32 // the hash of the name
	offset int    // its line, counted from the symbol's start
	number int    // its line
	// others holds the statements that could be taken for it, by ID or, if that is its
	// own, by place.
	others []uint32
}

func newTarget(s *statement, c *claim, fit float64) target {
	t := target{construct: distinct(c.construct(s), maxConstruct), bystanders: c.bystanders(s), fit: int(fit), outline: s.outline()}
	t.operation = t.operationOf(s)
	return t
}

// operationOf hashes what a statement does: its calls and, unless the target is a
// hazard, whose strings may be built in many ways, its fields and operators. A secret's
// value may have operators in it.
func (t *target) operationOf(s *statement) uint32 {
	last := operator
	if t.isHazard() {
		last = call
	} else if slices.Contains(t.construct, secret) {
		last = module
	}
	return hashOf(s.traits, func(c trait) bool {
		return call <= c.kind() && c.kind() <= last && c.kind() != value && c.kind() != setting
	})
}

// has reports whether a statement has a trait of the target's construct.
func (t *target) has(s *statement, c trait) bool {
	has := func(s *statement) bool {
		return slices.ContainsFunc(s.traits, func(own trait) bool { return own == c || c == secret && own.kind() == text })
	}
	if c.kind() < sink {
		return has(s) || has(s.inlined()) || c.kind() == variable && slices.ContainsFunc(s.definitions(), has)
	}
	matters := func(input string) bool { return !slices.Contains(t.bystanders, newTrait(variable, input)) }
	return slices.ContainsFunc(hazards(), func(h *compiledHazard) bool {
		return c == h.trait(sink) && (h.hasSink(s) || h.hasSink(s.inlined())) || c == h.trait(splice) && (slices.ContainsFunc(h.spliced(s), matters) || h.takesInput(s))
	})
}

func (t *target) isHazard() bool {
	return slices.ContainsFunc(t.construct, func(c trait) bool { return c.kind() >= sink })
}

// renewed returns the target as it stands in its successor, so that small edits do not add
// up until it cannot be recognised. Of a construct that was split over several
// statements, the successor's part is followed.
func (t target) renewed(successor *statement) target {
	if successor == nil {
		return t
	}
	if t.kept(successor) > 0 {
		t.construct = slices.DeleteFunc(slices.Clone(t.construct), func(c trait) bool { return !t.has(successor, c) })
	}
	if successor.id != t.id && (t.kept(successor) == 0 || slices.Contains(t.construct, secret)) {
		t.construct = distinct(slices.Concat(t.construct, slices.DeleteFunc(wordsOf(successor), func(w trait) bool { return slices.Contains(t.words, w) })), maxConstruct)
	}
	return t.at(successor)
}

// distinct returns the first few distinct traits.
func distinct(traits []trait, limit int) (first []trait) {
	for _, t := range traits {
		if len(first) < limit && !slices.Contains(first, t) {
			first = append(first, t)
		}
	}
	return first
}

// wordsOf returns the first few distinct words of some statements.
func wordsOf(statements ...*statement) (words []trait) {
	for _, s := range statements {
		for _, t := range s.traits {
			if t.isWord() && len(words) < maxWords && !slices.Contains(words, t) {
				words = append(words, t)
			}
		}
	}
	return words
}

// at returns the target as it stands in a statement.
func (t target) at(s *statement) target {
	parts := []*statement{s}
	if slices.ContainsFunc(t.construct, func(t trait) bool { return t.kind() == splice }) {
		// A string that is built for the statement is part of it.
		parts = append(parts, slices.DeleteFunc(slices.Clone(s.definitions()), func(d *statement) bool { return t.kept(d) == 0 })...)
	}
	in := s.file.symbols.At(s.first())
	t.words, t.id, t.line, t.others = wordsOf(parts...), s.id, s.file.lines.hash(s.first()), nil
	t.symbol, t.offset, t.number = nameOf(in), s.first()-in.Start, s.first()
	for _, other := range t.lookalikes(s.near(), s.file.index()) {
		key := other.id
		if key == s.id {
			key = other.place()
		}
		if len(t.others) < maxOthers && !slices.Contains(parts, other) && key != s.place() && !slices.Contains(t.others, key) {
			t.others = append(t.others, key)
		}
	}
	return t
}

// likeness returns the share of their words that a target and a statement have in common:
// of the shorter one's, and of both's. A variable counts half, since it may be renamed.
func (t *target) likeness(s *statement) (ofShorter, ofBoth float64) {
	if s.id == t.id {
		return 1, 1
	}
	return t.sharedWith(s.words())
}

// sharedWith is [target.likeness] for a statement with another ID, given its words.
func (t *target) sharedWith(words []trait) (ofShorter, ofBoth float64) {
	weigh := func(words []trait, test func(trait) bool) (sum float64) {
		for _, word := range words {
			if test != nil && !test(word) {
				continue
			}
			if sum++; word.kind() == variable {
				sum -= 0.5
			}
		}
		return sum
	}
	shared := weigh(words, func(word trait) bool { return slices.Contains(t.words, word) })
	if shared == 0 {
		return 0, 0
	}
	ours, theirs := weigh(t.words, nil), weigh(words, nil)
	return shared / min(ours, theirs), 2 * shared / (ours + theirs)
}

// hasNamesOf reports whether a statement has all of the target's words but its text.
func (t *target) hasNamesOf(s *statement) bool {
	names := slices.DeleteFunc(slices.Clone(t.words), func(w trait) bool { return w.kind() == text })
	return len(names) > 1 && !slices.ContainsFunc(names, func(w trait) bool { return !slices.Contains(s.traits, w) })
}

// lookalikes returns the statements that have some of the target's construct and could
// be what became of it: those of its symbol first, and then the most alike first.
func (t *target) lookalikes(near []*statement, x *index) []*statement {
	likeness := map[*statement]float64{}
	var found []*statement
	for i, s := range slices.Concat(near, x.like(t)) {
		ofShorter, ofBoth := t.likeness(s)
		isSink := func(c trait) bool { return c.kind() == sink && t.has(s, c) }
		alike := ofBoth >= likeAway || i < len(near) && (ofShorter >= likeNearby || t.hasNamesOf(s) || slices.ContainsFunc(t.construct, isSink))
		if _, seen := likeness[s]; seen || !alike || s.outline() != t.outline && len(t.construct) > 0 && t.kept(s) == 0 {
			continue
		}
		if found, likeness[s] = append(found, s), ofBoth; i < len(near) {
			likeness[s]++
		}
	}
	slices.SortStableFunc(found, func(a, b *statement) int { return cmp.Compare(likeness[b], likeness[a]) })
	return found
}
