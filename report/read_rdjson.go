package report

import (
	"bytes"
	"cmp"
	"errors"

	"github.com/samefind/samefind/finding"
)

// rdjsonFormat is reviewdog's, as one object.
type rdjsonFormat struct{}

// Biome's own JSON has diagnostics too, after a summary. reviewdog leaves out an empty list.
func (rdjsonFormat) recognises(start *opening) bool {
	isEmpty := start.whole && start.has("source", '{') && (len(start.keys) == 1 || len(start.keys) == 2 && start.keys["severity"] != 0)
	return isEmpty || start.has("diagnostics", '[') && !start.has("summary", '{')
}

func (rdjsonFormat) read(in *input) (finding.Review, error) {
	var r rdjson
	for o := in.Object(); o.Next(); {
		switch {
		case o.Also("diagnostics") && in.Kind() == '[':
			in.List(func() { r.readDiagnostic(in) })
		case o.Also("source") && in.Kind() == '{':
			r.source = readLabelAt(in, "name")
		case o.Also("severity"):
			r.severity = rdjsonSeverity(looseText(in))
		default:
			in.otherMember(&o)
		}
	}
	return r.review(in), nil
}

// rdjsonlFormat is reviewdog's, with one diagnostic on each line.
type rdjsonlFormat struct{}

// A message alone is more likely a server's error.
func (rdjsonlFormat) recognises(start *opening) bool {
	return start.whole && start.is('{', "message") && (start.has("location", '{') || start.has("code", '{'))
}

func (rdjsonlFormat) read(in *input) (finding.Review, error) {
	var r rdjson
	for in.Err() == nil && bytes.HasPrefix(in.Rest(), []byte("{")) {
		r.readDiagnostic(in)
	}
	return r.review(in), nil
}

// An rdjson holds what a file says of all its diagnostics.
type rdjson struct {
	severity finding.Severity // of diagnostics that state none
	source   string
	sources  []string // as the diagnostics name them
}

func (r *rdjson) review(in *input) finding.Review {
	for i := range in.findings {
		in.findings[i].Severity = cmp.Or(in.findings[i].Severity, r.severity)
	}
	return in.lints(cmp.Or(r.source, joinNames(r.sources)))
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
	in.addValid(f, offset)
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
		default: // Another tool's JSON, whose lines would be lost.
			in.FailAt(in.Offset(), errors.New("this is no part of a location in rdjson: "+formatsRead))
		}
	}
	includeEnd(&l)
	return l
}

func readPosition(in *input) (line, column int) {
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("line"):
			line = max(in.Int(), 0)
		case o.Is("column"):
			column = max(in.Int(), 0)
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
