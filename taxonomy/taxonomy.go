// Package taxonomy is the closed list of rule IDs that a model's findings are
// filed under, so that a label means the same from one run to the next.
package taxonomy

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

// The IDs that samefind itself relies on.
const (
	// Other takes every label that means no rule in particular.
	Other = "general.other"
	// Secret marks findings in whose text all that looks like a value is masked.
	Secret = "sec.hardcoded-secret"
)

// A Rule is one kind of problem.
type Rule struct {
	// ID has the form "category.name", in lower case.
	ID          string
	Description string
	// CWE lists the Common Weakness Enumeration numbers that mean this rule.
	CWE []int
	// Aliases are phrases that mean this rule wherever they stand in a label.
	// Letter case, punctuation and a plural "s" do not matter.
	Aliases []string
}

// A Taxonomy is a list of rules. A nil or zero *Taxonomy is the default list.
type Taxonomy struct {
	rules   []Rule
	phrases map[string]string // phrase to rule ID
	longest int               // words in the longest phrase
}

var defaultTaxonomy = sync.OnceValue(func() *Taxonomy { return index(defaultRules()) })

// Default returns the built-in list of 30 rules.
func Default() *Taxonomy { return defaultTaxonomy() }

// New returns a taxonomy of the host's own rules. It adds [Other] if it is
// missing. Where two rules share an alias or a CWE number, the first has it.
func New(rules []Rule) (*Taxonomy, error) {
	seen := make(map[string]bool, len(rules))
	for _, rule := range rules {
		category, name, _ := strings.Cut(rule.ID, ".")
		if category == "" || name == "" || strings.ContainsFunc(rule.ID, notInID) {
			return nil, fmt.Errorf(`rule ID %q: write it as "category.name", in lower case`, rule.ID)
		}
		if seen[rule.ID] {
			return nil, fmt.Errorf("rule ID %q is listed twice: remove one", rule.ID)
		}
		seen[rule.ID] = true
	}
	rules = clone(rules)
	if !seen[Other] {
		rules = append(rules, Rule{ID: Other, Description: "Anything else"})
	}
	return index(rules), nil
}

// Rules returns a copy of the list.
func (t *Taxonomy) Rules() []Rule { return clone(t.orDefault().rules) }

// Resolve returns the ID that a free-form label plainly means, or [Other]. The
// longest ID, CWE number or alias in the label decides. Among equals the last
// does, since dotted labels run from the general to the particular.
func (t *Taxonomy) Resolve(label string) string {
	t = t.orDefault()
	words := split(label)
	for length := min(t.longest, len(words)); length > 0; length-- {
		for start := len(words) - length; start >= 0; start-- {
			if id, ok := t.phrases[strings.Join(words[start:start+length], " ")]; ok {
				return id
			}
		}
	}
	return Other
}

func (t *Taxonomy) orDefault() *Taxonomy {
	if t == nil || t.rules == nil {
		return Default()
	}
	return t
}

func index(rules []Rule) *Taxonomy {
	t := &Taxonomy{rules: rules, phrases: map[string]string{}}
	add := func(phrase, id string) {
		words := split(phrase)
		if key := strings.Join(words, " "); t.phrases[key] == "" {
			t.phrases[key] = id
		}
		t.longest = max(t.longest, len(words))
	}
	for _, rule := range rules {
		add(rule.ID, rule.ID)
	}
	for _, rule := range rules {
		for _, alias := range rule.Aliases {
			add(alias, rule.ID)
		}
		for _, number := range rule.CWE {
			add("cwe-"+strconv.Itoa(number), rule.ID)
		}
	}
	return t
}

// split returns a label's words in the form that phrases are compared in:
// "SQLInjections" gives "sql" and "injection", and "CWE-089" "cwe" and "89".
func split(label string) []string {
	var spaced strings.Builder
	runes := []rune(label)
	for i, r := range runes {
		if i > 0 && startsWord(runes[i-1], r, runes[i+1:]) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		if len(word) > 3 {
			word = strings.TrimSuffix(word, "s")
		}
		words[i] = strings.TrimLeft(word, "0")
	}
	return words
}

func startsWord(previous, r rune, rest []rune) bool {
	if unicode.IsDigit(previous) != unicode.IsDigit(r) {
		return true
	}
	long := len(rest) > 1 && unicode.IsLower(rest[0]) && unicode.IsLower(rest[1]) // not the "Li" of "SQLi"
	return unicode.IsUpper(r) && long || unicode.IsLower(previous) && len(rest) > 2 && unicode.IsUpper(r)
}

func notInID(r rune) bool {
	return (r < 'a' || r > 'z') && (r < '0' || r > '9') && !strings.ContainsRune("._-", r)
}

func clone(rules []Rule) []Rule {
	rules = slices.Clone(rules)
	for i, rule := range rules {
		rules[i].CWE, rules[i].Aliases = slices.Clone(rule.CWE), slices.Clone(rule.Aliases)
	}
	return rules
}
