package taxonomy

import (
	"fmt"
	"strings"
)

// A Pattern names rules: one ID, or a whole category as "category.*".
type Pattern string

// Match reports whether the pattern names the rule, in any letter case.
func (p Pattern) Match(id string) bool {
	if prefix, ok := strings.CutSuffix(string(p), "*"); ok && strings.HasSuffix(prefix, ".") {
		return len(id) > len(prefix) && strings.EqualFold(id[:len(prefix)], prefix)
	}
	return strings.EqualFold(string(p), id)
}

// Check returns an error if the pattern is malformed, or is in one of the
// taxonomy's categories and names no rule there. Anything else may be a
// linter's own ID, and passes.
func (t *Taxonomy) Check(p Pattern) error {
	if stem := strings.TrimSuffix(string(p), ".*"); strings.TrimSpace(stem) == "" || strings.Contains(stem, "*") {
		return fmt.Errorf(`%q is not a rule pattern: write a rule ID or "category.*"`, p)
	}
	category, _, _ := strings.Cut(string(p), ".")
	var siblings []string
	for _, rule := range t.orDefault().rules {
		if p.Match(rule.ID) {
			return nil
		}
		if Pattern(category + ".*").Match(rule.ID) {
			siblings = append(siblings, rule.ID)
		}
	}
	if siblings == nil {
		return nil
	}
	return fmt.Errorf("%q names no rule: write %s.* or one of %s", p, strings.ToLower(category), strings.Join(siblings, ", "))
}
