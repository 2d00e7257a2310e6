package code

import "slices"

// maxRenameReach bounds, in tokens, how far from its place renamed code is sought.
const maxRenameReach = 512

// relocate moves the expected place to where the code's surroundings are, if its
// symbol is not where it was. It reports whether it did.
func (s *search) relocate() bool {
	if s.trail.Likeness > 0 || s.file != nil && s.file.path == s.path && (s.file.named[s.symbol] != nil || s.symbol == 0) {
		return false
	}
	f, at := s.surroundings()
	if f == nil || s.another(sighting{file: f, at: at}) {
		return false
	}
	s.file, s.line = f, f.numberOf(min(at+int(s.anchor-s.from), len(f.tokens)-1))
	return true
}

// surroundings returns the place at which most words of the window stand as they
// did, if a fair part of them do. Any rare one says where to look.
func (s *search) surroundings() (best *file, start int) {
	const maxLeads = 8
	index, words := s.After.index(), make([]int, 0, len(s.window))
	for i, t := range s.window {
		if t.kind() != syntax {
			words = append(words, i)
		}
	}
	most := max(len(words)/2, 2)
	words = slices.DeleteFunc(words, func(i int) bool { return len(index.all(s.window[i])) == 0 })
	slices.SortStableFunc(words, func(i, j int) int { return len(index.all(s.window[i])) - len(index.all(s.window[j])) })
	for _, lead := range words[:min(len(words), maxLeads)] {
		positions := index.all(s.window[lead])
		for _, position := range positions[:min(len(positions), maxSightings)] {
			f, at := index.resolve(position)
			origin, kept := at-lead, 0
			for _, i := range words {
				if origin+i >= 0 && origin+i < len(f.tokens) && f.tokens[origin+i] == s.window[i] {
					kept++
				}
			}
			if at = origin + int(s.from); 2*kept <= most || at < 0 || at >= len(f.tokens) {
				continue
			}
			if s.describe(f, at, Renamed).home {
				kept *= 2
			}
			if kept > most {
				best, start, most = f, at, kept
			}
		}
	}
	return best, start
}

// sightRenamed looks near the expected line for the flagged code under other names.
func (s *search) sightRenamed() (best sighting, ok bool) {
	f, line := s.file, s.flagged()
	if f == nil {
		return sighting{}, false
	}
	alike := func(a, b token) bool { return a == b || a.kind() == name && b.kind() == name }
	middle := f.tokenAt(s.line)
	expected := f.scopeAt(s.line)
	for at := max(0, middle-maxRenameReach); at <= min(middle+maxRenameReach, len(f.tokens)-len(line)); at++ {
		if !slices.EqualFunc(line, f.tokens[at:at+len(line)], alike) {
			continue
		}
		// Outside its own symbol, a line of the same shape needs its neighbours too.
		g := s.describe(f, at, Renamed)
		if !g.home && (f.scopeAt(f.numberOf(at)) != expected || s.keptShape(f, at) < firmContext) || ok && !g.nearer(best) || s.another(g) {
			continue
		}
		if found, end := f.span(at, len(f.tokens), int(s.span.length)); found.shape == s.span.shape && s.delimited(f, at, end) && s.namesChanged(f, at) {
			best, ok = g, true
		}
	}
	return best, ok
}

func (g sighting) nearer(other sighting) bool {
	return g.home && !other.home || g.home == other.home && g.distance < other.distance
}

// keptShape counts the tokens beside the flagged line that stand as they did.
func (s *search) keptShape(f *file, at int) (kept int) {
	for i, t := range s.window {
		if j := at + i - int(s.from); (i < int(s.from) || i >= int(s.to)) && j >= 0 && j < len(f.tokens) && f.tokens[j] == t {
			kept++
		}
	}
	return kept
}

// namesChanged reports whether the code at a token of f differs from the flagged
// code by names that changed throughout the symbol. Swapping one library's
// function or constant for another is no renaming, so a new name that is called
// or selected must be one that the project itself defines.
func (s *search) namesChanged(f *file, start int) bool {
	index, scope := s.After.index(), f.scopeAt(f.numberOf(start))
	is := func(at int, sign string) bool {
		return at >= 0 && at < len(f.tokens) && f.tokens[at] == newToken(syntax, sign)
	}
	assigned := func(at int) bool { return is(at+1, "=") && !is(at+2, "=") }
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
		if (selected || is(at+1, "(")) && !index.defined[now] && !index.has(now, f, 0, len(f.tokens), assigned) {
			return false
		}
	}
	return differs
}
