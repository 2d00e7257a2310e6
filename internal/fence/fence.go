// Package fence recognises Markdown's code fences.
package fence

import (
	"strings"

	"github.com/samefind/samefind/internal/lazy"
)

// Regular expressions for fenced code in the loosest sense: from three backticks,
// wherever they stand, to the next three. Stored fingerprints depend on them.
const (
	// Ticks opens and closes the code.
	Ticks = "```"
	// Closed matches fenced code that ends.
	Closed = Ticks + "(?s:.*?)" + Ticks
	// ClosedOrCut also matches fenced code that runs to the end of the text.
	ClosedOrCut = Ticks + "(?s:.*?)(?:" + Ticks + "|$)"
)

// A Scanner follows a text line by line, and knows which lines are fenced code.
// The zero value is at the start of a text.
type Scanner struct {
	open string // the backticks or tildes that opened the current block
}

// A fence may follow the marker of a list item.
var opening = lazy.Regexp("^(?:[-*+] +|\\d+[.)] +)?(```+|~~~+)[^`]*$")

// Code takes the next line, and reports whether it is a fence or lies between two.
func (s *Scanner) Code(line string) bool {
	line = strings.TrimSpace(line)
	if s.open != "" {
		if strings.HasPrefix(line, s.open) && strings.Trim(line, s.open[:1]) == "" {
			s.open = ""
		}
		return true
	}
	if match := opening().FindStringSubmatch(line); match != nil {
		s.open = match[1]
	}
	return s.Open()
}

// Open reports whether the lines so far end inside a block of code.
func (s *Scanner) Open() bool { return s.open != "" }

var (
	justOpened = lazy.Regexp("(?:^|\n)[ \t]*(?:```+|~~~+)[ \t]*\\w*\\s*$")
	justClosed = lazy.Regexp("^\\s*(?:```+|~~~+)[ \t\r]*(?:\n|$)")
)

// Trim takes the text before and after a piece of code, and returns both without
// the fences, if there is a pair right around the code.
func Trim(before, after string) (string, string) {
	start, end := justOpened().FindStringIndex(before), justClosed().FindStringIndex(after)
	if start == nil || end == nil {
		return before, after
	}
	return before[:start[0]], after[end[1]:]
}

var whole = lazy.Regexp("(?s)^```+(?:markdown|md|text)? *\n(.*)\n```+$")

// Unwrap returns prose without the fence around all of it, if it has one.
func Unwrap(prose string) string {
	if match := whole().FindStringSubmatch(prose); match != nil {
		return match[1]
	}
	return prose
}
