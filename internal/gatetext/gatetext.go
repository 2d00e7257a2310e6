// Package gatetext holds the fixed words that the gate shares with the code around it.
package gatetext

const (
	// Keyword starts an ignore marker, unless a policy names another.
	Keyword = "samefind-ignore"
	// NotExempt is the Why of an active finding about which there is no more to say.
	NotExempt = "no baseline entry, marker or allowance covers it"
)
