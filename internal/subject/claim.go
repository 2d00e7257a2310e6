package subject

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/wording"
)

// How much is read of a finding's body, and of each piece of code in it.
const (
	maxProseBytes = 1500
	maxCodeBytes  = 4000
)

// A claim is what a report says, in the form in which code is held against it.
type claim struct {
	file *file
	// Neither a secret nor what is called hard-coded is mended by another literal.
	secret, isHardCoded bool
	// spans are what it writes as code in backticks, and added what its suggestions add.
	spans, added []string
	// removed holds the IDs of the statements that its suggestions take out.
	removed map[uint32]bool
	// Its words in lower case: those of the spans, all of them, and their stems.
	code, words, stems map[string]bool
	// heading holds the stems of its title.
	// advice holds those of its suggestion and then of its body, the last first.
	heading, advice []string
	// hazards are those that it means or, if isHinted, those that it may.
	hazards  []*compiledHazard
	isHinted bool
}

var codeSpan = regexp.MustCompile("`([^`\n]+)`")

var hardCoded = regexp.MustCompile(`(?i)hard.?cod`)

func newClaim(r Report, f *file) *claim {
	c := &claim{file: f, secret: r.Secret, removed: map[uint32]bool{}, code: map[string]bool{}, heading: wording.Stems(r.Headline())}
	c.isHardCoded = hardCoded.MatchString(r.Headline())
	prose := r.Title + "\n" + wording.Excerpt(r.Body, maxProseBytes)
	stems := wording.Stems(prose)
	c.words, c.stems = setOf(names(prose)), setOf(stems)
	slices.Reverse(stems) // a finding ends with what to do
	c.advice = append(wording.Stems(wording.Excerpt(r.Suggestion, maxProseBytes)), stems...)
	for _, match := range codeSpan.FindAllStringSubmatch(prose, -1) {
		c.spans = append(c.spans, match[1])
		maps.Copy(c.code, setOf(append(names(match[1]), strings.Fields(strings.ToLower(match[1]))...)))
	}
	for _, match := range codeSpan.FindAllStringSubmatch(wording.Excerpt(r.Suggestion, maxProseBytes), -1) {
		c.spans = append(c.spans, match[1])
	}
	if !strings.Contains(r.Suggestion, "`") {
		c.added = []string{head(r.Suggestion)}
	}
	c.readFences(r.Suggestion + "\n" + r.Body)

	// The body may name other bugs in passing, so only the heading and labels say which this is.
	c.hazards, c.isHinted = hazardsMeant(setOf(append(wording.Stems(r.Rule+" "+r.RuleID), c.heading...)))
	return c
}

// head returns as much of a piece of code as is read.
func head(code string) string { return code[:min(len(code), maxCodeBytes)] }

// readFences takes in the fenced code that may be a suggestion: diffs, and blocks that
// name their language. Bots leave that out of their prompts, and show their own
// searches as "shell".
func (c *claim) readFences(text string) {
	var fences fence.Scanner
	var info string
	var added, removed strings.Builder
	for line := range strings.Lines(text) {
		inside := fences.Open()
		switch fences.Code(line); {
		case !inside:
			info = strings.Trim(line, "`~ \t\r\n")
			added.Reset()
		case info == "" || info == "shell" || len(c.added) > maxSuggestions:
		case !fences.Open():
			c.added = append(c.added, head(added.String()))
		case info != "diff":
			added.WriteString(line)
		case strings.HasPrefix(line, "+") && !strings.HasPrefix(line, "+++"):
			added.WriteString(line[1:])
		case strings.HasPrefix(line, "-"):
			removed.WriteString(line[1:])
		default:
			added.WriteString("\n")
			removed.WriteString("\n")
		}
	}
	for _, s := range c.file.parse(head(removed.String())) {
		c.removed[s.id] = true
	}
}

func setOf(words []string) map[string]bool {
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
}

