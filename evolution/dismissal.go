package evolution

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/fate"
	"github.com/samefind/samefind/internal/gating"
)

// A Dismissal is a person's decision that a finding needs no fix. It holds until the
// flagged code changes or the person takes it back, whatever reviews report meanwhile.
type Dismissal struct {
	// Key tells the decision from others about the finding, from review to review.
	Key string `json:"key"`
	// By names the person. Reason is empty if they gave none.
	By     string `json:"by"`
	Reason string `json:"reason,omitempty"`
	// Record is the report that they saw, at the place where its code is now. In
	// [Facts], nil means the last report in the history.
	Record *fingerprint.Record `json:"record,omitempty"`
	// Outdated is true once the finding is no longer what they saw. It is for good:
	// only a new decision dismisses the finding again.
	Outdated bool `json:"outdated,omitzero"`
}

// Dismissed returns the dismissal that holds for the finding, if one does. Of
// several, it is the latest that gives a reason.
func (t Tracked) Dismissed() (holding Dismissal, ok bool) {
	for _, d := range t.Dismissals {
		if !d.Outdated && (!ok || d.Reason != "") {
			holding, ok = d, true
		}
	}
	return holding, ok
}

// Dismiss returns the history with a person's decision that an open finding needs no
// fix. It counts from the next review. Whether they may decide that is for the caller to check.
func (h History) Dismiss(id, by, reason string) (History, error) {
	at := slices.IndexFunc(h.Findings, func(t Tracked) bool { return strings.EqualFold(t.ID, id) && t.Open() })
	if at < 0 {
		return h, fmt.Errorf("no open finding has the ID %.40q: copy it whole from a result of this history", id)
	}
	h.Findings = slices.Clone(h.Findings)
	t := &h.Findings[at]
	key := fmt.Sprint("history-", len(t.Dismissals))
	t.Dismissals = append(slices.Clip(t.Dismissals), Dismissal{Key: key, By: by, Reason: Result{}.Mask(reason), Record: new(t.Record)})
	return h, nil
}

// WithDismissals returns the history with people's latest decisions, as [Facts] holds
// them, checked against the code that a review is about to see. It is for that review's
// prompt: track the review against the history itself.
func (h History) WithDismissals(dismissals map[string][]Dismissal, c code.Change) History {
	h.Findings = slices.Clone(h.Findings)
	for i := range h.Findings {
		if t := &h.Findings[i]; t.Open() {
			t.Dismissals = Facts{Code: c, Dismissals: dismissals}.follow(t)
		}
	}
	return h
}

// dismiss gives the entries their dismissals. A dismissed finding stays open however
// often it is skipped, so that it is recognised when it is reported again.
func (c Comparison) dismiss(result Result, facts Facts) {
	past := map[string]*Tracked{}
	for i := range c.past.Findings {
		if t := &c.past.Findings[i]; len(facts.dismissalsOf(t)) > 0 {
			past[t.ID] = t
		}
	}
	for i := range result.Entries {
		e := &result.Entries[i]
		was := cmp.Or(past[e.ID], &Tracked{ID: e.ID})
		if e.Dismissals = facts.follow(was); e.Dismissals == nil {
			continue
		}
		// Nobody has seen a new finding, and a dismissal of one finding never covers another.
		unseen := e.Status == New || len(e.Merged) > len(was.Merged)
		for j := range e.Dismissals {
			d := &e.Dismissals[j]
			if d.Reason = result.Mask(d.Reason); d.Outdated || unseen || e.outgrew(d.Record) {
				d.Record, d.Outdated = nil, true
			} else {
				d.Record.Secret = d.Record.Secret || e.Record.Secret
			}
		}
		if d, ok := e.Dismissed(); ok && (e.ClosedBy == ByLapse || e.ClosedBy == ByOmission) {
			stays("not reported again, and " + d.By + " dismissed it").applyTo(e)
		}
	}
}

// outgrew reports whether a finding now reads like another problem than a dismissed
// report, and a far worse one. A model's grades waver by a step.
func (e *Entry) outgrew(dismissed *fingerprint.Record) bool {
	return e.Changes&(Reworked|Worsened) != 0 && gating.Severity(e.Record.Severity) > gating.Severity(dismissed.Severity)+1
}

// dismissalsOf returns the decisions about a finding that have not been taken back.
func (f Facts) dismissalsOf(t *Tracked) []Dismissal {
	if f.Dismissals == nil {
		return t.Dismissals
	}
	return f.Dismissals[t.ID]
}

// follow returns the decisions about an earlier finding, each checked against the code.
func (f Facts) follow(was *Tracked) (followed []Dismissal) {
	known := make(map[string]Dismissal, len(was.Dismissals))
	for _, d := range was.Dismissals {
		known[d.Key] = d
	}
	for _, d := range f.dismissalsOf(was) {
		if earlier, ok := known[d.Key]; ok {
			d.Record, d.Outdated = earlier.Record, d.Outdated || earlier.Outdated
		} else if !was.Open() && (was.Outcome != Unknown || was.ClosedBy == ByFix) {
			d.Outdated = true // to tidy away what is gone does not excuse its return
		}
		d.Record = new(*cmp.Or(d.Record, &was.Record))
		d.Outdated = d.Outdated || !fate.Unchanged(d.Record, f.Code)
		followed = append(followed, d)
	}
	return followed
}
