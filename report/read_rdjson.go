package report

import (
	"cmp"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/jsonx"
)

// An rdjson gathers the top-level members of reviewdog's format.
type rdjson struct {
	findings []finding.Finding
	severity finding.Severity // of diagnostics that state none
	source   string
	sources  []string // as the diagnostics name them

	hasMessage, hasSubject bool
}

func (r *rdjson) member(in *input, o *jsonx.Object) {
	switch {
	case o.Also("diagnostics") && in.Kind() == '[':
		r.findings = in.readList(func() { r.readDiagnostic(in) })
	case o.Also("source") && in.Kind() == '{':
		r.source = readLabelAt(in, "name")
	case o.Also("severity"):
		r.severity = rdjsonSeverity(looseText(in))
	case o.Also("message"):
		r.hasMessage = true
	case o.Also("location"), o.Also("code"):
		r.hasSubject = r.hasSubject || in.Kind() == '{'
	}
}

// isLine reports whether the object was one line of rdjsonl. A message alone is
// more likely a server's error.
func (r *rdjson) isLine() bool { return r.hasMessage && r.hasSubject }

func (r *rdjson) run() finding.Run {
	for i := range r.findings {
		r.findings[i].Severity = cmp.Or(r.findings[i].Severity, r.severity)
	}
	return finding.Run{Producer: cmp.Or(r.source, joinProducers(r.sources)), Deterministic: true, Findings: r.findings}
}

func readRDJSONL(in *input) finding.Run {
	var r rdjson
	for in.Err() == nil && len(in.Rest()) > 0 {
		r.readDiagnostic(in)
	}
	r.findings = in.findings
	return r.run()
}

func (r *rdjson) readDiagnostic(in *input) {
	var f finding.Finding
	offset := in.Offset()
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("message"):
			setMessage(&f, in.Text())
		case o.Is("location"):
			f.Location = readRDJSONLocation(in)
		case o.Is("severity"):
			f.Severity = rdjsonSeverity(in.Label())
		case o.Is("code"):
			f.RuleID = readLabelAt(in, "value")
		case o.Is("source"):
			r.sources = append(r.sources, readLabelAt(in, "name"))
		}
	}
	if f.Title == "" {
		in.FailAt(offset, errNoMessage)
	}
	in.check(f, offset)
	in.add(f, offset)
}

func readRDJSONLocation(in *input) (l finding.Location) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("path"):
			l.Path = in.Label()
		case o.Is("range"):
			for o := in.Object(); o.Next(); {
				switch {
				case o.Is("start"):
					l.Line, l.Column = readPosition(in)
				case o.Is("end"):
					l.EndLine, l.EndColumn = readPosition(in)
				}
			}
		}
	}
	includeEnd(&l)
	return l
}

func readPosition(in *input) (line, column int) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("line"):
			line = in.Int()
		case o.Is("column"):
			column = in.Int()
		}
	}
	return line, column
}

// rdjsonSeverity reads the name or the number of a Protocol Buffers enum.
func rdjsonSeverity(label string) finding.Severity {
	switch label {
	case "1":
		return finding.High
	case "2":
		return finding.Medium
	case "3":
		return finding.Info
	}
	return finding.ParseSeverity(label)
}
