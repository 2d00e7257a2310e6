package fingerprint

import (
	"crypto/sha256"
	"fmt"

	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/fields"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/opaque"
)

// A Record holds enough about a finding to match it when its text and its commit
// are gone. Make records with a [Recorder], and store them as text.
type Record struct {
	finding.Location
	// Rule is a linter's own ID, or the taxonomy's ID for a model's label.
	Rule string
	// Symbol names the definition around the line. Empty means none, or unknown.
	Symbol   string
	Severity finding.Severity
	// Deterministic is true for a linter's finding.
	Deterministic bool
	// Secret is true for a finding about a password, key or token. It is labelled so,
	// quotes one, or points at one.
	Secret bool

	// Evidence holds hashes of the finding's words, and of the code at and around its
	// line. Only samefind can read it.
	Evidence opaque.Evidence
}

// Stable returns the record's stable fingerprint.
func (r Record) Stable() string { return Stable(r.Path, r.Rule, r.Symbol) }

// Serious reports whether the finding is a blocker, high, of unknown severity, or
// about security. Silence alone never resolves such a finding.
func (r Record) Serious() bool {
	return gating.Severity(r.Severity) >= finding.High || opaque.Open(&r.Evidence).Text.Security || securityRules.Match(r.Rule)
}

// Digest hashes what is stored of the record, apart from its lines and columns.
func (r Record) Digest() [32]byte {
	r.Location = finding.Location{Path: r.Path, Side: r.Side}
	return sha256.Sum256(r.pack(make([]byte, 0, maxPacked)))
}

// Format prints the record's fields, and not only its location.
func (r Record) Format(s fmt.State, verb rune) { fields.Format(s, verb, r) }
