package subject

import (
	"slices"
	"strings"
)

// construct returns the traits of a statement that the claim is about: to remove or
// replace any of them is to fix it. They are those of its hazard or, without one, its
// operators and constants, and the operations and variables that the claim names or, if
// it names none, all of them. Text counts only where it is what is wrong.
func (c *claim) construct(s *statement) []trait {
	if found := c.hazardTraits(s); len(found) > 0 && !c.secret {
		return found
	}
	var operations, variables, texts byMention
	var always []trait
	for t, word := range s.file.traitsOf(s.tokens) {
		switch weight := c.weight(word); t.kind() {
		case text:
			texts.add(t, weight == cited || isPattern(word) || !s.file.isProgram && weight >= resembled)
		case operator, value:
			always = append(always, t)
		case variable:
			variables.add(t, weight >= mentioned)
		case selected, indexed, control:
			if weight == cited || weight >= mentioned && t.kind() != control {
				operations.add(t, true)
			}
		default:
			operations.add(t, weight >= resembled)
		}
	}
	switch all := slices.Concat(texts.named, texts.rest); {
	case all == nil, s.file.language.IsProse() && texts.named != nil && !c.secret:
	case c.secret || c.isHardCoded:
		return append([]trait{secret}, all...)
	case variables.namedOrAll() == nil || s.takesOnlyLiterals():
		texts.named, operations.rest = all, nil // it is given nothing else to be wrong about
	case variables.named != nil && slices.ContainsFunc(s.tokens, func(t token) bool { return t.is(interpolation, "+", "%") }):
		texts.named = nil // the text only surrounds what is wrong
	}
	return slices.Concat(operations.namedOrAll(), texts.named, always, variables.namedOrAll())
}

// byMention holds traits by whether a claim names them.
type byMention struct{ named, rest []trait }

func (s *byMention) add(t trait, named bool) {
	if named {
		s.named = append(s.named, t)
	} else {
		s.rest = append(s.rest, t)
	}
}

func (s *byMention) namedOrAll() []trait {
	if s.named != nil {
		return s.named
	}
	return s.rest
}

// takesOnlyLiterals reports whether a statement assigns, or calls a function with, nothing
// that has a name.
func (s *statement) takesOnlyLiterals() bool {
	_, given := s.tokens.assignment()
	if open := slices.IndexFunc(s.tokens, token.opens); given == nil && open > 0 && s.tokens.isCall(open-1) {
		given = s.tokens[open:]
	}
	return given != nil && !slices.ContainsFunc(given, func(t token) bool { return t.class == name })
}

// isPattern reports whether a word of a string is code in its own right, as a regular
// expression is.
func isPattern(word string) bool { return len(word) > 1 && strings.ContainsAny(word, "^*+[|") }

// hazardsAt returns the claim's hazards that a statement has, and whether it has their
// sinks. Of those that "injection" may mean, the sink tells which it is.
func (c *claim) hazardsAt(s *statement) (found []*compiledHazard, withSink bool) {
	for _, h := range c.hazards {
		if h.hasSink(s) && (!c.isHinted || h.spliced(s) != nil) {
			found = append(found, h)
		}
	}
	if found != nil || c.isHinted {
		return found, found != nil
	}
	return slices.DeleteFunc(slices.Clone(c.hazards), func(h *compiledHazard) bool { return h.spliced(s) == nil }), false
}

// hazardTraits returns the traits of the claim's hazards that a statement has.
func (c *claim) hazardTraits(s *statement) (traits []trait) {
	found, withSink := c.hazardsAt(s)
	spliceAlone := slices.ContainsFunc(found, func(h *compiledHazard) bool { return h.anySink && h.spliced(s) != nil })
	for _, h := range found {
		if h.spliced(s) != nil {
			traits = append(traits, h.trait(splice))
		}
		if withSink && !spliceAlone {
			traits = append(traits, h.trait(sink))
		}
	}
	return traits
}

// bystanders returns the inputs of a statement's strings that the claim is not about,
// if it names others as code.
func (c *claim) bystanders(s *statement) (bystanders []trait) {
	namesOne := false
	found, _ := c.hazardsAt(s)
	for _, h := range found {
		for _, input := range h.spliced(s) {
			switch weight := c.weight(input); {
			case weight == cited, weight == mentioned && len(c.file.stems(input)) > 1:
				namesOne = true
			case weight < mentioned:
				bystanders = append(bystanders, newTrait(variable, input))
			}
		}
	}
	if !namesOne {
		return nil
	}
	return distinct(bystanders, maxOthers)
}
