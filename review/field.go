package review

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
)

// A field is a labelled part of a finding, on a line or in a table's column.
type field uint8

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
	switch strings.TrimSuffix(strings.ToLower(trim(name)), "(s)") {
	case "file", "files", "path", "file path", "location", "locations", "where", "file:line", "file/line":
		return locationField
	case "line", "lines", "line number":
		return lineField
	case "severity", "priority", "level":
		return severityField
	case "rule", "rule id", "rule_id", "category", "type", "cwe":
		return ruleField
	case "title", "issue", "finding", "bug":
		return titleField
	case "description", "problem", "details", "detail", "comment", "message", "explanation", "impact", "why", "why it matters":
		return bodyField
	case "fix", "suggestion", "suggested fix", "suggested change", "recommendation", "recommended fix", "remediation", "solution":
		return fixField
	}
	return noField
}

var (
	fieldLine = pattern(`^([^:]{1,40}):(?:\s+(.*)|$)`)
	tableRule = pattern(`^[-|: ]+$`)
	cellRange = pattern(lineRange)
)

func cutField(text string) (field, string) {
	parts := fieldLine().FindStringSubmatch(plain(text))
	if parts == nil {
		return noField, text
	}
	return fieldNamed(parts[1]), parts[2]
}

// readField returns what a field's value says of a finding.
func readField(name field, value string) (claim finding.Finding) {
	value = unlink(value)
	switch name {
	case locationField, lineField, severityField, titleField:
		claim = cutMarks(value) // Several fields often share a line.
	}
	switch word := strings.Trim(firstWord(trim(value)), "`*[](),."); name {
	case locationField:
		if claim.Path == "" && strings.ContainsAny(word, "./") && !strings.EqualFold(word, "n/a") {
			claim.Location = finding.Location{Path: word}.Clean("")
		}
	case lineField:
		if parts := cellRange().FindStringSubmatch(value); parts != nil && claim.Line == 0 {
			claim.Location = located(claim.Path, parts[1], parts[2])
		}
	case severityField:
		claim.Severity = cmp.Or(finding.ParseSeverity(word), claim.Severity)
	case ruleField:
		claim.RuleID = strings.Trim(value, "` ")
	}
	return claim
}

// attachFields gives what each field claims to the line that it is under. A
// field that has no such line, or that the line already has, opens a finding.
func attachFields(lines []line) []line {
	var (
		attached []line
		open     []int                // positions in attached, outermost first
		given    = map[int]fieldSet{} // by position
	)
	enter := func(l line) {
		for len(open) > 0 && attached[open[len(open)-1]].depth >= l.depth {
			open = open[:len(open)-1]
		}
		open, attached = append(open, len(attached)), append(attached, l)
	}
	for _, l := range lines {
		if l.field == noField {
			if l.depth == leafDepth {
				attached = append(attached, l)
			} else {
				enter(l)
			}
			continue
		}
		owner := -1
		for _, at := range open {
			// A paragraph that only mentions a place yields to the finding it is in.
			yields := owner >= 0 && attached[owner].topic == noTopic && attached[at].shape == prose && !attached[at].graded()
			if attached[at].depth < l.depth && !yields {
				owner = at
			}
		}
		if owner < 0 || l.numbered || l.shape == heading || given[owner].repeats(l.field) || !attached[owner].takes(l) {
			owner = len(attached)
			enter(line{number: l.number, shape: item, depth: openerDepth(l), numbered: l.numbered})
		}
		given[owner] |= 1 << l.field
		claim := &attached[owner].claim
		if l.field == titleField && claim.Title == "" {
			claim.Title, l.text = l.claim.Title, ""
		}
		stated := l.claim // A field outranks a guess from the title.
		fill(&stated, *claim)
		claim.Location, claim.Severity, claim.RuleID = stated.Location, stated.Severity, stated.RuleID
		l.depth, l.claim = leafDepth, finding.Finding{Title: l.claim.Title}
		attached = append(attached, l)
	}
	return attached
}

// takes reports whether a field can be about the finding that l opens.
func (l line) takes(field line) bool {
	elsewhere := l.claim.Line > 0 && field.claim.Line > 0 && field.claim.Path != l.claim.Path && l.shape != heading
	return l.topic == noTopic && !elsewhere
}

// openerDepth is that of a finding whose first line is the field l.
func openerDepth(l line) int {
	if l.shape == heading || l.numbered {
		return l.depth
	}
	return l.depth - 1
}

type fieldSet uint8

// repeats reports whether f is in the set, and a finding has only one such.
func (s fieldSet) repeats(f field) bool {
	const single = 1<<locationField | 1<<severityField | 1<<titleField
	return s&single&(1<<f) != 0
}

// A table holds the field of each column of a Markdown table. It is nil before
// the header.
type table []field

// row returns a row of findings as an item with a line for each field, and any
// other row as it is.
func (t *table) row(text string) []line {
	cells := strings.Split(strings.ReplaceAll(strings.Trim(text, "|"), `\|`, "\x00"), "|")
	if *t == nil {
		for _, cell := range cells {
			*t = append(*t, fieldNamed(plain(cell)))
		}
	} else if !tableRule().MatchString(text) {
		return t.finding(text, cells)
	}
	return []line{{depth: leafDepth}}
}

func (t table) finding(text string, cells []string) []line {
	if !slices.Contains(t, titleField) && !slices.Contains(t, bodyField) {
		return []line{{raw: text, text: text, shape: prose, depth: leafDepth}}
	}
	lines := []line{{shape: item, depth: itemDepth}}
	for i, cell := range cells[:min(len(cells), len(t))] {
		if value := strings.TrimSpace(strings.ReplaceAll(plain(cell), "\x00", "|")); t[i] != noField {
			lines = append(lines, line{text: value, shape: prose, depth: itemDepth + 1, field: t[i], claim: readField(t[i], value)})
		}
	}
	return lines
}
