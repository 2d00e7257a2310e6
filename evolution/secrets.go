package evolution

import (
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/secret"
	"github.com/samefind/samefind/internal/wording"
)

// Mask replaces with "•••" the secret values in a text that goes with the review, such
// as its missing validations. All that the result itself holds is masked already.
func (r Result) Mask(text string) string { return r.secrets.Text(text) }

// mask takes in the review's findings, without their secret values.
func (o *Observation) mask(c code.Change) {
	o.findings, o.secrets = secret.Findings(o.review.Runs, opaque.Change(c).Secrets)
	for i := range o.records {
		o.records[i].Symbol = o.secrets.Symbol(o.records[i].Path, o.records[i].Symbol)
	}
}

// masked has each side of a comparison mask what only the other knows. A review may
// speak of a secret that has left the code, and the earlier one may have had no code.
func (c Comparison) masked(earlier *secret.Set, files code.Change) Comparison {
	var places []finding.Location
	for i := range c.earlier.records {
		if r := &c.earlier.records[i]; r.Secret {
			places = append(places, r.Location)
		}
	}
	gone := secret.Union(earlier, secret.At(places, opaque.Change(code.Change{After: files.Before}).Secrets))
	if gone != nil {
		c.current.findings = secret.Each(c.current.findings, gone.Finding)
	}
	// What now stands at a secret's line may be its replacement, or any code that shifted there.
	replacements := secret.At(places, opaque.Change(code.Change{After: files.After}).Secrets).Shaped()
	c.current.secrets = secret.Union(c.current.secrets, secret.Union(gone, replacements))
	c.earlier.secrets = c.current.secrets
	return c
}

// treatAsSecret makes the entry one about a secret, as another report of it is.
func (e *Entry) treatAsSecret() {
	if e.Record.Secret {
		return
	}
	e.Record.Secret, e.Finding = true, secret.AsLabelled(e.Finding)
	e.Title, e.Extra = wording.Headline(e.Finding), e.Finding.Extra
}

// maskSymbol masks the symbol that was read at the place to which a finding moved.
func (e *Entry) maskSymbol(c code.Change) {
	if r := &e.Record; r.Symbol != "" && r.Symbol != e.Predecessor.Symbol {
		r.Symbol = opaque.Tree(c.After).Secrets(r.Path).Symbol(r.Symbol, r.Location, r.Secret)
	}
}

// maskDispositions is called once they are checked, which takes their quotes as they were.
func (c Comparison) maskDispositions(result *Result) {
	result.Accepted = secret.Each(result.Accepted, c.current.secrets.Disposition)
	for i := range result.Rejected {
		result.Rejected[i].Disposition = c.current.secrets.Disposition(result.Rejected[i].Disposition)
	}
}
