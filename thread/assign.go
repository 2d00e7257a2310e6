package thread

import (
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

// maxShared is the most findings in one thread, whose marker names them all.
const maxShared = 500

// An assignment is a thread as it is to be, with the findings that join it.
type assignment struct {
	ourThread
	was    ourThread // empty for a thread that is yet to be opened
	anchor span      // of such a thread
	// early is true if its writes rest on a doubt, which the next history no longer shows.
	early bool
}

// A repeat is what a linter's findings have in common if they share a thread.
type repeat struct {
	path, symbol, rule, title, body string
	side                            finding.Side
	severity                        finding.Severity
}

func repeatOf(r *policy.Ruling) (key repeat, ok bool) {
	f := r.Finding
	return repeat{f.Path, r.Record.Symbol, f.RuleID, f.Title, f.Body, f.Side, f.Severity}, r.Record.Deterministic
}

// An assigner places findings in threads.
type assigner struct {
	*plan
	threads []*assignment
	shared  map[repeat]*assignment
	// standing counts the threads that stand for open findings.
	standing int
}

// assign returns the threads that exist and then those to open, with each
// reported finding that is not shown yet placed in one, where it can be.
func (p *plan) assign() []*assignment {
	s := assigner{plan: p, shared: map[repeat]*assignment{}}
	for _, t := range p.state.threads {
		a := &assignment{ourThread: t, was: t}
		a.reports = slices.Clone(t.reports)
		s.threads = append(s.threads, a)
		for _, id := range t.ids() {
			p.home[id] = a
		}
	}
	for _, a := range s.threads {
		live := p.live(a, a.ids())
		if len(live) == 0 {
			continue
		}
		s.standing++
		// A person's decision on the thread would seem to cover a newcomer.
		if key, ok := repeatOf(live[0]); ok && !a.decidedByPerson() && len(p.state.keysIn(a.ID)) == 0 && len(a.reports) == 1 {
			s.shared[key] = a
		}
	}

	var placeless []*policy.Ruling
	for _, r := range p.counting {
		if r.Status.Reported() && !s.place(r) {
			placeless = append(placeless, r)
		}
	}
	for _, r := range placeless { // a later repeat may have found a place
		s.joinRepeats(r)
	}
	return s.threads
}

// place gives a reported finding what it lacks. It returns false if it needs a thread,
// and can have none.
func (s *assigner) place(r *policy.Ruling) bool {
	home := s.home[r.ID]
	switch {
	case s.takeOverMerged(r):
	case home != nil && (!reworked(r) || home.shows(r)):
	case home != nil:
		if !s.followUp(home, r, "Reported in other words", "it may be another problem") && s.open(r) {
			s.home[r.ID].early = true
		}
	case weight(r) < s.Floor, s.joinRepeats(r), s.joinLikely(r), s.linkToOther(r):
	default:
		return s.open(r)
	}
	return true
}

func (s *assigner) joinRepeats(r *policy.Ruling) bool {
	key, ok := repeatOf(r)
	a := s.shared[key]
	if !ok || a == nil || len(a.reports[0].ids) >= maxShared {
		return false
	}
	a.reports[0].ids, s.home[r.ID] = append(a.reports[0].ids, r.ID), a
	return true
}

func (s *assigner) open(r *policy.Ruling) bool {
	anchor, ok := s.anchor(r)
	if !ok || s.Budget > 0 && s.standing >= s.Budget {
		return false
	}
	a := &assignment{anchor: anchor}
	a.reports = []report{{ids: []string{r.ID}}}
	if anchor.NewLine > 0 || anchor.OldLine > 0 {
		a.reports[0].spot = s.spotOf(r, anchor)
	}
	if key, ok := repeatOf(r); ok {
		s.shared[key] = a
	}
	s.threads, s.home[r.ID] = append(s.threads, a), a
	s.standing++
	return true
}
