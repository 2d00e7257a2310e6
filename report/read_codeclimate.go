package report

import (
	"cmp"
	"strings"

	"github.com/samefind/samefind/finding"
)

// codeClimateFormat is a list of Code Climate's issues, which GitLab calls a Code
// Quality report.
type codeClimateFormat struct{}

// It has no other way than an empty list to say that all is well.
func (codeClimateFormat) recognises(start *opening) bool {
	isIssue := start.is('[', "description", "location") && (start.is('[', "checkname") || start.is('[', "fingerprint"))
	return start.whole && (isIssue || start.isEmptyList())
}

func (codeClimateFormat) read(in *input) (finding.Review, error) {
	in.List(func() { readCodeClimateIssue(in) })
	return in.lints(""), nil
}

func readCodeClimateIssue(in *input) {
	var (
		f     finding.Finding
		where placeReader
		kind  string
	)
	offset := in.Offset()
	for o := in.Object(); o.Next(); {
		switch {
		case o.Also("description"):
			setMessage(&f, in.Text())
		case o.Also("check_name"):
			f.RuleID = in.Label()
		case o.Also("severity"):
			f.Severity = codeClimateSeverity(in.Label())
		case o.Also("fingerprint"):
			f.ProducerID = in.Text()
		case o.Also("type"):
			kind = in.Label()
		default:
			where.member(in, &o)
		}
	}
	if f.Location = where.location(in); f.Path == "." { // as we write a finding about no file
		f.Location = finding.Location{}
	}
	if f.Title = cmp.Or(f.Title, f.RuleID); !strings.EqualFold(kind, "measurement") {
		in.addValid(f, offset)
	}
}

// codeClimateSeverity undoes what we write, where "major" is the middle of five.
func codeClimateSeverity(name string) finding.Severity {
	for severity := finding.Info; severity <= finding.Blocker; severity++ {
		if strings.EqualFold(name, grades[severity].gitlab) {
			return severity
		}
	}
	return finding.ParseSeverity(name)
}
