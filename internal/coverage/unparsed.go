package coverage

import (
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lazy"
)

// A linter that cannot parse a file reports that as an ordinary finding, and nothing
// else about the file. No format marks such a finding, so it is known by its rule.
var (
	syntaxRule = lazy.Regexp(`(?i)(?:^|[./:])(?:(?:css)?syntax(?:[-_ ]?error)?|invalid[-_]syntax|pars(?:e|er|ing)(?:[-_ ]?error)?|typecheck|` +
		`E999|E902|E0001|F0010|F0002|SC107[23]|DL1000|TS1[01]\d\d|clang-diagnostic-error)$`)
	// A compiler's have no rule.
	syntaxMessage = lazy.Regexp(`(?i)^(?:syntax ?error|pars(?:e|ing) error|expected )`)
)

// noteUnparsed takes out of the coverage what a linter could not parse.
func (c *Coverage) noteUnparsed(run finding.Run) {
	if !run.Deterministic {
		return
	}
	isSyntax := map[string]bool{}
	for i := range run.Findings {
		f := &run.Findings[i]
		unparsed, known := isSyntax[f.RuleID]
		if !known {
			unparsed = syntaxRule().MatchString(f.RuleID)
			isSyntax[f.RuleID] = unparsed
		}
		if unparsed || f.RuleID == "" && syntaxMessage().MatchString(f.Title) {
			c.unparsed[f.Path] = true
			// At these, golangci-lint and mypy give up on every other file too.
			c.gaveUp = c.gaveUp || f.RuleID == "typecheck" || f.RuleID == "syntax" && strings.HasSuffix(f.Path, ".py")
		}
	}
}
