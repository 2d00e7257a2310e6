package evolution

import (
	"cmp"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/coverage"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/wording"
)

// An Observation is a review with its evidence gathered and its reports of one
// problem merged. The zero value is a review that has no runs.
type Observation struct {
	review finding.Review
	head   string
	// secrets are the values that are masked in findings, and in all else that is shown.
	secrets *secret.Set

	// By position, counting through the runs:
	findings []finding.Finding
	records  []fingerprint.Record
	// By run:
	starts     []int      // the position of its first finding
	reporters  [][]string // its producer, as a list that entries share
	categories [][]string // likewise, and nil if it has none
	// By problem:
	groups    match.Groups
	survivors []fingerprint.Record
}

// Observe records and dedupes the findings of a review, whose runs must be
// clean and on one head. The code at that head is c.After. Findings on the old
// side of a diff are read from c.Before. Secret values are masked in all that comes of it.
func Observe(review finding.Review, recorder fingerprint.Recorder, c code.Change) Observation {
	o := Observation{review: review}
	for _, run := range review.Runs {
		o.head = cmp.Or(o.head, run.Head)
		o.starts = append(o.starts, len(o.records))
		o.reporters = append(o.reporters, []string{run.Producer})
		o.categories = append(o.categories, coverage.Categories([]finding.Run{run}))
		o.records = join(o.records, recorder.Records(run, c))
	}
	o.mask(c)
	o.groups = match.Dedupe(review.Runs, o.records)
	o.survivors = o.records
	if o.groups.Len() < len(o.records) {
		o.survivors = make([]fingerprint.Record, o.groups.Len())
		for g := range o.survivors {
			o.survivors[g] = o.records[o.groups.Survivor(g)]
		}
	}
	return o
}

// join appends b to a. It copies nothing if a is empty, and never writes to
// the array behind b.
func join[T any](a, b []T) []T {
	if len(a) == 0 {
		return slices.Clip(b)
	}
	return append(a, b...)
}

// Groups returns the positions of each problem's reports, as [Dedupe] does. The
// caller must not modify them.
func (o Observation) Groups() [][]int { return o.groups.All() }

// Identify returns the identity of each finding, in input order. The IDs are
// those that the findings get when nothing came before them.
func (o Observation) Identify() []Identity {
	ids := o.mint(make([]string, o.groups.Len()), nil)
	identities := make([]Identity, len(o.findings))
	for g := range ids {
		for _, at := range o.groups.Of(g) {
			identities[at] = Identity{ID: ids[g], Finding: o.findings[at], Record: o.records[at]}
		}
	}
	return identities
}

// key returns the review's key. With neither key nor head a review cannot be
// told from a replay, and counts as another: its key follows from the last.
func (o Observation) key(last string) string {
	if o.review.Key != "" {
		return o.review.Key
	}
	key := ReviewKey{Publisher: strings.Join(append(union(o.reporters...), union(o.categories...)...), "\n"), Head: o.head}
	if o.head == "" {
		key.Variant = "after " + last
	}
	return key.String()
}

// entry describes problem g as a new finding of the reviews in origins.
func (o Observation) entry(g int, id string, origins []string) Entry {
	group := o.groups.Of(g)
	e := Entry{
		Tracked: Tracked{ID: id, Status: New, Record: o.survivors[g], Origins: origins, Head: o.head},
		Finding: o.findings[group[0]],
		Current: slices.Clip(group),
	}
	e.Reporters, e.Categories, e.Serious = o.reporter(group[0]), o.categories[o.run(group[0])], e.Record.Serious()
	if len(group) > 1 {
		o.merge(&e)
	}
	e.ContextIDs = slices.Clip(e.Finding.ContextIDs[:min(len(e.Finding.ContextIDs), maxContextIDs)])
	e.Title, e.Extra = wording.Headline(e.Finding), e.Finding.Extra
	return e
}

// merge adds to e what its other reports hold.
func (o Observation) merge(e *Entry) {
	var reporters, categories, contextIDs [][]string
	for _, at := range e.Current {
		f, record := &o.findings[at], &o.records[at]
		reporters, contextIDs = append(reporters, o.reporter(at)), append(contextIDs, f.ContextIDs)
		categories = append(categories, o.categories[o.run(at)])
		e.Serious = e.Serious || record.Serious()
		e.raise(record.Severity)
		if record.Secret {
			e.treatAsSecret()
		}
		if f.Path != "" && f.Location != e.Finding.Location {
			e.AlsoAt = append(e.AlsoAt, f.Location)
		}
	}
	slices.SortFunc(e.AlsoAt, func(a, b finding.Location) int { return match.CompareLocations(&a, &b) })
	e.AlsoAt = slices.Compact(e.AlsoAt)
	e.Reporters, e.Categories, e.Finding.ContextIDs = union(reporters...), union(categories...), union(contextIDs...)
	e.Current = slices.Sorted(slices.Values(e.Current))
}

// reporter returns the producer of the finding at a position, as a list.
func (o Observation) reporter(at int) []string { return o.reporters[o.run(at)] }

// run returns the index of the run that holds a position.
func (o Observation) run(at int) int {
	next, _ := slices.BinarySearch(o.starts, at+1)
	return next - 1
}

// union returns the distinct strings of the lists, sorted.
func union(lists ...[]string) []string {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return slices.Clip(slices.Compact(all))
}
