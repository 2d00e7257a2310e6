package report

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/intake"
)

var errNoSeverity = errors.New("this is no severity, and gates as high: write blocker, high, medium, low or info")

func readFindings(in *input) []finding.Finding {
	if in.Kind() == '"' { // models that call tools sometimes encode the list twice
		offset := in.Offset()
		inner := newInput([]byte(in.Text()), in.Reader)
		in.findings = readFindings(inner)
		inner.End()
		if err := cmp.Or(inner.Err(), inner.flaw); err != nil {
			in.FailAt(offset, fmt.Errorf("found text: write a list in [ ]; read as JSON, the text fails at %w", err))
		}
		in.warnings = inner.warnings
		return in.findings
	}
	return in.readList(func() {
		offset := in.Offset()
		in.addValid(readFinding(in), offset)
	})
}

func readFinding(in *input) finding.Finding {
	var (
		f, alias finding.Finding // a key of ours goes before another name for it
		where    placeReader
		graded   bool
	)
	for o := in.Object(); o.Next(); {
		switch {
		case o.Is("title"):
			f.Title = readWords(in)
		case o.Also("body"):
			f.Body = readWords(in)
		case o.Also("rule_id"):
			f.RuleID = looseText(in)
		case o.Is("severity"):
			f.Severity, graded = readSeverity(in, ""), true
		case where.member(in, &o):
		case o.Also("category"):
			f.Category = looseText(in)
		case o.Also("suggestion"):
			f.Suggestion = readWords(in)
		case o.Also("fingerprint"):
			f.ProducerID = looseText(in)
		case o.Also("repeats"):
			f.Repeats = strings.TrimSpace(looseText(in))
		case o.Also("context_ids"):
			f.ContextIDs = looseTexts(in)
		case o.Also("extra"):
			f.Extra = readExtra(in)

		case o.Also("findingFingerprint"):
			alias.ProducerID = looseText(in)
		case o.Also("checkName"):
			alias.RuleID = cmp.Or(looseText(in), alias.RuleID)
		case o.Also("rule"):
			alias.RuleID = cmp.Or(alias.RuleID, looseText(in))
		case o.Also("priority"):
			alias.Severity = max(alias.Severity, readSeverity(in, "P"))
		case o.Also("level"):
			alias.Severity = max(alias.Severity, readSeverity(in, ""))
		case o.Also("description"):
			alias.Body = cmp.Or(readWords(in), alias.Body)
		case o.Also("message"):
			alias.Body = cmp.Or(alias.Body, readWords(in))
		case o.Also("comment"), o.Also("issue"), o.Also("summary"):
			alias.Title = cmp.Or(alias.Title, readWords(in))
		default:
			where.skip(in, &o)
		}
	}
	f.Location = where.location(in)
	f.RuleID, f.ProducerID = cmp.Or(f.RuleID, alias.RuleID), cmp.Or(f.ProducerID, alias.ProducerID)
	if f.Body = cmp.Or(f.Body, alias.Body); f.Title == "" && f.Body == "" {
		f.Body = alias.Title
	}
	if !graded {
		f.Severity = cmp.Or(alias.Severity, taggedSeverity(f.Title))
	}
	return f
}

// readExtra reads a producer's own fields. If they cannot be kept, it names them.
func readExtra(in *input) []byte {
	offset, extra := in.Offset(), in.Raw().Clone()
	_ = extra.Compact() // what is wrong with it is named below
	if err := intake.CheckExtra(extra); err != nil {
		in.warn(in.At(offset, err))
		return nil
	}
	return extra
}

// readWords reads a string, and leaves any other value unread.
func readWords(in *input) string {
	if in.Kind() != '"' {
		return ""
	}
	return in.Text()
}

// readSeverity reads a severity, or the gravest among a few words, as in "🔴 High
// (under load)". A number has a meaning only after a scale's letter, as in P1.
func readSeverity(in *input, scale string) (severity finding.Severity) {
	offset, kind := in.Offset(), in.Kind()
	text := readScalar(in)
	if len(text) == 1 && '0' <= text[0] && text[0] <= '3' { // A greater number is on another scale.
		text = scale + text
	}
	if severity = finding.ParseSeverity(text); severity != finding.Unknown || text == finding.Unknown.String() || text == "" && kind == '"' {
		return severity
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		severity = max(severity, finding.ParseSeverity(word))
	}
	if severity == finding.Unknown {
		in.warn(in.At(offset, errNoSeverity))
	}
	return severity
}

// taggedSeverity reads the tag in a title such as "[P1] Avoid eval".
func taggedSeverity(title string) finding.Severity {
	if tag, _, closed := strings.Cut(title, "]"); closed && strings.HasPrefix(tag, "[") {
		return finding.ParseSeverity(tag[1:])
	}
	return finding.Unknown
}
