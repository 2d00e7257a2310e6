package fingerprint

import (
	"crypto/sha256"
	"encoding/binary"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/wire"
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
	// Secret is true for a finding about a password, key or token. Its text must not
	// be stored, and the record's encoding leaves out its words.
	Secret bool

	Code code.Sketch
	Text Wording
}

// Stable returns the record's stable fingerprint.
func (r Record) Stable() string { return Stable(r.Path, r.Rule, r.Symbol) }

// Serious reports whether the finding is a blocker, high, of unknown severity, or
// about security. Silence alone never resolves such a finding.
func (r Record) Serious() bool {
	return r.Severity.Gated() >= finding.High || r.Text.security || securityRules.Match(r.Rule)
}

// Digest hashes what is stored of the record, apart from its lines and columns.
func (r Record) Digest() [32]byte {
	r.Location = finding.Location{Path: r.Path, Side: r.Side}
	return sha256.Sum256(r.pack(make([]byte, 0, maxPacked)))
}

// Seed is what the ID of a new finding is minted from: its file, rule and symbol,
// and its flagged line or, with none, its text. So two runs that were never
// compared still give one ID to a finding that only shifted or was reworded.
func (r Record) Seed() uint64 {
	w := wire.Writer(make([]byte, 0, 256)).Text(r.Path).Text(r.Rule).Text(r.Symbol).Number(int(r.Side)).Fixed(4, r.Code.Keys()[0])
	if r.Deterministic || !r.Code.HasCode() {
		w = w.Fixed(4, r.Text.gist)
	}
	sum := sha256.Sum256(w)
	return binary.BigEndian.Uint64(sum[:])
}

// Hash is equal for two wordings of the same text.
func (w Wording) Hash() uint32 { return w.text }

// Keys returns hashes that a wording of the same problem may share: those of its
// gist, its producer's fingerprint and its rule in the taxonomy. A missing one is 0.
func (w Wording) Keys() [3]uint32 { return [3]uint32{w.gist, w.claim, w.class} }
