package code

import (
	"slices"

	"github.com/samefind/samefind/finding"
)

const (
	// maxSightings bounds the places that one search looks at in a file, or in a tree.
	maxSightings = 64
	// maxRenameReach bounds, in tokens, how far from its place renamed code is sought.
	maxRenameReach = 1024
	// firmContext is the number of agreeing tokens beside a line that tell it from its copies.
	firmContext = 6
)

// A search looks for the code of a sketch in the later tree of a change.
type search struct {
	Change
	*Sketch
	trail Trail
	// file and line are where the code is expected. The file is nil if it is gone.
	file *file
	line int
	gone bool
}

// A sighting is a place that holds the flagged code. With no file, it says why
// there is none.
type sighting struct {
	file  *file
	at    int
	state State
	// left and right count the tokens of the sketch's window that agree, the line's
	// own on the right.
	left, right int
	home        bool // in a symbol of the same name or body
	distance    int  // in lines, from where it was expected
}

func (s *search) expect(at finding.Location) {
	s.gone = s.After.Content(at.Path).Presence == Absent
	if s.file, s.line = s.After.file(s.trail.Path), s.trail.Line; s.file != nil {
		return
	}
	if s.file, s.line = s.After.file(at.Path), at.Line; s.file != nil {
		if scope := s.file.named[s.symbol]; scope != nil && !scope.overloaded {
			s.line = min(scope.Start+int(s.offset), scope.End)
		}
	}
}

func (s *search) aligned() bool { return s.trail.Path != "" }

func (s *search) run() sighting {
	if s.file == nil && !s.gone {
		return sighting{state: Unseen}
	}
	var doubtful bool
	if s.file != nil {
		if g, ok := s.sight(s.file, s.file.tokenAt(s.line)); ok && (s.trail.Likeness == 1 || g.home && g.left+g.right == len(s.window)) {
			return g
		}
		// If the file has as many copies as ever, one of them is ours.
		best, count, complete := s.sightAll(s.file)
		if count > 0 && (s.aligned() || count >= int(s.copies) || best.home && s.context(best) >= firmContext) {
			return best
		}
		if g, ok := s.sightRenamed(); ok {
			return g
		}
		doubtful = !complete
	}
	best, count, _ := s.sightAll(nil)
	switch {
	case count > 0 && (s.aligned() && s.substantial() || best.home || s.context(best) >= firmContext):
		return best
	case doubtful, count > 0 && s.substantial() && !s.gone:
		return sighting{state: Ambiguous}
	case s.file == nil:
		return sighting{state: Deleted}
	case s.file.partial() && !s.aligned():
		return sighting{state: Unseen}
	}
	return sighting{state: Rewritten}
}

func (s *search) substantial() bool { return s.span.length > minAnchorTokens }

// context counts the agreeing tokens beside the flagged line.
func (s *search) context(g sighting) int { return g.left + g.right - int(s.to-s.from) }

// sightAll looks for the code in one file or, given nil, in all but the expected
// one. It reports whether it looked at every place that could hold it.
func (s *search) sightAll(f *file) (best sighting, count int, complete bool) {
	index := s.After.index()
	var positions []uint32
	offset := 0
	for i, t := range s.flagged() {
		found := index.all(t)
		if f != nil {
			found = index.within(t, f, 0, len(f.tokens))
		}
		if i == 0 || len(found) < len(positions) {
			positions, offset = found, i
		}
	}
	if complete = len(positions) <= maxSightings; !complete {
		middle := 0
		if s.file != nil {
			middle, _ = slices.BinarySearch(positions, index.position(s.file, s.file.tokenAt(s.line)))
		}
		from := min(max(0, middle-maxSightings/2), len(positions)-maxSightings)
		positions = positions[from : from+maxSightings]
	}
	for _, position := range positions {
		in, at := index.resolve(position)
		if f == nil && in == s.file {
			continue
		}
		if g, ok := s.sight(in, at-offset); ok && !s.another(g) {
			if count++; count == 1 || g.outranks(best) {
				best = g
			}
		}
	}
	return best, count, complete
}

// another reports whether the alignment shows that a sighting is a line that was
// there before, as a copy of ours.
func (s *search) another(g sighting) bool {
	if !s.aligned() {
		return false
	}
	at := finding.Location{Path: g.file.path, Line: int(g.file.lines[g.file.lineOf(g.at)].number)}
	return s.Origin(at).Likeness == 1 && (at.Path != s.trail.Path || at.Line != s.trail.Line || s.trail.Likeness < 1)
}

