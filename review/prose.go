package review

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/samefind/samefind/finding"
)

var errLongProse = errors.New("it is over 512 KiB, and is not JSON alone")

// readProse reads a review in Markdown or plain text. With an error, the
// findings are those that it could make out, and there may be more.
func readProse(text string) ([]finding.Finding, error) {
	if len(text) > maxProseBytes {
		return nil, errLongProse
	}
	lines, err := outline(text)
	var r proseReader
	r.read(lines, section{topic: general})
	findings := slices.Concat(r.findings, r.unrepeated())
	return findings, cmp.Or(checkRefusal(lines), err, checkEnding(lines), checkRemarks(r.remarks, findings))
}

// A proseReader sorts the lines of a review. Each ends up in a finding or
// among the remarks, so that none is lost unseen.
type proseReader struct {
	findings []finding.Finding
	recaps   []finding.Finding // found in a summary
	remarks  []remark
}

// A remark is a line that is part of no finding.
type remark struct {
	line
	in topic
	// prominent is true where a finding could stand: for an item or a section
	// that has no finding under it.
	prominent bool
}

// A section is what the headings above a line say about it.
type section struct {
	topic topic
	claim finding.Finding
	// allProse is true under a heading that has no items or other headings.
	allProse bool
}

func (r *proseReader) read(lines []line, in section) {
	for len(lines) > 0 {
		end := 1 + extent(lines)
		first, under := lines[0], lines[1:end]
		lines = lines[end:]

		if !in.opensFinding(first, under) {
			inner := in.within(first, under)
			r.remarks = append(r.remarks, remark{line: first, in: inner.topic, prominent: isProminent(first, under, in)})
			inner.allProse = first.shape == heading && !slices.ContainsFunc(under, line.nests)
			r.read(under, inner)
			continue
		}
		own := slices.IndexFunc(under, func(l line) bool { return l.standsAlone() || first.wouldHide(l) })
		if own < 0 {
			own = len(under)
		}
		r.add(first, under[:own], in)
		r.read(under[own:], in.within(first, under))
	}
}

// opensFinding reports whether first opens a finding, rather than a group of
// them or none.
func (s section) opensFinding(first line, under []line) bool {
	if first.depth == leafDepth || first.topic != noTopic || !first.marked() && isAllClear(first.text) {
		return false
	}
	located := 0
	for _, l := range under {
		if l.claim.Line > 0 {
			located++
		}
	}
	switch {
	case first.graded():
		return true
	case s.topic == praise:
		return false
	case first.claim.Line > 0:
		return true
	case located > 1 || slices.ContainsFunc(under, line.standsAlone):
		return false
	case first.shape == heading && (first.numbered || located == 1):
		return true
	}
	return s.topic == problems || first.claim.Path != "" && first.text == "" && s.topic != summary
}

func isProminent(first line, under []line, in section) bool {
	return first.shape == item && !slices.ContainsFunc(under, line.nests) || first.shape == prose && in.allProse
}

func (l line) nests() bool { return l.depth != leafDepth }

// wouldHide reports whether a line under the mild finding that l opens may be a
// graver one, which would pass a gate as a part of it.
func (l line) wouldHide(under line) bool {
	if !l.graded() || l.claim.Severity >= finding.High {
		return false
	}
	elsewhere := l.claim.Path != "" && under.claim.Line > 0 && under.claim.Title != "" && cmp.Or(under.claim.Path, l.claim.Path) != l.claim.Path
	afterList := l.shape == item && under.shape == prose && under.field == noField && under.raw == under.text
	return elsewhere || afterList && isAlarming(under.said())
}

// standsAlone reports whether a line is never a mere detail of another finding.
func (l line) standsAlone() bool {
	openedByField := l.text == "" && l.claim.Line > 0
	return l.graded() || openedByField || l.numbered && l.shape == heading && l.depth < labelDepth ||
		l.topic == problems && sectionSeverity(l.text) > finding.Info
}

// within returns the section that the lines under first are in.
func (s section) within(first line, under []line) section {
	if len(under) == 0 && first.topic == noTopic {
		return s
	}
	s.claim.Path = cmp.Or(first.claim.Path, s.claim.Path)
	if first.claim.Path == "" { // With a place, the severity is that of one finding.
		s.claim.Severity = cmp.Or(first.claim.Severity, s.claim.Severity)
	}
	switch {
	case first.topic > general:
		s.topic = first.topic
		s.claim.Severity = cmp.Or(sectionSeverity(first.text), s.claim.Severity)
	case first.shape == heading && s.topic == summary:
		s.topic = general // as under the title "Review summary"
	}
	return s
}

func (r *proseReader) add(first line, under []line, in section) {
	f := first.claim
	var body, fix strings.Builder
	body.WriteString(f.Body + "\n")
	part, margin := &body, ""
	for _, l := range under {
		if f.Line == 0 {
			fill(&f, l.place())
		}
		switch l.field {
		case noField:
			if margin == "" && first.shape != heading && l.shape != verbatim {
				margin = l.raw[:len(l.raw)-len(strings.TrimLeft(l.raw, " \t"))]
			}
			part.WriteString(strings.TrimPrefix(l.raw, margin) + "\n")
		case fixField:
			part = &fix
			part.WriteString(l.text + "\n")
		case titleField, bodyField:
			part = &body
			part.WriteString(l.text + "\n")
		case locationField, severityField:
			if strings.Contains(l.claim.Title, " ") { // words that share the line
				body.WriteString(l.claim.Title + "\n")
			}
		}
	}
	fill(&f, in.claim)
	f.Body, f.Suggestion = strings.TrimSpace(body.String()), strings.TrimSpace(fix.String())
	if f.Title == "" && f.Body == "" {
		f.Body, f.Suggestion = f.Suggestion, ""
	}
	if f.Title == "" && f.Body == "" && f.Line > 0 && f.Severity != finding.Unknown {
		f.Title = "Problem at " + f.String()
	}
	const longestTitle = 120
	if utf8.RuneCountInString(f.Title) > longestTitle {
		f.Title, f.Body = "", strings.TrimSpace(f.Title+"\n"+f.Body)
	}

	switch {
	case f.Title == "" && (f.Body == "" || isAllClear(f.Body)):
		r.remarks = append(r.remarks, remark{line: first, in: in.topic}) // such as "High: 0"
	case in.topic == summary && first.shape != heading:
		r.recaps = append(r.recaps, f)
	default:
		r.findings = append(r.findings, f)
	}
}

// place returns the file and line that a line of a finding's body names, if any.
func (l line) place() (claim finding.Finding) {
	if l.shape != verbatim {
		if location, _ := cutLocation(plain(unlink(l.text))); location.Line > 0 {
			claim.Location = location
		}
	}
	return claim
}

// unrepeated returns the recaps that repeat no other finding.
func (r *proseReader) unrepeated() []finding.Finding {
	type key struct {
		path     string
		line     int
		severity finding.Severity
	}
	told := map[key]bool{}
	for _, f := range r.findings {
		told[key{severity: f.Severity}], told[key{f.Path, f.Line, f.Severity}], told[key{path: f.Path, line: f.Line}] = true, true, true
	}
	return slices.DeleteFunc(r.recaps, func(f finding.Finding) bool {
		if f.Line == 0 {
			return told[key{severity: f.Severity}]
		}
		return told[key{f.Path, f.Line, f.Severity}]
	})
}
