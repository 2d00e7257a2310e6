// Package place reads places in code as people and tools write them, and finds
// the file of a repository that a path means.
package place

import (
	"strconv"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/lazy"
)

// Span is the regular expression for "12", "L12", "12:5", "12-14" or "12 to 14".
// [At] takes its three groups.
const Span = `L?(\d{1,9})(?::(\d{1,9})|(?: ?(?:[-–—]|\.\.) ?| to )L?(\d{1,9})\b)?`

// Of several spans, the first counts.
const spans = Span + `(?:(?:[,;]| and) ?L?[\d–L-]+)*`

var (
	lines       = lazy.Regexp(`(?i)^(?:lines?:? *|[~#])?` + spans + `$`)
	pathAndLine = lazy.Regexp(`(?i)^(.+?)(?:: ?|#|[:,]? \(?(?:at |on )?lines?:? *)` + spans + `\)?$`)
)

// At returns the place that the groups of [Span] name in a file.
func At(path string, groups []string) finding.Location {
	l := finding.Location{Path: path}
	l.Line, _ = strconv.Atoi(groups[0])
	l.Column, _ = strconv.Atoi(groups[1])
	if end, _ := strconv.Atoi(groups[2]); end > l.Line && l.Line > 0 {
		l.EndLine = end
	}
	return l
}

// Lines reads text that names only lines, such as "12-14" or "line 12".
func Lines(text string) (finding.Location, bool) {
	match := lines().FindStringSubmatch(strings.TrimSpace(text))
	if match == nil {
		return finding.Location{}, false
	}
	return At("", match[1:]), true
}

// Path reads a path that lines may follow, as in "a.go:12-14", "a.go#L12" and
// "a.go, line 12".
func Path(text string) finding.Location {
	if strings.ContainsAny(text, ":# ") {
		if match := pathAndLine().FindStringSubmatch(strings.TrimSpace(text)); match != nil {
			return At(match[1], match[2:])
		}
	}
	return finding.Location{Path: text}
}
