package subject

import (
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/fnv"
	"github.com/samefind/samefind/internal/wording"
)

// What is kept of a finding's request.
const (
	maxSuggestions  = 6
	maxPhrases      = 5 // of one suggestion
	maxPhraseTraits = 4
	maxStems        = 24 // of each kind
)

// A request is what a finding asks for, and its symbol lacked.
type request struct {
	suggestions []suggestion
	// The rest are stems of its text. A new call or named argument that starts with one of
	// verbs answers it, as timeout=5 does for "No timeout". One that starts with one of
	// mentions must also bear directly on the target. Any new name may hold one of topics.
	verbs, mentions, topics []trait
}

// A suggestion is the new statements of a suggested change, or one piece of code that
// a finding's text holds.
type suggestion []phrase

// A phrase is a statement or a part of one. It is known by a few of its traits or,
// where those do not tell it from the code that it mends, by its spelling.
type phrase []trait

// requestOf returns what a claim asks for at a statement.
func (c *claim) requestOf(at *statement, serious bool) (r request) {
	near := at.file.around(at.first(), wideReach)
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

	absent := func(stems []string, present []trait) []trait {
		return distinct(slices.DeleteFunc(traitsOfStems(stems), func(stem trait) bool { return slices.Contains(present, stem) }), maxStems)
	}
	present := append(verbsIn(near), stemsIn([]*statement{at})...)
	if serious {
		r.verbs = absent(c.heading, present)
		direct := append(at.definitions(), at)
		direct = append(direct, slices.DeleteFunc(slices.Clone(at.near()), func(s *statement) bool { return !s.isTest() })...)
		r.mentions = absent(slices.Concat(c.heading, c.advice), slices.Concat(verbsIn(direct), stemsIn([]*statement{at}), r.verbs))
	} else {
		r.verbs = absent(slices.Concat(c.heading, c.advice), present)
		r.topics = absent(slices.Concat(c.heading, wording.Stems(strings.Join(c.spans, " "))), stemsIn(near))
	}
	return r
}

func traitsOfStems(stems []string) (traits []trait) {
	for _, stem := range stems {
		traits = append(traits, newTrait(call, stem))
	}
	return traits
}

// verbsIn returns the stems with which the calls and named arguments of statements start.
func verbsIn(statements []*statement) []trait {
	return stemsOf(statements, 1, func(t trait) bool { return t.kind() == call || t.kind() == setting || t == newTrait(control, "await") })
}

// stemsIn returns the stems of all the names in statements.
func stemsIn(statements []*statement) []trait {
	return stemsOf(statements, maxStems, func(t trait) bool { return t.kind() != text })
}

// stemsOf returns the first few stems of each trait that passes a test.
func stemsOf(statements []*statement, limit int, test func(trait) bool) (found []trait) {
	for _, s := range statements {
		for t, word := range s.file.traitsOf(s.tokens) {
			if test(t) {
				stems := s.file.stems(word)
				found = append(found, traitsOfStems(stems[:min(len(stems), limit)])...)
			}
		}
	}
	return found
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
			return t == wanted || t.as(wanted.kind()) == wanted && t.kind() != text && wanted.kind() != text
		})
	})
}

// isMet reports whether the statements near a target hold two thirds of a suggestion,
// or one of its stems.
func (r request) isMet(t *target, successor *statement, near []*statement) bool {
	direct := slices.DeleteFunc(slices.Clone(near), func(s *statement) bool { return !t.isAffectedBy(s, successor) })
	switch {
	case t.isHazard():
		direct = slices.DeleteFunc(direct, func(s *statement) bool { return s == successor })
	case overlap(verbsIn(near), r.verbs), overlap(verbsIn(direct), r.mentions), r.topics != nil && overlap(stemsIn(near), r.topics):
		return true
	}
	bears := func(p phrase) bool {
		return !t.isHazard() || p[0].kind() == spelled || slices.ContainsFunc(direct, p.isIn)
	}
	return slices.ContainsFunc(r.suggestions, func(s suggestion) bool {
		found := slices.DeleteFunc(slices.Clone(s), func(p phrase) bool { return !slices.ContainsFunc(near, p.isIn) })
		return 3*len(found) >= 2*len(s) && slices.ContainsFunc(found, bears)
	})
}

func overlap(a, b []trait) bool {
	return slices.ContainsFunc(a, func(t trait) bool { return slices.Contains(b, t) })
}

// isAffectedBy reports whether a statement bears directly on the target: it is its successor,
// or an earlier test or assignment of one of its variables.
func (t *target) isAffectedBy(s, successor *statement) bool {
	if successor == nil || s.index >= successor.index {
		return s == successor
	}
	shares := slices.ContainsFunc(s.traits, func(w trait) bool { return w.kind() == variable && slices.Contains(t.words, w) })
	return shares && (s.isTest() || slices.Contains(successor.definitions(), s))
}

func (s *statement) isTest() bool { return s.tokens[0].is("if", "unless", "assert") }
