package evolution

import (
	"cmp"
	"slices"
	"sync"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/fate"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/subject"
)

// evidence is what the code shows of an earlier finding. For a model's finding, the
// fate is Edited only if it was fixed.
type evidence struct {
	fate.Whereabouts
	subject.Verdict
	subject subject.Subject // as it stands now
}

// examine returns the evidence on the earlier findings at some positions.
func (c Comparison) examine(positions []int, facts Facts) []evidence {
	places := facts.trace(c.traceable(positions))
	all := make([]evidence, len(positions))
	parallel.Each(len(all), func(i int) {
		all[i].Whereabouts = places[i]
		if was := c.earlier.entry(positions[i]); was.isModels() && was.Record.Side != finding.OldSide {
			all[i].followSubject(&was, c.past == nil, facts)
		}
	})
	return all
}

// followSubject lets what a finding is about overrule what became of its flagged lines.
// fresh says that the earlier code is known to be that of its report.
func (e *evidence) followSubject(was *Entry, fresh bool, facts Facts) {
	s, sure := was.Subject, true
	if s.IsZero() {
		report, sketch := reportOf(was.Finding, &was.Record, &was.Tracked, facts.takenEarlier), opaque.Open(&was.Record.Evidence).Code()
		if fresh || was.Open() && hasCodeAt(facts.Code.Before, &was.Record) {
			s = subject.Of([]subject.Report{report}, s, facts.statements.Before)
		} else if e.Fate == fate.Edited || e.Renamed {
			s, sure = subject.Recover(report, sketch, e.Record.Location, facts.statements.After), false
		}
	}
	e.subject, e.Verdict = s.Follow(was.Record.Path, e.Record.Location, facts.statements)
	if !sure {
		e.subject = was.Subject
	}
	// Where a subject or a file is known only in part, the flagged lines must agree.
	sure = sure && facts.Code.After.Content(e.Record.Path).Data != nil
	edited := e.Fate == fate.Edited || e.Fate == fate.FileDeleted
	switch {
	case e.State == subject.Unknown:
		if e.Fate == fate.Edited {
			e.Fate = fate.Disturbed
		}
	case e.State == subject.Fixed && facts.Partial, !sure && !edited && !e.Renamed:
		e.subject, e.Verdict = was.Subject, subject.Verdict{}
	case e.State == subject.Fixed && e.Fate == fate.FileDeleted && e.At.Path == "":
	case e.State == subject.Fixed:
		// If the code comes back, it is known by what it was.
		e.Fate, e.Record.Evidence = fate.Edited, was.Record.Evidence
	case e.State == subject.Untouched:
		e.Fate = fate.Untouched
	default:
		e.Fate = fate.Disturbed
	}
	if e.At.Path != "" && e.At.Path != e.Record.Path && e.Fate != fate.Edited {
		e.Record.Location = e.At
	}
}

// hasCodeAt reports whether a tree has a record's code at the record's own place.
func hasCodeAt(tree *code.Tree, r *fingerprint.Record) bool {
	there, _ := opaque.Tree(tree).Sketch(r.Location)
	return opaque.Open(&r.Evidence).Code().Compare(there).SameLine
}

func reportOf(f finding.Finding, r *fingerprint.Record, t *Tracked, taken func() map[finding.Location]bool) subject.Report {
	if f.Body == "" {
		f.Body = t.Excerpt
	}
	return subject.Report{Finding: f, Rule: r.Rule, Serious: t.Serious || t.Record.Serious(), Secret: t.Record.Secret, Taken: taken}
}

// linesOf returns a function that gives the first lines of some records.
func linesOf(records []fingerprint.Record) func() map[finding.Location]bool {
	return sync.OnceValue(func() map[finding.Location]bool {
		lines := make(map[finding.Location]bool, len(records))
		for i := range records {
			lines[finding.Location{Path: records[i].Path, Line: records[i].Line}] = true
		}
		return lines
	})
}

// describeSubject notes what a model's finding is about, given what it was about so far.
func (e *Entry) describeSubject(o *Observation, earlier subject.Subject, facts Facts) {
	if earlier.IsZero() && !slices.ContainsFunc(e.Current, func(at int) bool { return !o.records[at].Deterministic }) {
		return
	}
	var reports []subject.Report
	for _, at := range e.Current {
		reports = append(reports, reportOf(o.findings[at], &o.records[at], &e.Tracked, facts.taken))
	}
	// The order of the input must not matter.
	slices.SortFunc(reports, func(a, b subject.Report) int {
		return cmp.Or(match.CompareLocations(&a.Location, &b.Location), cmp.Compare(a.Title, b.Title), cmp.Compare(a.Body, b.Body))
	})
	if len(reports) > 1 {
		reports = slices.Insert(reports, 0, reportOf(e.Finding, &e.Record, &e.Tracked, facts.taken))
	}
	e.Subject = subject.Of(reports, earlier, facts.statements.After)
}

// returned gives the positions of the resolved findings whose code has come back though
// the review does not report them, and the evidence on each.
func (c Comparison) returned(facts Facts) (positions []int, shown []evidence) {
	closed := slices.DeleteFunc(unpaired(len(c.earlier.ids), c.matching.Pairs), func(at int) bool {
		return at < c.earlier.open || !c.earlier.withoutText(at).MayReturn()
	})
	for i, e := range c.examine(closed, facts) {
		t := c.earlier.withoutText(closed[i]).Tracked
		byCode := t.ClosedBy == ByFix || t.ClosedBy == ByDeletion || t.ClosedBy == "" && !c.past.disposed(t.ID)
		switch {
		case t.ClosedBy == ByLeavingDiff && facts.Diff != nil && !facts.inDiff(t.Record.Location):
			continue
		case e.Back:
		case e.State == subject.Unknown && byCode && e.Fate == fate.Untouched:
		case t.ClosedBy == ByLeavingDiff && facts.Diff != nil && e.Fate == fate.Untouched:
		case sameHead(t.Head, c.current.head) && e.SameFile: // what fixed it was elsewhere
		default:
			continue
		}
		positions, shown = append(positions, closed[i]), append(shown, e)
	}
	return positions, shown
}

// MayReturn reports whether a model's finding was closed by a change to the code, so
// that it opens again if that is undone. [Facts.Code] should hold its file.
func (t Tracked) MayReturn() bool {
	return t.isModels() && (t.Outcome == Fixed || t.Outcome == NoLongerApplicable || t.ClosedBy == ByFix)
}

// isModels reports whether a model has reported the finding, whether or not a linter has too.
func (t *Tracked) isModels() bool { return !t.Record.Deterministic || !t.Subject.IsZero() }
