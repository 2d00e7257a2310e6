package locate

import (
	"slices"

	"github.com/samefind/samefind/finding"
)

const (
	// maxHits bounds the places that a search looks at for one token.
	maxHits = 64
	// firmContext is the number of agreeing tokens beside a line that tell it from its copies.
	firmContext = 6
)

// A search looks for the code of a sketch in the later tree of a change.
type search struct {
	Change
	*Sketch
	path  string // where the code was
	trail Trail
	// file and line are where it is expected. The file is nil if there is no such place.
	file *file
	line int
}

// A hit is a place that holds the flagged code, or that would if its state allowed.
type hit struct {
	file     *file
	at       int // the token at which the flagged line starts
	state    State
	kept     int // tokens of the sketch's window that stand as they did
	context  int // those that do so without a break on either side of the line
	relation relation
	distance int // in lines, from where it was expected
}

// relation says how a hit's symbol is related to the sketch's. Its value is
// the number of kept tokens that it is worth.
type relation int

const (
	unrelated relation = 0
	sameName  relation = 4 // the last part of the name is the same
	sameBody  relation = 8
	ownSymbol relation = 16
)

// run returns the best hit. One without a file gives only a state.
func (s *search) run(at finding.Location) hit {
	s.path, s.trail = at.Path, s.Follow(at, *s.Sketch)
	if s.file, s.line = s.After.file(s.trail.Path), s.trail.Line; s.file == nil {
		s.file = s.After.file(at.Path)
		s.line = s.file.expect(s.Sketch, at.Line)
	}
	gone := s.After.Content(at.Path).Presence == Absent
	if s.file == nil && !gone || s.file != nil && s.file.binary {
		return hit{state: Unseen}
	}

	here, complete := s.findHere(at.Column)
	// Its symbol may have been renamed, while a namesake stands in another file.
	if here.file != nil && here.relation >= sameBody {
		return here
	}
	best := here
	away, count, _ := s.findAll(nil)
	if count > 0 && (s.firm(away) || s.aligned() && s.substantial()) && away.outranks(best) {
		best = away
	}
	if renamed := s.findRenamed(); renamed.outranks(best) {
		best = renamed
	}
	if best.kept < len(s.window) && s.relocate() {
		if renamed := s.findRenamed(); renamed.outranks(best) {
			best = renamed
		}
	}
	if best.file != nil {
		return best
	}

	// A copy with nothing else to speak for it is a lead, and no more.
	var lead hit
	if count > 0 && s.substantial() {
		lead = away
	}
	switch {
	case s.file == nil:
		lead.state = Deleted
	case here.state == Ambiguous, !complete, lead.file != nil:
		lead.state = Ambiguous
	case s.file.partial() && !s.aligned():
		lead.state = Unseen
	default:
		lead.state = Rewritten
	}
	return lead
}

// expect returns the line at which a sketch's code would stand if nothing in its
// symbol had changed.
func (f *file) expect(s *Sketch, line int) int {
	if f == nil {
		return line
	}
	if scope := f.named[s.symbol]; scope != nil && !scope.overloaded {
		return min(scope.Start+int(s.offset), scope.End)
	}
	return line
}

// findHere looks for the code in the file where it is expected.
func (s *search) findHere(column int) (h hit, complete bool) {
	if s.file == nil {
		return hit{}, true
	}
	start := s.file.tokenAt(s.line)
	if i := s.file.lineFrom(s.line); i < len(s.file.lines) && int(s.file.lines[i].number) == s.line {
		start = s.file.lines[i].clipStart(s.file.tokenAtColumn(s.file.lines[i], column))
	}
	h, ok := s.hitAt(s.file, start)
	if ok && (s.trail.Likeness == 1 || h.kept == len(s.window) && s.file.scopeAt(s.line).id == s.symbol) {
		return h, true
	}
	best, count, complete := s.findAll(s.file)
	// If the file has as many copies as ever, one of them may well be ours.
	accounted := s.aligned() || count >= int(s.copies)
	switch {
	case count == 0:
		return hit{}, complete
	case best.relation != unrelated && best.context >= firmContext, accounted && (s.firm(best) || s.substantial()):
		return best, complete
	case accounted, s.file.named[s.symbol] == nil && s.symbol != 0:
		return hit{state: Ambiguous}, complete
	}
	return hit{}, complete
}

func (s *search) aligned() bool { return s.trail.Path != "" }

