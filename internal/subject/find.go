package subject

import (
	"slices"
	"sort"

	"github.com/samefind/samefind/finding"
)

// A lookup holds what a revision shows of a target.
type lookup struct {
	// successor is the statement that it has most likely become, or nil.
	successor *statement
	// near holds the statements of the symbol in which it was expected.
	near   []*statement
	stands bool // its whole construct is still there
}

// find looks for a target that was last seen in the file at was, and is expected at now.
func (t *target) find(was string, now finding.Location, c Change) (seen lookup) {
	f, line := c.After.file(now.Path), now.Line
	if f != nil {
		line = t.lineIn(f, line)
		seen.near = f.around(line, nearReach)
	}
	unchanged := slices.DeleteFunc(slices.Clone(seen.near), func(s *statement) bool { return !t.isUnchanged(s) || t.kept(s) < len(t.construct) })
	if len(unchanged) > 0 {
		distance := func(s *statement) int { return max(s.first()-line, line-s.first()) }
		return lookup{slices.MinFunc(unchanged, func(a, b *statement) int { return distance(a) - distance(b) }), seen.near, true}
	}

	// An earlier revision tells what is old only if it shows the target as it was last seen.
	var self *statement
	if old := c.Before.file(was); old != nil && c.Before.tree != c.After.tree {
		self = t.statementIn(old)
	}
	// It has moved only if nothing that is left in its place resembles it as much.
	var left float64
	for _, s := range seen.near {
		if _, ofBoth := t.likeness(s); !t.isOther(s) && !s.isComment() {
			left = max(left, ofBoth)
		}
	}
	successors := slices.DeleteFunc(t.lookalikes(seen.near, c.After.index()), func(s *statement) bool {
		_, ofBoth := t.likeness(s)
		return s.file == f && t.isOther(s) || !slices.Contains(seen.near, s) && (ofBoth <= left && s.id != t.id || self != nil && predates(s, self, c.Before))
	})
	if len(successors) > 0 {
		seen.successor = slices.MaxFunc(successors, func(a, b *statement) int { return t.kept(a) - t.kept(b) })
		seen.stands = !t.isReordered(seen.successor) && !slices.ContainsFunc(t.construct, func(c trait) bool {
			return !slices.ContainsFunc(successors, func(s *statement) bool { return t.has(s, c) }) && !t.isRenamed(c, seen)
		})
	}
	if seen.stands || f == nil {
		return seen
	}
	for _, s := range seen.near {
		if !t.isOther(s) && !s.isComment() && (t.hasAnotherSecret(s) || t.callsRenamed(s, c.After.index())) {
			return lookup{s, seen.near, true}
		}
	}
	// A quote that the lexer misreads turns the code after it into a string, or back.
	if f.lines.has(t.line^quotedLine) && !f.lines.has(t.line) {
		return lookup{nil, seen.near, true}
	}
	return seen
}

// predates reports whether earlier code has a statement, apart from the target's own.
func predates(s, self *statement, before *Code) bool {
	isIn := func(x *index) bool {
		return slices.ContainsFunc(x.byOutline().of(s.outline()).first(maxReported), func(p posting) bool {
			f, i := x.resolve(p)
			old := f.statement(i)
			return old != self && (s.outline() != self.outline() || old.id == s.id && (s.id != self.id || old.file.path == s.file.path && old.place() == s.place()))
		})
	}
	// Mostly its own file has it, and the others need not be read.
	own := before.file(s.file.path)
	return own != nil && isIn(own.index()) || isIn(before.index())
}

// lineIn returns the line at which a target would stand if nothing in its symbol had
// changed. The given line stands in if there is no such symbol, and tells overloads apart.
func (t *target) lineIn(f *file, line int) int {
	overloads := f.named()[t.symbol]
	if overloads == nil {
		return line
	}
	i := sort.Search(len(overloads)-1, func(i int) bool { return int(overloads[i].Last) >= line })
	return min(int(overloads[i].First)+t.offset, int(overloads[i].Last))
}

// statementIn returns the target's statement, if a file has that where it was last seen.
func (t *target) statementIn(f *file) *statement {
	from, end := f.indexesBetween(t.number, t.number)
	if i := slices.IndexFunc(f.summaries[from:end], func(s summary) bool { return s.id == t.id }); i >= 0 {
		return f.statement(from + i)
	}
	return nil
}

// isIn reports whether a lookup shows the target itself in its symbol, and not
// merely something that it could have become.
func (t *target) isIn(seen lookup) bool {
	if seen.successor == nil || !slices.Contains(seen.near, seen.successor) {
		return false
	}
	_, ofBoth := t.likeness(seen.successor)
	return ofBoth >= likeItself
}

func (t *target) isUnchanged(s *statement) bool { return s.id == t.id && !t.isOther(s) }

func (t *target) isOther(s *statement) bool {
	return slices.Contains(t.others, s.id) || s.id == t.id && slices.Contains(t.others, s.place())
}

// kept counts the traits of the target's construct that a statement has.
func (t *target) kept(s *statement) (n int) {
	for _, c := range t.construct {
		if t.has(s, c) {
			n++
		}
	}
	return n
}

// isReordered reports whether a statement is the target with its variables swapped.
func (t *target) isReordered(s *statement) bool {
	words := wordsOf(s)
	return !t.isHazard() && s.outline() == t.outline && !slices.Equal(words, t.words) &&
		slices.Equal(slices.Sorted(slices.Values(words)), slices.Sorted(slices.Values(t.words)))
}

// isRenamed reports whether a trait is about a variable whose name is gone from the
// whole symbol, while the target's successor has a new one.
func (t *target) isRenamed(c trait, seen lookup) bool {
	hasOld := func(s *statement) bool { return slices.Contains(s.traits, c.as(variable)) }
	isNew := func(w trait) bool { return w.kind() == variable && !slices.Contains(t.words, w) }
	return (c.kind() == variable || c.kind() == selected || c.kind() == indexed) &&
		!slices.ContainsFunc(seen.successor.near(), hasOld) && slices.ContainsFunc(wordsOf(seen.successor), isNew)
}

// hasAnotherSecret reports whether a statement is the target with one secret put for another.
func (t *target) hasAnotherSecret(s *statement) bool {
	ofShorter, _ := t.likeness(s)
	isNew := func(w trait) bool { return w.kind() == text && !slices.Contains(t.words, w) }
	return slices.Contains(t.construct, secret) && t.operationOf(s) == t.operation && ofShorter > 0 && slices.ContainsFunc(s.traits, isNew)
}

// callsRenamed reports whether a statement is the target with one call swapped: that of
// a function which the code does not define, for that of one which it does.
func (t *target) callsRenamed(s *statement, x *index) bool {
	for i, now := range s.traits {
		if !x.defined()[now] || slices.Contains(t.words, now) {
			continue
		}
		for _, old := range t.construct {
			restored := &statement{traits: slices.Clone(s.traits)}
			restored.traits[i] = old
			if _, ofBoth := t.likeness(restored); old.kind() == call && !x.defined()[old] && t.operationOf(restored) == t.operation && ofBoth >= likeAway {
				return !s.isHeader() || t.offset == 0
			}
		}
	}
	return false
}
