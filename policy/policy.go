// Package policy decides whether a review passes.
//
// A [Gate] takes each finding through three steps, and the first that applies
// gives it its [State]: the baseline, the ignore markers in the code, and the
// [Policy]. Nothing is dropped: every finding leaves with a [Ruling] that says
// why it counts or does not.
//
// A marker is a comment that starts with the keyword and gives a reason:
//
//	db.Exec(query) // samefind-ignore[sec.injection]: the query is a constant
//
// After code it covers the findings that start on its line, and alone those on
// the next line of code. The scopes in brackets are rule patterns or severities;
// without them it covers any finding.
package policy

import (
	"github.com/bmatcuk/doublestar/v4"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/taxonomy"
)

// DefaultKeyword starts an ignore marker, unless a policy names another.
const DefaultKeyword = "samefind-ignore"

// NoLimit is the threshold that any number of findings stays under.
const NoLimit = -1

// A Policy says which findings close the gate. The zero value allows no blocker
// or high finding, and any number of others.
type Policy struct {
	// Thresholds holds the most findings allowed at each exact severity. One that
	// is missing is 0 for blocker and high, and [NoLimit] for the rest. A finding
	// of unknown severity counts as high.
	Thresholds map[finding.Severity]int
	// Total is the most findings allowed in all. Nil means no limit.
	Total *int
	// Deny selects findings of which one closes the gate. It beats Allow.
	Deny Selector
	// Allow selects findings that count toward no threshold and no total.
	Allow Selector
	// Keyword starts an ignore marker. Empty means [DefaultKeyword].
	Keyword string
}

// A Selector selects a finding if any of its rules or paths does.
type Selector struct {
	Rules []taxonomy.Pattern
	// Paths are globs from the repository's root, in which ** spans directories.
	// One that matches a directory selects all that is under it.
	Paths []string
}

func (p Policy) threshold(severity finding.Severity) int {
	if limit, ok := p.Thresholds[severity]; ok {
		return limit
	}
	if severity >= finding.High {
		return 0
	}
	return NoLimit
}

// match returns the section of a policy file, "rules" or "paths", and the
// pattern in it that selects the finding. Both are empty if none does.
func (s Selector) match(r *Ruling) (section, pattern string) {
	for _, rule := range s.Rules {
		if r.hasRule(rule) {
			return "rules", string(rule)
		}
	}
	for _, glob := range s.Paths {
		if path := r.Record.Path; path != "" && (doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)) {
			return "paths", glob
		}
	}
	return "", ""
}

// hasRule reports whether the pattern names the finding's rule. A label that the
// taxonomy has no place for can be named as the producer wrote it.
func (r *Ruling) hasRule(p taxonomy.Pattern) bool {
	return p.Match(r.Record.Rule) || r.Record.Rule == taxonomy.Other && p.Match(r.Finding.RuleID)
}
