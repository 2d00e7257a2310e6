package finding

// A RuleInfo is what a linter says of one of its rules. It plays no part in a
// finding's identity, and is passed on in SARIF. Any field may be empty.
type RuleInfo struct {
	Summary, Description, Help, HelpURI string
	Tags                                []string
	// SecurityScore is a scanner's grade, from 0.1 to 10 as in CVSS.
	SecurityScore float64
}
