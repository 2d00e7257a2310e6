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

// A report is what patterns see of one report of a finding.
type report struct {
	path  string
	rule  string
	label string // the rule as the producer wrote it
}

func (r *Ruling) report() report { return report{r.Record.Path, r.Record.Rule, r.Finding.RuleID} }

// reports returns the report that survived dedupe, then any that were merged
// with it. The policy heeds them all, or a duplicate under a milder label could
// open the gate.
func (g Gate) reports(r *Ruling, runs []finding.Run) []report {
	all := []report{r.report()}
	if len(r.Current) < 2 {
		return all
	}
	for _, at := range r.Current {
		for _, run := range runs {
			if at < len(run.Findings) {
				f := &run.Findings[at]
				run.Findings = []finding.Finding{{RuleID: f.RuleID, Category: f.Category}}
				rule := fingerprint.Recorder{Taxonomy: g.Taxonomy}.Records(run, code.Change{})[0].Rule
				all = append(all, report{f.Path, rule, f.RuleID})
				break
			}
			at -= len(run.Findings)
		}
	}
	return all
}

// matchAny returns the section of a policy file, "rules" or "paths", and the
// pattern in it that selects any of the reports. Both are empty if none does.
func (s Selector) matchAny(reports ...report) (section, pattern string) {
	for _, r := range reports {
		if i := slices.IndexFunc(s.Rules, r.hasRule); i >= 0 {
			return "rules", string(s.Rules[i])
		}
		if i := slices.IndexFunc(s.Paths, r.isUnder); i >= 0 {
			return "paths", s.Paths[i]
		}
	}
	return "", ""
}

// matchAll is matchAny, but only if every report is selected.
func (s Selector) matchAll(reports []report) (section, pattern string) {
	for _, r := range slices.Backward(reports) {
		if section, pattern = s.matchAny(r); section == "" {
			break
		}
	}
	return section, pattern
}

// hasRule reports whether the pattern names the report's rule. A label that the
// taxonomy has no place for can be named as the producer wrote it.
func (r report) hasRule(p taxonomy.Pattern) bool {
	return p.Match(r.rule) || r.rule == taxonomy.Other && p.Match(r.label)
}

func (r report) isUnder(glob string) bool {
	return r.path != "" && (doublestar.MatchUnvalidated(glob, r.path) || doublestar.MatchUnvalidated(glob+"/**", r.path))
}
