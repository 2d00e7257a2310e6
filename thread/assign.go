package thread

import (
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/policy"
)

// maxShared is the most findings in one thread, whose marker names them all.
const maxShared = 500

// An assignment is a thread, and the findings that are to join it.
type assignment struct {
	ourThread
	joining []string
	anchor  span // of a thread that is yet to be opened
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

// assign returns the threads that exist and then those to open, with each
// reported finding that lacks a thread placed in one, where it can be.
func (p *plan) assign() []*assignment {
	var threads []*assignment
	shared := map[repeat]*assignment{}
	standing := 0
	for _, t := range p.state.threads {
		a := &assignment{ourThread: t}
		threads = append(threads, a)
		for _, id := range t.ids {
			p.threaded[id] = true
		}
		live := p.live(t.ids)
		if len(live) == 0 {
			continue
		}
		standing++
		// A thread that a person has dealt with would hide a newcomer.
		if key, ok := repeatOf(live[0]); ok && !t.decidedByPerson() {
			shared[key] = a
		}
	}

	var placeless []*policy.Ruling
	join := func(r *policy.Ruling) bool {
		key, ok := repeatOf(r)
		a := shared[key]
		if !ok || a == nil || len(a.ids)+len(a.joining) >= maxShared {
			return false
		}
		a.joining, p.threaded[r.ID] = append(a.joining, r.ID), true
		return true
	}
	for _, r := range p.counting {
		if p.threaded[r.ID] || !r.Status.Reported() || weight(r) < p.Floor || join(r) {
			continue
		}
		anchor, ok := p.anchor(r)
		if !ok || p.Budget > 0 && standing >= p.Budget {
			placeless = append(placeless, r)
			continue
		}
		a := &assignment{anchor: anchor, joining: []string{r.ID}}
		if anchor.NewLine > 0 || anchor.OldLine > 0 {
			a.subject.spot = p.spotOf(r, anchor)
		}
		if key, ok := repeatOf(r); ok {
			shared[key] = a
		}
		threads, p.threaded[r.ID] = append(threads, a), true
		standing++
	}
	for _, r := range placeless { // a later repeat may have found a place
		join(r)
	}
	return threads
}
