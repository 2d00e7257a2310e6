package report

import (
	"slices"

	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/policy"
)

type codeQualityIssue struct {
	Description string `json:"description"`
	CheckName   string `json:"check_name"`
	Fingerprint string `json:"fingerprint"`
	Severity    string `json:"severity"`
	Location    struct {
		Path  string `json:"path"`
		Lines struct {
			Begin int `json:"begin"`
		} `json:"lines"`
	} `json:"location"`
}

func checkCodeQuality(out *output, result policy.Result) {
	jsonList(out, slices.DeleteFunc(alertsOf(result), alert.hidden), func(a alert) codeQualityIssue {
		issue := codeQualityIssue{
			Description: wording.Headline(a.Finding),
			CheckName:   a.rule(),
			Fingerprint: a.fingerprint,
			Severity:    grades[a.severity()].gitlab,
		}
		anchor := a.anchor()
		issue.Location.Path, issue.Location.Lines.Begin = anchor.Path, anchor.Line
		return issue
	})
	out.print("\n")
}
