package finding

import "strings"

// Severity says how much a finding matters. A greater value is more severe.
type Severity uint8

// The severities, least severe first. Unknown ranks last and still counts: a
// gate treats it as High.
const (
	Unknown Severity = iota
	Info
	Low
	Medium
	High
	Blocker
)

// ParseSeverity reads the common spellings of a severity, in any letter case.
// Anything else is Unknown.
func ParseSeverity(text string) Severity {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "blocker", "blocking", "critical", "fatal", "p0":
		return Blocker
	case "high", "error", "major", "severe", "important", "p1":
		return High
	case "medium", "warning", "warn", "moderate", "p2":
		return Medium
	case "low", "note", "minor", "p3":
		return Low
	case "info", "information", "informational", "nit", "nitpick", "trivial", "hint", "suggestion", "none", "p4":
		return Info
	}
	return Unknown
}

// String returns the severity's name in lower case.
func (s Severity) String() string {
	if s > Blocker {
		s = Unknown
	}
	return [...]string{"unknown", "info", "low", "medium", "high", "blocker"}[s]
}

// MarshalText writes the severity's name.
func (s Severity) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what [ParseSeverity] reads, and never fails.
func (s *Severity) UnmarshalText(text []byte) error {
	*s = ParseSeverity(string(text))
	return nil
}
