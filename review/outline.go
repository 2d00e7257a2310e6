package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/place"
)

// A line is one line of a review written for people.
type line struct {
	raw   string // as written
	text  string // without its heading or list marker, and a field's name
	shape shape
	// depth is that of a heading or an item. Deeper lines that follow are under it.
	depth int
	// field is set for a line such as "Severity: high".
	field field
	// claim is what the line says about a finding.
	claim finding.Finding
}

type shape uint8

const (
	verbatim shape = iota // code, or a blank line
	prose
	item
	heading
)

// Depths 1 to 6 are those of Markdown's headings.
const (
	boldDepth = 7 // a line that serves as a heading
	itemDepth = 8 // and more with indentation
)

var (
	ruleLine = lazy.Regexp(`^[-=_*─━═|: ]*$`)
	marker   = lazy.Regexp(`^(#{1,6} +)?([-*+•] +)?(\*\*)?(\d{1,4}(?:[.)]|\.\d{1,3}) +|(?i:finding|issue) #?\d{1,4}[.:] *)?`)
	// listTitle ends a heading or a sentence that a list of findings follows.
	listTitle = lazy.Regexp(`(?i)\b(?:issues|findings|problems|bugs)\PL*$`)
	boldLine  = lazy.Regexp(`^\*\*[^*]+\*\*:?$`)
)

// outline splits a review into lines. A row of a table becomes an item, with a
// line for each field.
func outline(text string) (lines []line) {
	var (
		fences  fence.Scanner
		columns []field // nil outside a table
	)
	for raw := range strings.SplitSeq(fence.Unwrap(strings.TrimSpace(text)), "\n") {
		switch trimmed := strings.TrimSpace(raw); {
		case fences.Code(raw):
			lines = append(lines, line{raw: raw})
		case trimmed == "":
			lines, columns = append(lines, line{}), nil
		case ruleLine().MatchString(trimmed):
			lines = append(lines, line{})
		case trimmed[0] != '|':
			lines, columns = append(lines, classify(raw)), nil
		case columns == nil:
			for _, cell := range cells(trimmed) {
				columns = append(columns, fieldNamed(cell))
			}
		case slices.Contains(columns, titleField) || slices.Contains(columns, bodyField):
			lines = append(lines, line{shape: item, depth: itemDepth})
			for i, cell := range cells(trimmed) {
				if i < len(columns) && columns[i] != noField {
					lines = append(lines, fieldLine(columns[i], cell))
				}
			}
		}
	}
	return lines
}

func cells(row string) []string {
	cells := strings.Split(strings.ReplaceAll(strings.Trim(row, "|"), `\|`, "\x00"), "|")
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(plain(strings.ReplaceAll(cell, "\x00", "|")))
	}
	return cells
}

func classify(raw string) line {
	text := strings.TrimLeft(raw, " \t>")
	indent := len(raw) - len(text)
	parts := marker().FindStringSubmatch(text)
	hashes, bullet, emphasis, number := parts[1], parts[2], parts[3], parts[4]
	text = strings.TrimSpace(emphasis + text[len(parts[0]):])

	l := line{text: text, shape: prose}
	if name, value, found := strings.Cut(plain(text), ":"); found && fieldNamed(name) != noField {
		l = fieldLine(fieldNamed(name), strings.TrimSpace(value))
	} else if hashes != "" && number == "" && fieldNamed(text) >= bodyField {
		return fieldLine(fieldNamed(text), "") // as in "### Suggested fix"
	} else {
		l.claim = readClaim(text)
	}
	switch l.raw = raw; {
	case hashes != "":
		l.shape, l.depth = heading, strings.Count(hashes, "#")
	case number != "":
		l.shape, l.depth = item, itemDepth+2*indent
	case l.field != noField:
	case bullet != "": // Models often leave the bullets under a numbered item unindented.
		l.shape, l.depth = item, itemDepth+2*indent+1
	case indent == 0 && (boldLine().MatchString(text) || strings.HasSuffix(text, ":") && listTitle().MatchString(text)):
		l.shape, l.depth = heading, boldDepth
	}
	return l
}

// A field is a labelled part of a finding, on a line or in a table's column.
type field uint8

// A finding has at most one of each field before bodyField.
const (
	noField field = iota
	locationField
	lineField
	severityField
	ruleField
	titleField
	bodyField
	fixField
)

func fieldNamed(name string) field {
	switch strings.ToLower(trim(name)) {
	case "file", "files", "path", "location":
		return locationField
	case "line", "lines":
		return lineField
	case "severity", "priority":
		return severityField
	case "rule", "category", "type":
		return ruleField
	case "title", "issue", "finding":
		return titleField
	case "description", "problem", "details", "comment", "impact":
		return bodyField
	case "fix", "suggestion", "suggested fix", "recommendation":
		return fixField
	}
	return noField
}

// fieldLine reads a field's value. Several fields may share a line, between bars.
func fieldLine(name field, value string) line {
	l := line{text: value, shape: prose, field: name}
	if name >= bodyField {
		return l
	}
	parts := strings.SplitN(unlink(value), " | ", int(fixField))
	switch first := strings.Trim(parts[0], "` "); name {
	case locationField:
		l.claim = cutMarks(parts[0])
	case lineField:
		l.claim.Location, _ = place.Lines(first)
	case severityField:
		l.claim = cutMarks("severity: " + trim(first))
		word, _, _ := strings.Cut(trim(first), " ")
		l.claim.Severity, l.claim.Title = cmp.Or(l.claim.Severity, finding.ParseSeverity(word)), ""
	case ruleField:
		l.claim.RuleID = first
	case titleField:
		l.claim, parts = cutMarks(value), parts[:1]
	}
	for _, part := range parts[1:] {
		if name, value, found := strings.Cut(part, ":"); found && fieldNamed(name) != noField {
			fill(&l.claim, fieldLine(fieldNamed(name), strings.TrimSpace(value)).claim)
		} else {
			fill(&l.claim, cutMarks(part))
		}
	}
	return l
}

// fill gives f what it lacks of the place, the severity, the rule and the title of other.
func fill(f *finding.Finding, other finding.Finding) {
	if f.Line == 0 && other.Line > 0 {
		other.Path = cmp.Or(other.Path, f.Path)
		f.Location = other.Location
	}
	f.Path = cmp.Or(f.Path, other.Path)
	f.Severity = cmp.Or(f.Severity, other.Severity)
	f.RuleID = cmp.Or(f.RuleID, other.RuleID)
	f.Title = cmp.Or(f.Title, other.Title)
}
