package report

import (
	"cmp"

	"github.com/samefind/samefind/finding"
)

// eslintFormat is what ESLint writes with --format json.
type eslintFormat struct{}

func (eslintFormat) recognises(start *opening) bool { return start.is('[', "filepath", "messages") }

func (eslintFormat) read(in *input) (finding.Review, error) {
	in.List(func() {
		first, path := len(in.findings), ""
		for o := in.Object(); o.Next(); {
			switch {
			case o.Also("filePath"):
				path = in.Text()
			case o.Also("messages"):
				in.List(func() { readESLintMessage(in) })
			}
		}
		for i := first; i < len(in.findings); i++ {
			in.findings[i].Path = path
		}
	})
	return in.lints("ESLint"), nil // as its SARIF names it
}

func readESLintMessage(in *input) {
	var f finding.Finding
	offset, fatal := in.Offset(), false
	for o := in.Object(); o.Next(); {
		switch {
		case o.Also("ruleId"):
			f.RuleID = in.Label()
		case o.Also("severity"):
			f.Severity = finding.High
			if in.Int() == 1 {
				f.Severity = finding.Medium
			}
		case o.Also("message"):
			setMessage(&f, in.Text())
		case o.Also("line"):
			f.Line = readNumber(in)
		case o.Also("column"):
			f.Column = readNumber(in)
		case o.Also("endLine"):
			f.EndLine = readNumber(in)
		case o.Also("endColumn"):
			f.EndColumn = readNumber(in)
		case o.Also("fatal"):
			fatal = in.Bool()
		}
	}
	if fatal {
		f.RuleID = cmp.Or(f.RuleID, "parse-error")
	} else if f.RuleID == "" && f.Line == 0 && f.Severity == finding.Medium {
		return // It only says that a file which it was given is ignored.
	}
	includeEnd(&f.Location)
	in.addValid(f, offset)
}
