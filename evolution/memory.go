package evolution

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/fate"
	"github.com/samefind/samefind/internal/match"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/wording"
)

// What a history keeps of a model's finding, besides the record of its last report.
const (
	maxEarlier      = 2
	maxExcerptBytes = 700
)

// recall sets what a reported finding keeps of its other reports: those that dedupe
// merged into it, and those that the history had. was is nil for a new finding.
func (e *Entry) recall(o *Observation, was *Tracked, facts Facts) {
	if e.Record.Deterministic {
		return
	}
	var others []fingerprint.Record
	for _, at := range e.Current {
		others = append(others, o.records[at])
	}
	slices.SortFunc(others, func(a, b fingerprint.Record) int {
		x, y := a.Digest(), b.Digest()
		return cmp.Or(match.CompareLocations(&a.Location, &b.Location), bytes.Compare(x[:], y[:]))
	})
	if was != nil {
		for _, now := range facts.trace(append([]fingerprint.Record{was.Record}, was.Earlier...)) {
			if now.Fate == fate.Edited || now.Fate == fate.FileDeleted {
				// The problem outlived that code, so only the words still tell of it.
				now.Record.Location, now.Record.Symbol = e.Record.Location, e.Record.Symbol
				opaque.Open(&now.Record.Evidence).SetCode(opaque.Open(&e.Record.Evidence).Code())
			}
			others = append(others, now.Record)
		}
	}
	for _, r := range others {
		same := func(kept fingerprint.Record) bool { return saysTheSame(&kept, &r) }
		if len(e.Earlier) < maxEarlier && !r.Deterministic && !same(e.Record) && !slices.ContainsFunc(e.Earlier, same) {
			r.Secret = r.Secret || e.Record.Secret
			e.Earlier = append(e.Earlier, r)
		}
	}
	e.Excerpt = wording.Excerpt(e.Finding.Body, maxExcerptBytes)
}

// saysTheSame reports whether two reports have one text and one line.
func saysTheSame(a, b *fingerprint.Record) bool {
	return a.Path == b.Path && a.Line == b.Line && opaque.Open(&a.Evidence).Text.Text == opaque.Open(&b.Evidence).Text.Text
}

// moveEarlier moves the other reports of a finding to where their code is now.
func (t *Tracked) moveEarlier(facts Facts) {
	places := facts.trace(t.Earlier)
	t.Earlier = slices.Clone(t.Earlier)
	for i := range places {
		t.Earlier[i] = places[i].Record
	}
}
