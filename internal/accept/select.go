package accept

import (
	"slices"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/taxonomy"
)

// Outside removes the findings that are in some files, whose paths are sorted.
func Outside(paths []string, findings []evolution.Entry) []evolution.Entry {
	return slices.DeleteFunc(findings, func(e evolution.Entry) bool {
		_, inside := slices.BinarySearch(paths, e.Record.Path)
		return inside
	})
}

// OfRules parts the findings of some rules from the others. No rules means all.
func OfRules(rules []taxonomy.Pattern, findings []evolution.Entry) (matching, others []evolution.Entry) {
	if len(rules) == 0 {
		return findings, nil
	}
	for _, e := range findings {
		if slices.ContainsFunc(rules, func(rule taxonomy.Pattern) bool { return rule.Match(e.Record.Rule) }) {
			matching = append(matching, e)
		} else {
			others = append(others, e)
		}
	}
	return matching, others
}
