package locate

import (
	"slices"

	"github.com/samefind/samefind/internal/lex"
)

// maxRenameReach bounds, in tokens, how far from its place renamed code is sought.
const maxRenameReach = 512

// relocate moves the expected place to where the code's surroundings are, unless
// that is outside a symbol that is still there. It reports whether it did.
func (s *search) relocate() bool {
	if s.trail.Likeness > 0 {
		return false
	}
	h := s.surroundings()
	stayed := s.file != nil && s.file.path == s.path && (s.file.named[s.symbol] != nil || s.symbol == 0)
	if h.file == nil || stayed && h.relation != ownSymbol || s.another(h) {
		return false
	}
	s.file, s.line = h.file, h.file.numberOf(h.at)
	return true
}

// surroundings returns the place at which most of the window stands as it did, if
// about half does. Any rare token of it says where to look.
func (s *search) surroundings() (best hit) {
	const maxLeads = 8
	index, leads := s.After.index(), make([]int, 0, len(s.window))
	for i, t := range s.window {
		if t.kind() != syntax && len(index.all(t)) > 0 {
			leads = append(leads, i)
		}
	}
	slices.SortStableFunc(leads, func(i, j int) int { return len(index.all(s.window[i])) - len(index.all(s.window[j])) })
	consider := func(f *file, at int) {
		if at < 0 || at >= len(f.tokens) {
			return
		}
		if h := s.describe(f, at, Renamed); h.kept > firmContext && h.kept+int(h.relation) > len(s.window)/2 && h.outranks(best) {
			best = h
		}
	}
	for _, lead := range leads[:min(len(leads), maxLeads)] {
		positions := index.all(s.window[lead])
		for _, position := range positions[:min(len(positions), maxHits)] {
			f, at := index.resolve(position)
			if f.tokens[at] != s.window[lead] {
				continue
			}
			consider(f, at+int(s.from)-lead)
			// If the line's length changed, what follows it shows only where it ends.
			if last := at + int(s.to) - lead - 1; lead >= int(s.to) && last >= 0 {
				consider(f, int(f.lines[f.lineOf(last)].first))
			}
		}
	}
	return best
}

// findRenamed looks near the expected line for the flagged code under other names.
func (s *search) findRenamed() (best hit) {
	f, line := s.file, s.flagged()
	if f == nil || f.isData(line) {
		return hit{}
	}
	alike := func(a, b token) bool { return a == b || a.kind() == name && b.kind() == name }
	middle := f.tokenAt(s.line)
	for at := max(0, middle-maxRenameReach); at <= min(middle+maxRenameReach, len(f.tokens)-len(line)); at++ {
		if !slices.EqualFunc(line, f.tokens[at:at+len(line)], alike) {
			continue
		}
		// Outside its own symbol, a line of the same shape needs its surroundings too.
		h := s.describe(f, at, Renamed)
		if h.relation == unrelated && 2*h.kept < len(s.window) || !h.outranks(best) || s.another(h) {
			continue
		}
		if found, end := f.span(at, len(f.tokens), int(s.span.length)); found.shape == s.span.shape && s.delimited(f, at, end) && s.namesChanged(f, at) {
			best = h
		}
	}
	return best
}

// isData reports whether a line looks like a setting, in which a word that changes
// is a value and no name.
func (f *file) isData(line []token) bool {
	return (!lex.HasSymbols(f.path) || NestsData(f.path)) && !slices.ContainsFunc(line, func(t token) bool {
		return t == newToken(syntax, "(") || t == newToken(syntax, "$")
	})
}

// namesChanged reports whether the code at a token of f differs from the flagged
// code by names that changed throughout the symbol. Swapping one library's
// function or constant for another is no renaming, so a new name must be one
// that the project itself defines.
func (s *search) namesChanged(f *file, start int) bool {
	index, scope := s.After.index(), f.scopeAt(f.numberOf(start))
	is := func(at int, sign string) bool {
		return at >= 0 && at < len(f.tokens) && f.tokens[at] == newToken(syntax, sign)
	}
	assigned := func(at int) bool { return isAssigned(f.tokens[at+1:]) }
	flagged := s.window[s.from:min(len(s.window), int(s.from)+int(s.span.length))]
	differs := len(flagged) < int(s.span.length)
	for i, old := range flagged {
		at := start + i
		if at >= len(f.tokens) || old.kind() != name || old == f.tokens[at] {
			continue
		}
		differs = true
		now, selected := f.tokens[at], is(at-1, ".")
		// As a keyword argument or another's member, the old name may well remain.
		if now != scope.leaf && index.has(old, f, scope.first, scope.end, func(other int) bool { return is(other-1, ".") == selected && !assigned(other) }) {
			return false
		}
		variable := !selected && !is(at+1, "(")
		foreign := selected && !is(at-2, "self") && !is(at-2, "this")
		declares := func(other int) bool {
			return assigned(other) && (other != at || !foreign) || variable && (other != at || f.numberOf(at) == scope.Start)
		}
		if !index.defined[now] && !index.has(now, f, 0, len(f.tokens), declares) {
			return false
		}
	}
	return differs
}
