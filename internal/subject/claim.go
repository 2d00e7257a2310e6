package subject

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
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
	// heading holds the stems of its title, and advice those of its suggestion and then of
	// its body, the last first.
	heading, advice []string
	// hazards are those that it means or, if isHinted, those that it may.
	hazards  []*compiledHazard
	isHinted bool
}

var (
	codeSpan  = lazy.Regexp("`([^`\n]+)`")
	hardCoded = lazy.Regexp(`(?i)hard.?cod`)
)

func newClaim(r Report, f *file) *claim {
	c := &claim{file: f, secret: r.Secret, removed: map[uint32]bool{}, code: map[string]bool{}, heading: wording.Stems(wording.Headline(r.Finding))}
	c.isHardCoded = hardCoded().MatchString(wording.Headline(r.Finding))
	prose := r.Title + "\n" + wording.Excerpt(r.Body, maxProseBytes)
	stems := wording.Stems(prose)
	c.words, c.stems = setOf(names(prose)), setOf(stems)
	slices.Reverse(stems) // a finding ends with what to do
	c.advice = append(wording.Stems(wording.Excerpt(r.Suggestion, maxProseBytes)), stems...)
	for _, match := range codeSpan().FindAllStringSubmatch(prose, -1) {
		c.spans = append(c.spans, match[1])
		maps.Copy(c.code, setOf(append(names(match[1]), strings.Fields(strings.ToLower(match[1]))...)))
	}
	for _, match := range codeSpan().FindAllStringSubmatch(wording.Excerpt(r.Suggestion, maxProseBytes), -1) {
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
