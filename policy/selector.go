package policy

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/taxonomy"
)

// A Selector selects a finding if any of its rules or paths does.
type Selector struct {
	Rules []taxonomy.Pattern
	// Paths are globs from the repository's root, in which ** spans directories.
	// One that matches a directory selects all that is under it.
	Paths []string
}

func (s Selector) isEmpty() bool { return len(s.Rules)+len(s.Paths) == 0 }

// A subject is one report of a finding, as patterns see it.
type subject struct {
	path  string
	rule  string
	label string // the rule as the producer wrote it
}

func (r *Ruling) subject() subject { return subject{r.Record.Path, r.Record.Rule, r.Finding.RuleID} }

// subjects returns the report that survived dedupe, then any that were merged
// with it. The policy heeds them all, or a duplicate under a milder label could
// open the gate.
func (g Gate) subjects(r *Ruling, runs []finding.Run) []subject {
	all := []subject{r.subject()}
	if len(r.Current) < 2 {
		return all
	}
	for _, at := range r.Current {
		for _, run := range runs {
			if at < len(run.Findings) {
				f := &run.Findings[at]
				run.Findings = []finding.Finding{{RuleID: f.RuleID, Category: f.Category}}
				rule := fingerprint.Recorder{Taxonomy: g.Taxonomy}.Records(run, code.Change{})[0].Rule
				all = append(all, subject{f.Path, rule, f.RuleID})
				break
			}
			at -= len(run.Findings)
		}
	}
	return all
}

// matchAny returns the section of a policy file, "rules" or "paths", and the
// pattern in it that selects any of the subjects. Both are empty if none does.
func (s Selector) matchAny(subjects ...subject) (section, pattern string) {
	for _, sub := range subjects {
		if i := slices.IndexFunc(s.Rules, sub.hasRule); i >= 0 {
			return "rules", string(s.Rules[i])
		}
		if i := slices.IndexFunc(s.Paths, sub.isUnder); i >= 0 {
			return "paths", s.Paths[i]
		}
	}
	return "", ""
}

// matchAll is matchAny, but only if every subject is selected.
func (s Selector) matchAll(subjects []subject) (section, pattern string) {
	for _, sub := range slices.Backward(subjects) {
		if section, pattern = s.matchAny(sub); section == "" {
			break
		}
	}
	return section, pattern
}

// hasRule reports whether the pattern names the subject's rule. A label that the
// taxonomy has no place for can be named as the producer wrote it.
func (s subject) hasRule(p taxonomy.Pattern) bool {
	return p.Match(s.rule) || s.rule == taxonomy.Other && p.Match(s.label)
}

func (s subject) isUnder(glob string) bool {
	return s.path != "" && (doublestar.MatchUnvalidated(glob, s.path) || doublestar.MatchUnvalidated(glob+"/**", s.path))
}
