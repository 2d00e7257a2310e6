package thread

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/finding"
)

// Publisher returns the name to publish under when the host names none: that of
// the producer, or of several joined by "+". If one of them already has a summary
// under another such name, it is that name, so that threads outlast a change in
// who takes part. Absent then lists those in the name who do not.
func (d Discussion) Publisher(producers []string) (name string, absent []string) {
	names := make([]string, len(producers))
	for i, producer := range producers {
		names[i] = cmp.Or(producer, "samefind")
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

// InCategory returns the name under which a publisher writes about these runs. Each
// [finding.Run.Category] has its own, such as "lint (api)", so that the jobs of a matrix
// keep their threads and summaries apart. A summary from a release that knew no
// categories goes to the first job that changes it.
func (d Discussion) InCategory(publisher string, runs []finding.Run) string {
	category := categoryOf(runs)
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
	var categories []string
	for _, run := range runs {
		if run.Category != "" {
			categories = append(categories, run.Category)
		}
	}
	slices.Sort(categories)
	name := strings.Join(slices.Compact(categories), ", ")
	if len(name) > maxBytes {
		name = strings.ToValidUTF8(name[:keptBytes], "") + "…" + checksum(name)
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
