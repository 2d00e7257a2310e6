package thread

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/coverage"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/internal/text"
)

// Publisher returns the name under which to write about some runs.
//
// If the host gives no name, it is that of the producer, or of several joined by "+". If one
// of them already has a summary under another such name, it is that name, so that threads
// outlast a change in who takes part. Absent then lists those in the name who do not.
//
// Each [finding.Run.Category] has its own, such as "lint (api)", so that the jobs of a matrix
// keep their threads and summaries apart. A summary from a release that knew no categories
// goes to the first job that changes it.
func (d Discussion) Publisher(given string, runs []finding.Run) (name string, absent []string) {
	if name = given; name == "" {
		name, absent = d.nameOfProducers(runs)
	}
	return d.withCategory(name, categoryOf(runs)), absent
}

func (d Discussion) nameOfProducers(runs []finding.Run) (name string, absent []string) {
	names := make([]string, len(runs))
	for i := range runs {
		names[i] = cmp.Or(runs[i].Producer, "samefind")
	}
	slices.Sort(names)
	own := strings.Join(slices.Compact(slices.Clone(names)), "+")
	includes := func(joined, name string) bool { return strings.Contains("+"+joined+"+", "+"+name+"+") }
	for _, m := range d.summaries() {
		switch earlier := strings.TrimSuffix(m.publisher, inCategory("", m.category())); {
		case earlier == own:
			return own, nil
		case slices.ContainsFunc(names, func(name string) bool { return includes(earlier, name) }):
			name = cmp.Or(name, earlier)
		}
	}
	name = cmp.Or(name, own)
	return name, slices.DeleteFunc(strings.Split(name, "+"), func(part string) bool { return includes(own, part) })
}

func (d Discussion) withCategory(publisher, category string) string {
	for _, m := range d.summaries() {
		if m.publisher == publisher && (!m.fields.Has("category") || m.category() == category) {
			return publisher
		}
	}
	return inCategory(publisher, category)
}

func inCategory(publisher, category string) string {
	if category == "" {
		return publisher
	}
	return publisher + " (" + category + ")"
}

// categoryOf returns a short name for the categories of some runs.
func categoryOf(runs []finding.Run) string {
	const maxBytes, keptBytes = 60, 40
	name := strings.Join(coverage.Categories(runs), ", ")
	if len(name) > maxBytes {
		name = text.Clip(name, keptBytes) + digest.Short(name)
	}
	return name
}

// category is that of a summary. The field ends with a slash, so that it is never empty.
func (m marker) category() string { return strings.TrimSuffix(m.fields.Get("category"), "/") }

// summaries returns the markers of our account's summaries, of every publisher.
func (d Discussion) summaries() (markers []marker) {
	for _, c := range d.Comments {
		if _, m, ok := cutMarker(c.Body); ok && c.Ours && m.kind == summaryKind {
			markers = append(markers, m)
		}
	}
	return markers
}
