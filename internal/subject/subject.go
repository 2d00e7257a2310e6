package subject

import (
	"cmp"
	"slices"

	"github.com/samefind/samefind/finding"
)

// What is kept of a finding's code.
const (
	maxTargets = 3
	maxRelated = 8
)

// A Report is one report of a finding, with what its record says of it.
type Report struct {
	finding.Finding
	Rule            string
	Serious, Secret bool
	// Taken returns the first lines of its review's findings. It may be nil.
	Taken func() map[finding.Location]bool
}

// A Subject describes what a finding is about. The zero value means that there was
// no code to look at.
type Subject struct {
	// Every tracked finding has a subject, and a linter's is zero, so that must be small.
	// What it points to is never modified.
	*description
}

type description struct {
	// targets has more than one element only where reports leave it open which is meant.
	targets []target
	// lenient is true for a finding that is not serious. Any edit to a target then fixes it,
	// unless only names and wrapping change, and so does one to another reported
	// statement that fits its words. related holds the outlines of those.
	lenient bool
	related []uint32
	request request
	// Hashes of the file, and of the symbol around the first target, at the last report.
	file, near uint32
	// state is what the last call of Follow found.
	state State
}

// IsZero reports whether there was no code to look at.
func (s Subject) IsZero() bool { return s.description == nil || s.file == 0 }

// copy returns a subject whose fields may be read and set.
func (s Subject) copy() Subject { return Subject{new(*cmp.Or(s.description, &description{}))} }

// Of returns the subject of a finding's reports in one review, the first of which stands
// for them all. earlier is its subject so far, as [Subject.Follow] left it in this code.
func Of(reports []Report, earlier Subject, code *Code) Subject {
	f := code.file(reports[0].Path)
	if f == nil || reports[0].Side == finding.OldSide {
		return Subject{}
	}
	s := Subject{&description{file: f.digest, lenient: !reports[0].Serious}}
	for _, r := range reports {
		if r.Path == f.path && r.Line > 0 && r.Side != finding.OldSide {
			s.add(r, f)
		}
	}
	var standing []target
	for _, t := range earlier.copy().targets {
		if now := t.statementIn(f); now != nil {
			t.operation, t.outline = t.operationOf(now), now.outline()
			standing = append(standing, t)
		}
	}
	if s.targets = merge(s.targets, standing); s.targets != nil {
		t := &s.targets[0]
		near := f.around(t.number, nearReach)
		if s.near = digestOf(near); s.request.isMet(t, t.statementIn(f), near) {
			s.request = request{} // it was made of another statement
		}
	}
	return s
}

func (s *Subject) add(r Report, f *file) {
	c := newClaim(r, f)
	chosen, related := c.choose(r)
	if len(chosen) > 0 && s.targets == nil && !r.Secret {
		s.request = c.requestOf(chosen[0].statement, r.Serious)
		for i := 0; s.lenient && i < min(len(related), maxRelated); i++ {
			s.related = append(s.related, related[i].outline())
		}
	}
	for _, n := range chosen {
		s.targets = append(s.targets, newTarget(n.statement, c, n.fit).at(n.statement))
	}
}

// merge returns the targets of a new and of earlier reports, the best first.
func merge(latest, earlier []target) (kept []target) {
	all := slices.Concat(unbeaten(latest, earlier), unbeaten(earlier, latest))
	slices.SortStableFunc(all, func(a, b target) int { return cmp.Compare(b.fit, a.fit) })
	for _, t := range all {
		if len(kept) < maxTargets && !slices.ContainsFunc(kept, t.isSame) {
			kept = append(kept, t)
		}
	}
	return kept
}

// unbeaten returns some targets without those that fit poorly, where a rival fits twice as
// well. If the two do the same, each may have the problem. And if both sides left it open
// whether the rival is meant, to say so twice settles nothing.
func unbeaten(targets, rivals []target) []target {
	return slices.DeleteFunc(slices.Clone(targets), func(t target) bool {
		return t.fit < hazardous && slices.ContainsFunc(rivals, func(r target) bool {
			inDoubt := len(rivals) > 1 && slices.ContainsFunc(targets, r.isSame)
			return r.fit > 2*t.fit && r.operation != t.operation && !inDoubt
		})
	})
}

func (t target) isSame(other target) bool { return t.id == other.id && t.number == other.number }

// State says what became of a subject since its last report.
type State uint8

// The states, from the least change to the most.
const (
	Unknown   State = iota // there is no statement to check
	Untouched              // its symbol is unchanged
	Disturbed              // its symbol changed, and its statement does what it did
	Altered                // its statement does more or other things, and the construct stands
	Fixed                  // the construct was removed or replaced, or its request was met
)

// A Verdict is what a revision shows of a subject.
type Verdict struct {
	State
	// At is where its statement is now, if that is known.
	At finding.Location
	// SameFile is true if its file is known to have the code that it had at the last report.
	SameFile bool
	// Back is true if its code is again as it was reported, after Follow had seen it change.
	Back bool
}

// Follow says what became of a subject, and returns it as it stands now. was is the path
// at which it was last seen, and now is where its flagged line went. Before may lack its
// revision.
func (s Subject) Follow(was string, now finding.Location, c Change) (Subject, Verdict) {
	if s.description == nil {
		return s, Verdict{}
	}
	s = s.copy()
	f := c.After.file(now.Path)
	v := Verdict{SameFile: f != nil && f.digest == s.file}
	if s.targets == nil || f == nil && !c.After.lacks(now.Path) {
		return s, v
	}
	var first lookup
	var standing []target
	var present, edited bool
	for i, t := range s.targets {
		seen := t.find(was, now, c)
		if i == 0 || seen.stands && standing == nil {
			first, present = seen, t.isIn(seen)
		}
		edited = edited || !seen.stands || seen.successor != nil && seen.successor.outline() != t.outline
		if seen.stands {
			standing = append(standing, t.renewed(seen.successor))
		}
	}
	gone := standing == nil
	if !gone {
		s.targets = standing
	}
	near := first.near
	if first.successor != nil {
		v.At, near = finding.Location{Path: first.successor.file.path, Line: first.successor.first()}, first.successor.near()
	}
	switch {
	case gone, s.request.isMet(&s.targets[0], first.successor, near), s.lenient && (edited || c.After.lacksAny(s.related, near)):
		v.State = Fixed
	case digestOf(near) == s.near:
		v.State = Untouched
	case first.successor != nil && !slices.ContainsFunc(s.targets, func(t target) bool { return t.operation == t.operationOf(first.successor) }):
		v.State = Altered
	default:
		v.State = Disturbed
	}
	v.Back = s.state == Fixed && v.State < Fixed && present || s.state > Untouched && v.State == Untouched
	s.state = v.State
	return s, v
}
