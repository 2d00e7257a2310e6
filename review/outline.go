package review

import (
	"errors"
	"math"
	"regexp"
	"strings"
	"sync"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fence"
)

// A line is one line of a review written for people. The lines that follow it
// and have a greater depth are under it.
type line struct {
	number int
	raw    string // as written
	text   string // without its heading or list marker
	shape  shape
	depth  int
	// numbered is true if the marker counts, as in "1." and "Issue 1:".
	numbered bool
	// topic is set if the line heads a section, as "Minor issues" does.
	topic topic
	// field is set for a line such as "Severity: high", and text is its value.
	field field
	// claim is what the line, and the fields under it, say about a finding.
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
	labelDepth = 7 // a line that serves as a heading
	itemDepth  = 8 // and more with indentation
	leafDepth  = math.MaxInt
	// Bounding the depth keeps reading linear.
	maxIndent = 12
)

// pattern compiles on first use, so that a program that never reads a review
// does not pay for it at start-up.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	ruleLine      = pattern(`^(?:[-=_*─━═] ?){3,}$`)
	headingMarker = pattern(`^(#{1,6}) +`)
	bulletMarker  = pattern(`^[-*+•●] +(?:\[[ xX]\] +)?`)
	numberMarker  = pattern(`^([^\pL\d*]*\*\*|[\p{So}\x{FE0F} ]*)(?:[A-OQ-Z#]?\d{1,4}(?:[.)]|\.\d{1,3}\.?) |(?i:finding|issue|bug|problem) #?\d{1,4}\b[.:)]?) *`)
	boldLine      = pattern(`^[^\pL\d*]*\*\*[^*]+\*\*:?$`)
	htmlTag       = pattern(`</?(?:details|summary|b|strong|br)\b[^<>]*>`)
)

var errOpenFence = errors.New("it is cut off inside a code block")

// outline splits a review into lines, and finds out how they nest.
func outline(text string) ([]line, error) {
	text = fence.Unwrap(strings.TrimSpace(text))
	var (
		lines     []line
		fences    fence.Scanner
		table     table
		afterText bool
	)
	for i, raw := range strings.Split(text, "\n") {
		trimmed := strings.TrimSpace(raw)
		next := []line{{raw: raw, depth: leafDepth}}
		switch {
		case fences.Code(raw):
		case ruleLine().MatchString(trimmed):
			next[0].raw = ""
		case strings.HasPrefix(trimmed, "|"):
			next = table.row(trimmed)
		default:
			table = nil
			next[0] = classify(raw, afterText)
		}
		for _, l := range next {
			l.number, afterText = i+1, l.shape != verbatim && l.shape != heading
			lines = append(lines, l)
		}
	}
	if fences.Open() {
		return lines, errOpenFence
	}
	return attachFields(lines), nil
}

// classify reads one line. A line of prose that comes right after other text
// may just be the rest of a wrapped sentence.
func classify(raw string, afterText bool) line {
	l := line{raw: raw, text: strings.Trim(htmlTag().ReplaceAllString(raw, ""), " \t>"), shape: prose, depth: leafDepth}
	if l.text == "" {
		return line{depth: leafDepth}
	}
	indent := min(len(raw)-len(strings.TrimLeft(raw, " \t")), maxIndent)
	depth := itemDepth + 2*indent
	if marker := headingMarker().FindStringSubmatch(l.text); marker != nil {
		l.shape, l.depth, l.text = heading, len(marker[1]), l.text[len(marker[0]):]
	} else if marker := bulletMarker().FindString(l.text); marker != "" {
		// Models often leave the bullets under a numbered item unindented.
		l.shape, l.depth, l.text = item, depth+1, l.text[len(marker):]
	}
	if marker := numberMarker().FindStringSubmatch(l.text); marker != nil {
		l.numbered, l.text = true, strings.TrimPrefix(marker[1]+l.text[len(marker[0]):], "****")
		if l.shape == prose {
			l.shape, l.depth = item, depth
		}
	}

	if field, value := cutField(l.text); field != noField && (l.shape != heading || field == locationField) {
		l.field, l.text, l.claim = field, value, readField(field, value)
		l.depth = min(l.depth, depth+1)
		return l
	}
	if field := fieldNamed(plain(l.text)); !l.numbered && (field == fixField || field == bodyField) {
		return line{raw: raw, shape: prose, depth: depth + 1, field: field} // as in "### Suggested fix"
	}
	var leads bool
	l.claim, leads = readClaim(l.text)
	label := l.shape == prose && indent == 0
	if l.shape == heading || label || strings.HasSuffix(l.text, ":") || boldLine().MatchString(l.text) {
		l.topic = topicOf(l)
	}
	switch {
	case l.shape == prose && l.claim.Line > 0 && l.claim.Title == "" && !l.graded():
		l.field, l.depth = locationField, depth+1
	case label && (l.topic != noTopic || boldLine().MatchString(l.text)):
		l.shape, l.depth = heading, labelDepth
	case l.shape == prose && l.marked() && (leads || !afterText && indent == 0 && l.claim.Path != "" || l.graded() && !afterText):
		l.depth = depth
	case l.shape == prose:
		l.claim = finding.Finding{}
	}
	return l
}

// marked reports whether the line has what only a finding would have.
func (l line) marked() bool { return l.graded() || l.claim.Line > 0 }

func (l line) graded() bool { return l.claim.Severity != finding.Unknown }

// extent returns how many of the lines after the first are under it.
func extent(lines []line) int {
	for i, l := range lines[1:] {
		if l.depth <= lines[0].depth {
			return i
		}
	}
	return len(lines) - 1
}