func (s *search) substantial() bool { return s.span.length > minAnchorTokens }

// firm reports whether more than the flagged code itself speaks for a hit.
func (s *search) firm(h hit) bool { return h.relation != unrelated || h.context >= firmContext }

// findAll looks for the code in one file or, given nil, in all but the expected
// one. It reports whether it looked at every place that could hold it.
func (s *search) findAll(f *file) (best hit, count int, complete bool) {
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
	if complete = len(positions) <= maxHits; !complete {
		middle := 0
		if s.file != nil {
			middle, _ = slices.BinarySearch(positions, index.position(s.file, s.file.tokenAt(s.line)))
		}
		from := min(max(0, middle-maxHits/2), len(positions)-maxHits)
		positions = positions[from : from+maxHits]
	}
	consider := func(in *file, at int) {
		if h, ok := s.hitAt(in, at); ok && (f != nil) == (in == s.file) && !s.another(h) {
			if count++; h.outranks(best) {
				best = h
			}
		}
	}
	for _, position := range positions {
		in, at := index.resolve(position)
		consider(in, at-offset)
	}
	// A common line may still stand among rare words.
	if !complete {
		if h := s.surroundings(); h.file != nil {
			consider(h.file, h.at)
		}
	}
	return best, count, complete
}

// another reports whether the alignment shows that a hit is a line that was
// there before, as a copy of ours.
func (s *search) another(h hit) bool {
	if !s.aligned() {
		return false
	}
	at := finding.Location{Path: h.file.path, Line: h.file.numberOf(h.at)}
	return s.Origin(at).Likeness == 1 && (at.Path != s.trail.Path || at.Line != s.trail.Line || s.trail.Likeness < 1)
}

func (h hit) outranks(other hit) bool {
	if h.file == nil || other.file == nil {
		return h.file != nil
	}
	if a, b := h.kept+int(h.relation), other.kept+int(other.relation); a != b {
		return a > b
	}
	return h.distance < other.distance
}

// hitAt reports whether the flagged code starts at a token of f.
func (s *search) hitAt(f *file, at int) (hit, bool) {
	if commonRun(s.flagged(), 0, f.tokens, at, 1) < len(s.flagged()) {
		return hit{}, false
	}
	found, end := f.span(at, len(f.tokens), int(s.span.length))
	h := s.describe(f, at, Intact)
	if found.notes != s.span.notes {
		h.state = Annotated
	}
	return h, found.hash == s.span.hash && s.delimited(f, at, end)
}

func (s *search) describe(f *file, at int, state State) hit {
	l := &f.lines[f.lineOf(at)]
	number, scope := int(l.number), &f.scopes[l.scope]
	h := hit{file: f, at: at, state: state, distance: max(number-s.line, s.line-number)}
	origin := at - int(s.from)
	h.context = commonRun(s.window, int(s.from)-1, f.tokens, at-1, -1) + commonRun(s.window, int(s.to), f.tokens, origin+int(s.to), 1)
	below := s.window[s.to:]
	h.kept = agreeing(s.window[:s.to], f.tokens, origin) +
		max(agreeing(below, f.tokens, origin+int(s.to)), agreeing(below, f.tokens, int(l.end)))
	switch {
	case scope.id == s.symbol && (f.path == s.path || f.path == s.trail.Path || s.symbol != 0 && scope.body.Sum() == s.body):
		h.relation = ownSymbol
	case s.symbol == 0:
	case scope.id == s.symbol, scope.body.Sum() == s.body:
		h.relation = sameBody
	case scope.leaf == s.leaf:
		h.relation = sameName
	}
	return h
}

// delimited reports whether nothing was added to the flagged lines, which are
// f.tokens[at:end] now: each end is the end of a line, or has the neighbour that
// it had before lines were joined. Where the window does not reach that
// neighbour, the safe answer stands.
func (s *search) delimited(f *file, at, end int) bool {
	before, after := int(s.from)-1, int(s.from)+int(s.span.length)
	starts := int(f.lines[f.lineOf(at)].first) == at || before >= 0 && s.window[before] == f.tokens[at-1]
	ends := int(f.lines[f.lineOf(end-1)].end) == end
	if !ends && after < len(s.window) {
		return starts && s.window[after] == f.tokens[end]
	}
	return starts && (ends || len(s.window)-int(s.to) == maxContextTokens)
}
