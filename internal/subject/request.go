package subject

import (
	"slices"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/wording"
)

// What is kept of a finding's request.
const (
	maxSuggestions  = 6
	maxPhrases      = 5 // of one suggestion
	maxPhraseTraits = 4
	maxVerbs        = 8
)

// A request is what a finding asks for, and its symbol lacked.
type request struct {
	suggestions []suggestion
	// verbs are the stems of its heading. A new call or named argument that starts with
	// one, as timeout=5 does for "No timeout", answers it.
	verbs []trait
}

// A suggestion is the new statements of a suggested change, or one piece of code that
// a finding's text holds.
type suggestion []phrase

// A phrase is a statement or a part of one. It is known by a few of its traits or,
// where those do not tell it from the code that it mends, by its spelling.
type phrase []trait

// requestOf returns what a claim asks for at a statement.
func (c *claim) requestOf(at *statement) (r request) {
	near := at.file.around(at.first())
	for i, code := range slices.Concat(c.added, c.spans) {
		var s suggestion
		for _, line := range at.file.parse(code) {
			p := newPhrase(line, near)
			if whole := (phrase{line.spelling()}); p == nil && i < len(c.added) && !line.isComment() && !slices.ContainsFunc(near, whole.isIn) {
				p = whole
			}
			if p != nil && len(s) < maxPhrases {
				s = append(s, p)
			}
		}
		same := func(other suggestion) bool { return slices.EqualFunc(s, other, slices.Equal) }
		if s != nil && !slices.ContainsFunc(r.suggestions, same) {
			if r.suggestions = append(r.suggestions, s); len(r.suggestions) == maxSuggestions {
				break
			}
		}
	}

	var present []trait
	for _, s := range near {
		present = append(present, s.verbs()...)
	}
	for _, word := range at.file.traitsOf(at.tokens) {
		present = append(present, verbsOf(wording.Stems(word))...)
	}
	r.verbs = distinct(slices.DeleteFunc(verbsOf(c.heading), func(verb trait) bool { return slices.Contains(present, verb) }), maxVerbs)
	return r
}

func verbsOf(stems []string) (verbs []trait) {
	for _, stem := range stems {
		verbs = append(verbs, newTrait(call, stem))
	}
	return verbs
}

// verbs returns the stems with which a statement's calls and named arguments start.
func (s *statement) verbs() (verbs []trait) {
	for t, word := range s.file.traitsOf(s.tokens) {
		if t.kind() == call || t.kind() == setting {
			stems := s.file.stems(word)
			verbs = append(verbs, verbsOf(stems[:min(len(stems), 1)])...)
		}
	}
	return verbs
}

// newPhrase returns the traits that tell a statement from those near the target, or nil.
func newPhrase(s *statement, near []*statement) (p phrase) {
	traits := distinct(slices.DeleteFunc(slices.Clone(s.traits), func(t trait) bool {
		return t.kind() == text && s.file.isProgram || t.kind() == selected || t.kind() == indexed
	}), maxWords)
	// Take, each time, the trait that the fewest of the statements still in question have.
	for len(traits) > 0 && len(p) < maxPhraseTraits {
		var fewest []*statement
		at := -1
		for i, t := range traits {
			with := slices.DeleteFunc(slices.Clone(near), func(s *statement) bool { return !phrase{t}.isIn(s) })
			if at < 0 || len(with) < len(fewest) || len(with) == len(fewest) && t.isOperation() && !traits[at].isOperation() {
				at, fewest = i, with
			}
		}
		p, near, traits = append(p, traits[at]), fewest, slices.Delete(traits, at, at+1)
	}
	if len(near) > 0 {
		return nil
	}
	return p
}

// spelling hashes all of a statement's tokens, brackets and quotes too.
func (s *statement) spelling() trait {
	h := fnv.Start
	for _, t := range s.tokens {
		if !t.is(";") {
			h = h.Mix(fnv.Sum(t.text))
		}
	}
	return trait(h.Sum()<<kindBits)&hashMask | spelled
}

// isIn reports whether a statement holds the phrase. A finding's text cannot show whether
// a lone name is called or selected, so any use of it as code will do.
func (p phrase) isIn(s *statement) bool {
	if p[0].kind() == spelled {
		return p[0] == s.spelling()
	}
	return !s.isComment() && !slices.ContainsFunc(p, func(wanted trait) bool {
		return !slices.ContainsFunc(s.traits, func(t trait) bool {
			return t == wanted || t.name() == wanted.name() && t.kind() != text && wanted.kind() != text
		})
	})
}

// isMet reports whether the statements near a target hold two thirds of a suggestion,
// or a call of one of the verbs.
func (r request) isMet(t *target, heir *statement, near []*statement, serious bool) bool {
	bearing := near
	if serious {
		bearing = slices.DeleteFunc(slices.Clone(near), func(s *statement) bool { return !t.isAffectedBy(s, heir) })
	}
	for _, s := range r.suggestions {
		found := slices.DeleteFunc(slices.Clone(s), func(p phrase) bool { return !slices.ContainsFunc(near, p.isIn) })
		bears := func(p phrase) bool { return p[0].kind() == spelled || slices.ContainsFunc(bearing, p.isIn) }
		if 3*len(found) >= 2*len(s) && (slices.ContainsFunc(found, bears) || len(found) > 1 && !t.isHazard()) {
			return true
		}
	}
	return !t.isHazard() && slices.ContainsFunc(bearing, func(s *statement) bool {
		return slices.ContainsFunc(s.verbs(), func(verb trait) bool { return slices.Contains(r.verbs, verb) })
	})
}

// isAffectedBy reports whether new code in a statement can bear on the target. For a
// hazard that stands, only an earlier test or assignment of one of its variables can.
func (t *target) isAffectedBy(s, heir *statement) bool {
	if !t.isHazard() || heir == nil {
		return !t.isHazard()
	}
	shares := slices.ContainsFunc(s.traits, func(w trait) bool { return w.kind() == variable && slices.Contains(t.words, w) })
	return s.index < heir.index && shares && (s.tokens[0].is("if", "unless", "assert") || slices.Contains(heir.definitions(), s))
}
