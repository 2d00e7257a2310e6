package evolution

import (
	"encoding/binary"
	"maps"
	"slices"
	"strconv"

	"github.com/samefind/samefind/internal/limit"
)

// outdated reports whether the review is a replay from before the history's
// head: a slow job, or a force-push back to an earlier commit.
func (c Comparison) outdated() bool {
	if c.past == nil {
		return false
	}
	_, known := c.past.stamp(c.key)
	return known && c.key != c.past.latest().Key && !sameHead(c.current.head, c.past.Head())
}

// remember returns the history that follows a review.
func (c Comparison) remember(result Result) History {
	if c.outdated() {
		// Code that is missing from an older head has not been fixed, so such a
		// review can open findings in the history but closes none.
		next, wasOpen := *c.past, map[string]bool{}
		for _, id := range c.earlier.ids[:c.earlier.open] {
			wasOpen[id] = true
		}
		next.Findings = c.past.updated(slices.DeleteFunc(slices.Clone(result.Entries), func(e Entry) bool {
			return !e.Open() || wasOpen[e.ID]
		}))
		next.Judgements = c.judgements
		return next
	}

	stamp := Stamp{Key: c.key, Head: result.Head, Sum: c.current.sum(), Disposed: kindsByID(result.Accepted)}
	first, known := c.past.stamp(c.key)
	if stamp.Disposed == nil {
		stamp.Disposed = first.Disposed
	} else {
		maps.Copy(stamp.Disposed, first.Disposed)
	}
	reviews := append(slices.DeleteFunc(slices.Clone(c.past.Reviews), func(s Stamp) bool { return s.Key == c.key }), stamp)

	next := History{
		Reviews:    reviews[max(0, len(reviews)-limit.HistoryReviews):],
		Findings:   c.past.updated(result.Entries),
		Stability:  c.past.Stability,
		Judgements: c.judgements,
	}
	if known && first.Sum == stamp.Sum {
		next.undoReplay(*c.past)
	} else if sameHead(result.Head, c.past.Head()) {
		next.Stability = c.measure()
	}
	return next
}

// undoReplay undoes what a replay changes by itself: findings match themselves, so those
// that were new or reopened would become persisting, and each would count as its own
// earlier report.
func (h History) undoReplay(past History) {
	earlier := make(map[string]*Tracked, len(past.Findings))
	for i := range past.Findings {
		earlier[past.Findings[i].ID] = &past.Findings[i]
	}
	for i := range h.Findings {
		t := &h.Findings[i]
		if was := earlier[t.ID]; t.Status == Persisting && was != nil && was.Status.Reported() {
			t.Status, t.Earlier, t.Subject = was.Status, was.Earlier, was.Subject
		}
	}
}

// updated returns the history's findings with entries in place of those that
// have their IDs.
func (h History) updated(entries []Entry) []Tracked {
	open, resolved := make([]Tracked, 0, len(entries)), []Tracked(nil)
	keep := func(t *Tracked) {
		if t.Open() {
			open = append(open, *t)
		} else if len(resolved) < limit.HistoryResolved {
			resolved = append(resolved, *t)
		}
	}
	replaced := make(map[string]bool, len(entries))
	for i := range entries {
		keep(&entries[i].Tracked)
		replaced[entries[i].ID] = true
		for _, id := range entries[i].Merged {
			replaced[id] = true
		}
	}
	for i := range h.Findings {
		if !replaced[h.Findings[i].ID] {
			keep(&h.Findings[i])
		}
	}
	return append(open, resolved...)
}

// sum is a checksum of what the review reported, in whatever order.
func (o Observation) sum() string {
	var sum uint32
	for i := range o.records {
		digest := o.records[i].Digest()
		sum += binary.BigEndian.Uint32(digest[:]) + uint32(o.records[i].Line) // wrapping is harmless in a checksum
	}
	return strconv.FormatUint(uint64(sum), 16)
}
