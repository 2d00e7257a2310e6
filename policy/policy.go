// Package policy decides whether a review passes.
//
// A [Gate] takes each finding through four steps, and the first that applies
// gives it its [State]: the baseline, the ignore markers in the code, people's
// dismissals, and the [Policy]. Nothing is dropped: every finding leaves with a
// [Ruling] that says why it counts or does not.
//
// A marker is a comment that starts with the keyword and gives a reason:
//
//	db.Exec(query) // samefind-ignore[sec.injection]: the query is a constant
//
// After code it covers the findings that start on its line, and alone those on
// the next line of code. The scopes in brackets are rule patterns or severities;
// without them it covers any finding.
package policy

import "github.com/samefind/samefind/finding"

// NoLimit is the threshold that any number of findings stays under.
const NoLimit = -1

// A Policy says which findings close the gate. The zero value allows no blocker
// or high finding, and any number of others; but see [Gate.OnlyNew].
type Policy struct {
	// Thresholds holds the most findings allowed at each exact severity. One that
	// is missing is 0 for blocker and high, and [NoLimit] for the rest. A finding
	// of unknown severity counts as high.
	Thresholds map[finding.Severity]int
	// Total is the most findings allowed in all. Nil means no limit.
	Total *int
	// Deny selects findings of which one closes the gate. It beats Allow.
	Deny Selector
	// Allow selects findings that count toward no threshold and no total. Where
	// dedupe merged reports, it must select them all, and Deny only one.
	Allow Selector
	// Keyword starts an ignore marker. Empty means "samefind-ignore".
	Keyword string
	// ForbidDismissals keeps findings in the gate whatever people say on a pull request.
	ForbidDismissals bool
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
