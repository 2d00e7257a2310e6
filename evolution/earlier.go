package evolution

import (
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/secret"
)

// earlier is the first side of a comparison. Its entries are large and each is
// needed once, so they are made on demand.
type earlier struct {
	ids     []string
	records []fingerprint.Record // the open ones, then the resolved
	// reports holds the other reports of those that have any.
	reports map[int][]fingerprint.Record
	open    int
	// unmasked makes an entry whose text may still hold the secrets that only the comparison knows.
	unmasked func(i int) Entry
	secrets  *secret.Set
}

// entry returns an earlier finding, with its text masked.
func (e *earlier) entry(i int) Entry {
	was := e.unmasked(i)
	if e.secrets != nil {
		kept := e.secrets.Finding(finding.Finding{Location: was.Record.Location, Title: was.Title, Body: was.Excerpt})
		was.Finding, was.Title, was.Excerpt = e.secrets.Finding(was.Finding), kept.Title, kept.Body
		was.Extra = was.Finding.Extra
	}
	return was
}

// withoutText returns an earlier finding with none of its text, which spares masking that.
func (e *earlier) withoutText(i int) Entry {
	was := e.unmasked(i)
	was.Finding, was.Title, was.Excerpt, was.Extra = finding.Finding{}, "", "", nil
	return was
}

// positions returns the position of each ID, and of each that was merged into another.
func (e *earlier) positions() map[string]int {
	positions := make(map[string]int, len(e.ids))
	for i, id := range e.ids {
		positions[id] = i
		for _, merged := range e.withoutText(i).Merged {
			positions[merged] = i
		}
	}
	return positions
}
