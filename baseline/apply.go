package baseline

import (
	"fmt"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/internal/wording"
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
// An entry accepts the problem that it saw. One that matches does not absorb its
// finding if it has expired, or if since it was accepted
//
//   - the finding became more severe, or for a model's, whose grades waver, by two steps;
//   - its secret changed, or its metric got worse;
//   - it is serious, and its flagged statement gained inputs;
//   - it is a model's, and changed so much that it may be another problem.
func (b Baseline) Apply(findings []fingerprint.Record, tree *code.Tree, today Date) []Match {
	return b.ApplyChange(findings, code.Change{After: tree}, today)
}

// ApplyChange is [Baseline.Apply] for a change whose base is known. It follows each entry
// to c.Before, which holds the same paths as c.After, and from there through the change.
func (b Baseline) ApplyChange(findings []fingerprint.Record, c code.Change, today Date) []Match {
	matches := make([]Match, len(findings))
	matching := b.match(findings, c)
	for _, p := range matching.Pairs {
		matches[p.After] = b.Entries[p.Before].rule(&findings[p.After], p.Changes, p.Score, today)
	}
	for _, p := range matching.Unsure {
		matches[p.After].Why = fmt.Sprintf("it resembles baseline entry %s, but not enough to be sure", b.Entries[p.Before].ID)
	}
	return matches
}

func (b Baseline) match(findings []fingerprint.Record, c code.Change) evolution.Matching {
	accepted := make([]fingerprint.Record, len(b.Entries))
	for i := range b.Entries {
		accepted[i] = b.Entries[i].record()
	}
	return b.Judgements.Match(accepted, findings, c)
}

// record returns the entry's record. One of the first release does not describe a linter's
// message, but its title can, where that is the whole message.
func (e *Entry) record() fingerprint.Record {
	r := e.Record
	if evidence := opaque.Open(&r.Evidence); r.Deterministic && !r.Secret && evidence.Message == (wording.Message{}) {
		if text, _ := wording.HashText(e.Title, "", ""); text == evidence.Text.Text {
			evidence.Message = wording.ReadMessage(&finding.Finding{Location: r.Location, RuleID: r.Rule, Title: e.Title}, r.Symbol)
		}
	}
	return r
}

func (e *Entry) rule(now *fingerprint.Record, changes evolution.Changes, score float64, today Date) Match {
	if e.expired(today) {
		return Match{Entry: e, Why: fmt.Sprintf("its baseline entry expired on %s", e.Expires)}
	}
	if why := e.outgrown(now, changes, score); why != "" {
		return Match{Entry: e, Why: why}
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

// outgrown says how a finding has become more than the entry accepted. It is empty if it has not.
func (e *Entry) outgrown(now *fingerprint.Record, changes evolution.Changes, score float64) string {
	limit := gating.Severity(e.Record.Severity)
	if !e.Record.Deterministic || !now.Deterministic {
		limit++
	}
	was, is := opaque.Open(&e.Record.Evidence), opaque.Open(&now.Evidence)
	// A model rewords on every run, so that must not end an entry once its function is edited.
	const firm = 0.75
	plainRewording := score >= firm && was.Code().Keys().Line == is.Code().Keys().Line && gating.Severity(now.Severity) <= gating.Severity(e.Record.Severity)
	switch {
	case gating.Severity(now.Severity) > limit:
		return fmt.Sprintf("it was accepted as %s, and is now %s", e.Record.Severity, now.Severity)
	case is.Values.ChangedSince(was.Values) && (!now.Deterministic || !is.Code().Rewrapped(was.Code())):
		return "the secret has changed since it was accepted"
	case changes&evolution.Worsened != 0 && !now.Deterministic:
		return "it is graded higher than it was accepted, in other words, and may be another problem"
	case changes&evolution.Worsened != 0:
		return "its metric has got worse since it was accepted"
	case changes&evolution.NewInputs != 0:
		return "the flagged statement has gained inputs since it was accepted"
	case changes&evolution.Reworked != 0 && !plainRewording:
		return "it has changed so much since it was accepted that it may be another problem"
	}
	return ""
}
