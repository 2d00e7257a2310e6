package policy

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/gating"
)

// applyPolicy rules on the findings that are still active, and returns the
// violations.
func (g Gate) applyPolicy(open []*Ruling, runs []finding.Run) []Violation {
	var (
		p          = g.Policy
		counted    []*Ruling
		bySeverity = map[finding.Severity][]*Ruling{}
		denied     = map[string][]*Ruling{} // by section
	)
	for _, r := range open {
		if r.State != Active {
			continue
		}
		var reports []report
		if !p.Deny.isEmpty() || !p.Allow.isEmpty() {
			reports = g.reports(r, runs)
		}
		if section, pattern := p.Deny.matchAny(reports...); section != "" {
			r.explain(section + ".deny has " + pattern)
			denied[section] = append(denied[section], r)
		} else if section, pattern := p.Allow.matchAll(reports); section != "" {
			r.State, r.Why = Allowed, section+".allow has "+pattern
			continue
		}
		severity := gating.Severity(r.Record.Severity)
		counted, bySeverity[severity] = append(counted, r), append(bySeverity[severity], r)
	}

	var violations []Violation
	enforce := func(key string, limit int, findings []*Ruling, kind string) {
		if limit == NoLimit || len(findings) <= limit {
			return
		}
		noun := "findings"
		if len(findings) == 1 {
			noun = "finding"
		}
		message := fmt.Sprintf("%d %s %s, and the limit is %d", len(findings), kind, noun, limit)
		violations = append(violations, Violation{Key: key, Count: len(findings), Limit: limit, Message: message})
		for _, r := range findings {
			r.Blocking = true
		}
	}
	enforce("rules.deny", 0, denied["rules"], "denied")
	enforce("paths.deny", 0, denied["paths"], "denied")
	for severity := finding.Blocker; severity > finding.Unknown; severity-- {
		enforce("thresholds."+severity.String(), p.threshold(severity), bySeverity[severity], severity.String())
	}
	if p.Total != nil {
		enforce("total", *p.Total, counted, "active")
	}
	if (g.OnlyNew || len(g.Baseline.Entries)+len(g.Against.Entries) > 0) && p.Total == nil && len(p.Thresholds) == 0 {
		// The default limits and the denials have named some of them already.
		enforce("new", 0, slices.DeleteFunc(slices.Clone(counted), func(r *Ruling) bool { return r.Blocking || !r.byLinter(runs) }), "new")
	}

	for _, r := range counted {
		if r.Record.Severity == finding.Unknown {
			r.explain("an unknown severity counts as high")
		}
		r.Why = cmp.Or(r.Why, gating.NotExempt)
	}
	return violations
}

// byLinter reports whether a linter reported the finding, though a model's report may have survived dedupe.
func (r *Ruling) byLinter(runs []finding.Run) bool {
	return r.Record.Deterministic || len(r.Current) > 1 && slices.ContainsFunc(runs, func(run finding.Run) bool {
		return run.Deterministic && slices.Contains(r.Reporters, run.Producer)
	})
}

// explain adds to the reasons why a finding is active.
func (r *Ruling) explain(why string) {
	if r.Why != "" {
		r.Why += "; "
	}
	r.Why += why
}
