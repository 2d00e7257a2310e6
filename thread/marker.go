package thread

import (
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/samefind/samefind/internal/fence"
	"github.com/samefind/samefind/internal/lazy"
	"github.com/samefind/samefind/internal/markdown"
)

const markerVersion = "1"

// The kinds of marker.
const (
	threadKind  = "thread"
	summaryKind = "summary"
	pageKind    = "page"
	reviewKind  = "review"
)

// Every version starts alike, so that a marker's owner is known before it is read.
var markerStart = lazy.Regexp(`^<!-- samefind:v(\d+) ([a-z]+) publisher=(\S*) `)

// maxRemarkBytes is how much is kept of what a person types after a marker.
const maxRemarkBytes = 4_000

// A marker is the hidden line that ends our part of a comment.
type marker struct {
	version, kind, publisher string
	fields                   url.Values
	// remark is what a person has typed after it, for an edit to keep.
	remark string
}

func newMarker(kind, publisher string, fields url.Values) marker {
	return marker{version: markerVersion, kind: kind, publisher: publisher, fields: fields}
}

// after returns a body: text, and then the marker.
func (m marker) after(text string) string {
	var body strings.Builder
	fmt.Fprintf(&body, "%s\n\n<!-- samefind:v%s %s publisher=%s", text, m.version, m.kind, url.QueryEscape(m.publisher))
	// Backward, which leaves the bulky data for last.
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(m.fields))) {
		for _, value := range m.fields[name] {
			if value != "" {
				fmt.Fprintf(&body, " %s=%s", name, url.QueryEscape(value))
			}
		}
	}
	return body.String() + " -->"
}

// cutMarker splits a body into text and marker. The first is ours, since our text holds
// none. One that is quoted does not start its line.
func cutMarker(body string) (text string, m marker, ok bool) {
	body = strings.TrimSpace(strings.ReplaceAll(body, "\r\n", "\n"))
	at, start := findMarker(body)
	if start == nil {
		return body, marker{}, false
	}
	m = marker{version: start[1], kind: start[2]}
	m.publisher, _ = url.QueryUnescape(start[3]) // an unreadable name is nobody's
	fields, remark, _ := strings.Cut(body[at+len(start[0]):], "-->")
	if remark != "" && endsInCode(body[:at]) { // another tool on our account shows a log or a file
		return body, marker{}, false
	}
	m.fields, _ = url.ParseQuery(strings.Join(strings.Fields(fields), "&")) // a field that is lost is missed later
	m.remark = fit(strings.TrimSpace(remark), maxRemarkBytes, markdown.DefuseMarkers)
	return strings.TrimSpace(body[:at]), m, true
}

// findMarker returns the offset of the first line that starts a marker, and the parts of that start.
func findMarker(body string) (at int, start []string) {
	for line := range strings.Lines(body) {
		if start = markerStart().FindStringSubmatch(line); start != nil {
			break
		}
		at += len(line)
	}
	return at, start
}

func endsInCode(text string) bool {
	var scanner fence.Scanner
	for line := range strings.Lines(text) {
		scanner.Code(line)
	}
	return scanner.Open()
}
