package evolution

import (
	"cmp"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fate"
	"github.com/samefind/samefind/internal/subject"
)

// lapseAfter is the number of misses that resolves a finding that is not serious.
const lapseAfter = 3

// absences decides what it means that open findings were not reported again.
type absences struct {
	Facts
	producers producers
	head      string
	// missedAt is what a miss is counted under, or "" if misses do not count.
	missedAt string
	// By ID:
	disposed  map[string]finding.DispositionKind
	dismissed map[string]bool
	doubted   map[string]bool
	// judgedFixed holds the judge's answers: true if it quoted the change that fixed
	// the finding, and false if it said that the finding still stands.
	judgedFixed map[string]bool
}

func (c Comparison) newAbsences(facts Facts, accepted []finding.Disposition) *absences {
	a := &absences{
		Facts:     facts,
		producers: producersOf(c.current.review.Runs),
		head:      c.current.head,
		disposed:  kindsByID(accepted),
		dismissed: map[string]bool{},
		doubted:   map[string]bool{},
	}
	if !c.outdated() {
		a.missedAt = cmp.Or(a.head, c.key)
	}
	for _, id := range facts.Dismissed {
		a.dismissed[id] = true
	}
	for _, p := range c.matching.Unsure {
		a.doubted[c.earlier.ids[p.Before]] = true
	}
	return a
}

// settle moves an earlier finding to where its code is now, and classifies it.
func (a *absences) settle(e *Entry, now evidence) {
	now.Record.Severity, now.Record.Secret = e.Record.Severity, e.Record.Secret
	// Code that moved to a file which the diff does not show has not been taken back.
	e.InDiff = e.InDiff && now.Record.Path == e.Record.Path
	e.Record, e.Finding.Location = now.Record, now.Record.Location
	if e.Subject = now.subject; !e.Open() {
		e.Misses, e.MissedAt = 0, a.missedAt
		stays("not reported again, but the code that it was about has come back").applyTo(e)
		return
	}

	a.decide(&e.Tracked, now.Fate).applyTo(e)
	if _, judged := a.judgedFixed[e.ID]; judged && e.Open() && now.State == subject.Fixed {
		// The judge's no must outlast this review, so a fix is now a change to the code that it saw.
		e.Subject = subject.Of([]subject.Report{reportOf(e.Finding, &e.Record, &e.Tracked, a.taken)}, subject.Subject{}, a.statements.After)
	}
	if e.Outcome == Fixed && a.doubted[e.ID] {
		e.Outcome = Unknown
		e.Reason += ", but a new finding may be the same problem"
	}
}

// decide follows the list in the documentation of [Comparison.Classify], and
// counts the miss if there is one.
func (a *absences) decide(t *Tracked, became fate.Fate) decision {
	if kind, ok := a.disposed[t.ID]; ok {
		return decision{ByDisposition, outcomeOf(kind), "a disposition quotes the current code to show that it is " + string(kind)}
	}
	seen := a.producers.of(t, became)
	fixed, judged := a.judgedFixed[t.ID]
	switch {
	case became == fate.FileDeleted:
		return decision{ByDeletion, NoLongerApplicable, "its file was deleted"}
	case t.InDiff && a.Diff != nil && !a.Partial && !a.inDiff(t.Record.Location):
		return decision{ByLeavingDiff, NoLongerApplicable, "its file is no longer part of the pull request"}
	case len(seen) == 0:
		return stays("no producer that reported it took part in this review")
	case seen.incomplete():
		return stays("not reported again, but the run is incomplete")
	case !seen.cover(a.toCover(t.Record.Location, became)):
		return stays("not reported again, but the run did not cover it")
	case seen.conclusive(t) && (became == fate.Edited || became == fate.Disturbed && t.Record.Line == 0 && !a.Partial):
		return decision{ByLinter, Fixed, "its code changed, and the linter no longer reports it"}
	case seen.conclusive(t):
		return decision{ByLinter, Unknown, "the linter no longer reports it"}
	case a.dismissed[t.ID]:
		return decision{ByPerson, Unknown, "not reported again, and a person resolved its thread"}
	case fixed:
		return decision{ByJudge, Fixed, "not reported again, and the judge quotes the change that fixed it"}
	case became == fate.Edited && !judged:
		return decision{ByFix, Fixed, "not reported again, and the code that it is about was removed, replaced or changed as it asks"}
	case sameHead(t.Head, a.head):
		return stays("not reported again, but the head is the same")
	case a.TrustOmission:
		return decision{ByOmission, Unknown, "not reported again by a reviewer whose omissions are trusted"}
	}

	if a.missedAt != "" && a.missedAt != t.MissedAt {
		t.Misses, t.MissedAt = t.Misses+1, a.missedAt
	}
	switch {
	case t.Serious || t.Record.Serious():
		return stays("not reported again, but it is serious and nothing shows that it is gone")
	case judged && t.Misses < lapseAfter:
		return stays("not reported again, but the judge says that it is not fixed")
	case became == fate.Untouched && t.Misses < lapseAfter:
		return stays("not reported again, but its code is unchanged")
	case became == fate.Untouched, judged:
		return decision{ByLapse, Unknown, "it lapsed: three reviews of later heads did not report it"}
	case became == fate.Disturbed:
		return decision{ByLapse, Unknown, "not reported again, and code near it changed"}
	}
	return decision{ByLapse, Unknown, "not reported again, and there is no code to check"}
}

// missed reports whether a finished run of one of a finding's reporters covered it.
func (a *absences) missed(t *Tracked, became fate.Fate) bool {
	seen := a.producers.of(t, became)
	return !seen.incomplete() && seen.cover(a.toCover(t.Record.Location, became))
}

// toCover returns the place that a run must have covered to miss a finding.
// Lines that were edited back out of the diff are in no range that a run could
// name, so for them any part of the file will do.
func (a *absences) toCover(at finding.Location, became fate.Fate) finding.Location {
	if file := a.Diff.File(at.Path, at.Side); file != nil && became == fate.Edited {
		if _, hunk := file.Line(at.Line, at.Side); hunk == nil {
			return finding.Location{Path: at.Path}
		}
	}
	return at
}

// sameHead reports whether two heads are known to be one.
func sameHead(a, b string) bool { return a != "" && a == b }
