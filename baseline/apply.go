package baseline

import (
	"fmt"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/opaque"
)

// A Match is what a baseline says about one finding.
type Match struct {
	// Entry is the entry that matches the finding, or nil if none does.
	Entry *Entry
	// Absorbed is true if that entry accepts the finding as it is now.
	Absorbed bool
	// Why explains either answer in a phrase. It is empty if no entry comes close.
	Why string
}

// Apply matches findings with the entries, one to one, and returns a Match for
// each finding in order. The tree holds the findings' files, and should hold
// those of the entries, which tells moved code from a copy. It may be nil.
//
// An entry that matches does not absorb its finding if it has expired, if its secret
// has changed, or if the finding is now more severe than was accepted. Since a model's grades waver, a
// model's finding may be one step more severe.
func (b Baseline) Apply(findings []fingerprint.Record, tree *code.Tree, today Date) []Match {
	matches := make([]Match, len(findings))
	if len(b.Entries) == 0 {
		return matches
	}
	accepted := make([]fingerprint.Record, len(b.Entries))
	for i := range b.Entries {
		accepted[i] = b.Entries[i].Record
	}
	matching := evolution.Match(accepted, findings, code.Change{After: tree})
	for _, p := range matching.Pairs {
		matches[p.After] = b.Entries[p.Before].match(&findings[p.After], today)
	}
	for _, p := range matching.Unsure {
		matches[p.After].Why = fmt.Sprintf("it resembles baseline entry %s, but not enough to be sure", b.Entries[p.Before].ID)
	}
	return matches
}

func (e *Entry) match(now *fingerprint.Record, today Date) Match {
	switch {
	case e.Expired(today):
		return Match{Entry: e, Why: fmt.Sprintf("its baseline entry expired on %s", e.Expires)}
	case e.outgrownBy(now):
		return Match{Entry: e, Why: fmt.Sprintf("the baseline accepts it as %s, and it is now %s", e.Record.Severity, now.Severity)}
	case e.isOfAnotherSecret(now):
		return Match{Entry: e, Why: "the secret has changed since the baseline accepted it"}
	}
	why := "accepted in the baseline"
	if !e.Expires.IsZero() {
		why += " until " + e.Expires.String()
	}
	if e.Reason != "" {
		why += ": " + e.Reason
	}
	return Match{Entry: e, Absorbed: true, Why: why}
}

func (e *Entry) isOfAnotherSecret(now *fingerprint.Record) bool {
	return opaque.Open(&now.Evidence).Values.ChangedSince(opaque.Open(&e.Record.Evidence).Values)
}

// outgrownBy reports whether a finding is too severe for the entry.
func (e *Entry) outgrownBy(now *fingerprint.Record) bool {
	limit := e.Record.Severity.Gated()
	if !e.Record.Deterministic || !now.Deterministic {
		limit++
	}
	return now.Severity.Gated() > limit
}
