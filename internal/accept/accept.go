// Package accept chooses the findings that go into a baseline, and puts single ones there.
package accept

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/samefind/samefind/baseline"
	"github.com/samefind/samefind/code"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/digest"
	"github.com/samefind/samefind/internal/fate"
)

// Choose returns the open findings that have the given IDs or, given none, the dismissed
// ones. Each has as its Reason the one to accept it for.
func Choose(h evolution.History, ids []string, reason string) (chosen []evolution.Entry, err error) {
	missing := map[string]bool{}
	for _, id := range ids {
		missing[strings.ToLower(id)] = true
	}
	for _, t := range h.Open() {
		d, dismissed := t.Dismissed()
		if !missing[t.ID] && (len(ids) > 0 || !dismissed) {
			continue
		}
		delete(missing, t.ID)
		e := evolution.Entry{Tracked: t, Reason: strings.TrimSpace(reason)}
		if e.Status = evolution.Persisting; dismissed {
			e.Reason = cmp.Or(e.Reason, strings.TrimSuffix("dismissed by "+d.By+": "+d.Reason, ": "))
		}
		if e.Reason == "" {
			return nil, fmt.Errorf("nobody has dismissed %s: give a reason to accept it", t.ID)
		}
		chosen = append(chosen, e)
	}
	for _, id := range ids {
		if missing[strings.ToLower(id)] {
			err = errors.Join(err, fmt.Errorf("no open finding has the ID %.40q: copy it whole from the same run, history or pull request", id))
		}
	}
	return chosen, err
}

// Into returns a baseline with entries for the chosen findings, and how many are new or
// renewed. The open findings include them, and the tree holds their code.
func Into(b baseline.Baseline, chosen []evolution.Entry, open []evolution.Tracked, tree *code.Tree, expires, today baseline.Date) (_ baseline.Baseline, accepted int) {
	// All of them are matched, so that a chosen one does not take its twin's entry.
	records := make([]fingerprint.Record, len(open))
	for i := range open {
		records[i] = open[i].Record
	}
	entryOf, taken := map[string]string{}, map[string]bool{}
	for i, match := range b.Apply(records, tree, today) {
		if match.Entry != nil && !isAboutACopy(match.Entry.Record, open[i], tree) {
			entryOf[open[i].ID] = match.Entry.ID
		}
	}
	for i := range b.Entries {
		taken[b.Entries[i].ID] = true
	}

	byReason := map[string][]evolution.Entry{}
	for _, e := range chosen {
		if entry, ok := entryOf[e.ID]; ok {
			e.ID = entry
		} else {
			for taken[e.ID] { // by a finding in the same code
				e.ID = digest.Short(e.ID)
			}
			taken[e.ID] = true
		}
		byReason[e.Reason] = append(byReason[e.Reason], e)
	}
	for _, reason := range slices.Sorted(maps.Keys(byReason)) {
		var n int
		b, n = b.Accept(byReason[reason], baseline.Terms{Reason: reason, Expires: expires}, today)
		accepted += n
	}
	return b, accepted
}

// isAboutACopy reports whether an entry that matches a linter's dismissed finding is about the
// same code on another line. A pull request's history leaves out what the baseline
// absorbed, so that finding is not there to claim it.
func isAboutACopy(entry fingerprint.Record, t evolution.Tracked, tree *code.Tree) bool {
	if _, dismissed := t.Dismissed(); !dismissed || !t.Record.Deterministic {
		return false
	}
	now := t.Record
	fate.Unchanged(&entry, code.Change{After: tree})
	fate.Unchanged(&now, code.Change{After: tree})
	return entry.Line != now.Line
}