func (g sighting) outranks(other sighting) bool {
	if g.home != other.home {
		return g.home
	}
	if a, b := g.left+g.right, other.left+other.right; a != b {
		return a > b
	}
	return g.distance < other.distance
}

// sight reports whether the flagged code starts at a token of f.
func (s *search) sight(f *file, at int) (sighting, bool) {
	if at < 0 || commonRun(s.flagged(), 0, f.tokens, at, 1) < int(s.to-s.from) {
		return sighting{}, false
	}
	found, end := f.span(at, len(f.tokens), int(s.span.length))
	g := s.describe(f, at, Intact)
	if found.notes != s.span.notes {
		g.state = Annotated
	}
	return g, found.hash == s.span.hash && s.delimited(g, end)
}

func (s *search) describe(f *file, at int, state State) sighting {
	number := int(f.lines[f.lineOf(at)].number)
	scope := f.scopeAt(number)
	return sighting{
		file: f, at: at, state: state,
		left:     commonRun(s.window, int(s.from)-1, f.tokens, at-1, -1),
		right:    commonRun(s.window, int(s.from), f.tokens, at, 1),
		home:     scope.id == s.symbol && f == s.file || s.symbol != 0 && (scope.leaf == s.leaf || scope.body.Sum() == s.body),
		distance: max(number-s.line, s.line-number),
	}
}

// delimited reports whether nothing was added to the flagged lines: each end is
// the end of a line, or has the neighbour that it had before lines were joined.
func (s *search) delimited(g sighting, end int) bool {
	f := g.file
	starts := g.left > 0 || int(f.lines[f.lineOf(g.at)].first) == g.at
	ends := g.right > int(s.span.length) || int(f.lines[f.lineOf(end-1)].end) == end
	// Past the window there is no neighbour to go by, so the safe answer stands.
	return starts && (ends || int(s.span.length) >= len(s.window)-int(s.from) && int(s.span.length) > int(s.to-s.from))
}

// sightRenamed looks near the expected line for the flagged code under other names.
func (s *search) sightRenamed() (best sighting, ok bool) {
	f, line := s.file, s.flagged()
	middle := f.tokenAt(s.line)
	for at := max(0, middle-maxRenameReach); at <= min(middle+maxRenameReach, len(f.tokens)-len(line)); at++ {
		if !slices.EqualFunc(line, f.tokens[at:at+len(line)], func(a, b token) bool { return a == b || a.kind() == name && b.kind() == name }) {
			continue
		}
		g := s.describe(f, at, Renamed)
		if ok && (best.home && !g.home || best.home == g.home && best.distance <= g.distance) || s.another(g) {
			continue
		}
		found, end := f.span(at, len(f.tokens), int(s.span.length))
		inPlace := g.home || f.named[s.symbol] == nil
		if inPlace && found.shape == s.span.shape && s.namesChanged(g, end) {
			best, ok = g, true
		}
	}
	return best, ok
}

// namesChanged reports whether the code at a sighting differs from the flagged
// code by names that changed throughout the symbol. Swapping one library's
// function or constant for another is no renaming, so a new name that is called
// or selected must be one that the file itself defines.
func (s *search) namesChanged(g sighting, end int) bool {
	f, index := g.file, s.After.index()
	if int(f.lines[f.lineOf(end-1)].end) != end && int(s.span.length) < maxSpanTokens && int(s.to-s.from) < maxLineTokens {
		return false
	}
	scope := f.scopeAt(int(f.lines[f.lineOf(g.at)].number))
	is := func(at int, sign string) bool {
		return at >= 0 && at < len(f.tokens) && f.tokens[at] == newToken(syntax, sign)
	}
	selected := func(at int) bool { return is(at-1, ".") || is(at+1, "(") }
	flagged := s.window[s.from:min(len(s.window), int(s.from)+int(s.span.length))]
	differs := len(flagged) < int(s.span.length)
	for i, old := range flagged {
		at := g.at + i
		if at >= len(f.tokens) || old.kind() != name || old == f.tokens[at] {
			continue
		}
		differs = true
		if index.has(old, f, scope.first, scope.end, func(other int) bool { return is(other-1, ".") == is(at-1, ".") && !is(other+1, "=") }) {
			return false
		}
		if now := f.tokens[at]; selected(at) && !f.defined[now] && !index.has(now, f, 0, len(f.tokens), func(at int) bool { return is(at+1, "=") && !is(at+2, "=") }) {
			return false
		}
	}
	return differs
}
