// Package gating holds what the gate shares with the code around it.
package gating

import "github.com/samefind/samefind/finding"

const (
	// Keyword starts an ignore marker, unless a policy names another.
	Keyword = "samefind-ignore"
	// NotExempt is the Why of an active finding about which there is no more to say.
	NotExempt = "no baseline entry, marker or allowance covers it"
)

// Severity returns the severity that a gate counts s as: High if it is Unknown.
func Severity(s finding.Severity) finding.Severity {
	if s == finding.Unknown {
		return finding.High
	}
	return s
}