// names returns the words and identifiers of a text, in lower case.
func names(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(c rune) bool { return c != '_' && !unicode.IsLetter(c) && !unicode.IsDigit(c) })
}

// How strongly a claim points at a word of code.
const (
	resembled = 1 // it has the stems of all of its parts
	mentioned = 2
	cited     = 3 // in backticks
	hazardous = 4 // the statement has the claim's hazard
)

// weight says how strongly the claim points at a word of code.
func (c *claim) weight(word string) (weight float64) {
	stems := c.file.stems(word)
	for _, stem := range stems {
		if c.stems[stem] {
			weight += resembled / float64(len(stems))
		}
	}
	if lower := strings.ToLower(word); c.code[lower] || c.code[strings.TrimFunc(lower, unicode.IsPunct)] {
		weight = cited
	} else if c.words[lower] && len(stems) > 0 {
		weight = mentioned
	}
	return weight
}

// terms returns the words of a statement that the claim points at, with their weights.
func (c *claim) terms(s *statement) map[string]float64 {
	terms, own := map[string]float64{}, leafOf(s.file.symbols.At(s.first()))
	for t, word := range s.file.traitsOf(s.tokens) {
		weight := c.weight(word)
		if t.kind() == text && s.file.isProgram {
			weight /= 2 // messages are English, as findings are
		}
		if weight > 0 && word != own && (t.isWord() || t.kind() == setting || weight == cited) {
			terms[word] = max(terms[word], weight)
		}
	}
	return terms
}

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

// construct returns the traits of a statement that the claim is about: to remove or
// replace any of them is to fix it. They are those of its hazard or, without one,
// the operations that it names or, if it names none, all of them.
func (c *claim) construct(s *statement) []trait {
	if found := c.hazardTraits(s); len(found) > 0 && !c.secret {
		return found
	}
	// Each list holds what the claim names, and then the rest.
	var operations, variables, texts [2][]trait
	var always []trait
	for t, word := range s.file.traitsOf(s.tokens) {
		weight := c.weight(word)
		file := func(lists *[2][]trait, named bool) {
			if named {
				lists[0] = append(lists[0], t)
			} else {
				lists[1] = append(lists[1], t)
			}
		}
		switch t.kind() {
		case text:
			file(&texts, weight == cited || isPattern(word) || !s.file.isProgram && weight >= resembled)
		case operator, value:
			always = append(always, t)
		case variable:
			file(&variables, weight >= mentioned)
		case selected, indexed, control:
			if weight == cited || weight >= mentioned && t.kind() != control {
				file(&operations, true)
			}
		default:
			file(&operations, weight >= resembled)
		}
	}
	_, given := s.assignment()
	if open := slices.IndexFunc(s.tokens, token.opens); given == nil && open > 0 && s.tokens.isCall(open-1) {
		given = s.tokens[open:]
	}
	onlyText := variables[0] == nil && variables[1] == nil || given != nil && !slices.ContainsFunc(given, func(t token) bool { return t.class == name })
	switch all := slices.Concat(texts[:]...); {
	case (c.secret || c.isHardCoded) && all != nil:
		return append([]trait{secret}, all...)
	case s.file.language.IsProse() && texts[0] != nil:
	case onlyText && all != nil:
		texts[0], operations[1] = all, nil // it is given nothing else to be wrong about
	case variables[0] != nil && slices.ContainsFunc(s.tokens, func(t token) bool { return t.is(interpolation, "+", "%") }):
		texts[0] = nil // the text only surrounds what is wrong
	}
	namedOrAll := func(lists [2][]trait) []trait {
		if lists[0] != nil {
			return lists[0]
		}
		return lists[1]
	}
	return slices.Concat(namedOrAll(operations), texts[0], always, namedOrAll(variables))
}

// isPattern reports whether a word of a string is code in its own right, as a regular
// expression is.
func isPattern(word string) bool { return len(word) > 1 && strings.ContainsAny(word, "^*+[|") }
