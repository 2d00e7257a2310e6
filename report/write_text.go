package report

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/fingerprint"
	"github.com/samefind/samefind/internal/parallel"
	"github.com/samefind/samefind/internal/summary"
	"github.com/samefind/samefind/internal/text"
	"github.com/samefind/samefind/internal/wording"
	"github.com/samefind/samefind/policy"
)

// line writes one line, in which nothing can drive a terminal or a CI runner. Callers start it
// with text of ours, since a line that starts with "::" is a command.
func (out *output) line(parts ...string) {
	if slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(part, "#") }) {
		parts = []string{strings.Join(parts, "")} // A runner's command could span two.
	}
	for _, part := range parts {
		out.print(text.Terminal(part))
	}
	out.print("\n")
}

// A row is a finding in a list, with a remark for the line below it.
type row struct {
	severity                          finding.Severity
	place, headline, rule, id, remark string
}

func newRow(id string, f *finding.Finding, r *fingerprint.Record, remark string) row {
	return row{f.Severity, placeText(f.Location), wording.Headline(*f), r.Rule, id, remark}
}

// textList writes findings in columns, and a blank line.
func textList[T any](out *output, items []T, toRow func(T) row) {
	const widestPlace = 40 // a longer one shifts only its own line
	rows := make([]row, len(items))
	parallel.Each(len(rows), func(i int) { rows[i] = toRow(items[i]) })
	var severityWidth, placeWidth int
	for _, r := range rows {
		severityWidth = max(severityWidth, len(r.severity.String()))
		if width := utf8.RuneCountInString(r.place); width <= widestPlace {
			placeWidth = max(placeWidth, width)
		}
	}
	for _, r := range rows {
		severity, gap := r.severity.String(), " "
		if r.rule == "" || r.id == "" {
			gap = ""
		}
		out.line("  ", severity, pad(severity, severityWidth), r.place, pad(r.place, placeWidth), r.headline, "  [", r.rule, gap, r.id, "]")
		if r.remark != "" {
			out.line("  ", pad("", severityWidth), "└ ", r.remark)
		}
	}
	out.line()
}

// pad returns the spaces that end a column.
func pad(cell string, width int) string {
	return strings.Repeat(" ", max(width-utf8.RuneCountInString(cell), 0)+2)
}

func identitiesText(out *output, identities []evolution.Identity) {
	ids := make(map[string]bool, len(identities))
	for i := range identities {
		ids[identities[i].ID] = true
	}
	if len(identities) > 0 {
		textList(out, identities, func(i evolution.Identity) row {
			r := newRow(i.ID, &i.Finding, &i.Record, "")
			if i.Record.Symbol != "" {
				r.remark = "in " + i.Record.Symbol
			}
			return r
		})
	}
	if len(ids) < len(identities) {
		out.line(summary.Plural(len(identities), "report"), " of ", summary.Plural(len(ids), "finding"))
	} else {
		out.line(summary.Plural(len(ids), "finding"))
	}
}

func comparisonText(out *output, listing evolution.Listing) {
	type brief struct {
		status    evolution.Status
		severity  finding.Severity
		explained bool
	}
	briefs, result := make([]brief, listing.Len), listing.Rest
	parallel.Each(len(briefs), func(i int) {
		e := listing.Entry(i)
		briefs[i] = brief{e.Status, e.Finding.Severity, len(e.Candidates) > 0}
	})
	statuses := []evolution.Status{evolution.New, evolution.Reopened, evolution.Unresolved, evolution.Resolved, evolution.Persisting}
	headings := []string{"New", "Reopened", "Unresolved: not reported again, but not shown to be gone", "Resolved", "Persisting"}
	counts := map[evolution.Status]int{}
	for i, status := range statuses {
		positions := positionsOf(briefs, func(b *brief) bool { return b.status == status })
		if counts[status] = len(positions); len(positions) == 0 {
			continue
		}
		slices.SortFunc(positions, func(a, b int) int { return cmp.Or(cmp.Compare(briefs[b].severity, briefs[a].severity), a-b) })
		out.printf("%s (%d)\n", headings[i], len(positions))
		textList(out, positions, func(at int) row {
			e := listing.Entry(at)
			return newRow(e.ID, &e.Finding, &e.Record, entryRemark(&e))
		})
	}
	if len(result.Rejected) > 0 {
		out.printf("Rejected dispositions (%d)\n", len(result.Rejected))
		for _, r := range result.Rejected {
			out.line("  - ", r.Disposition.FindingID, ": ", r.Reason)
		}
		out.line()
	}
	for _, at := range positionsOf(briefs, func(b *brief) bool { return b.explained }) {
		explanationText(out, listing.Entry(at))
	}
	out.line(cmp.Or(summary.Tally(counts, statuses...), "no findings"))
}

// entryRemark gives the reason only where the heading leaves a question.
func entryRemark(e *evolution.Entry) string {
	switch {
	case e.Status == evolution.Resolved && e.Outcome != evolution.Unknown:
		return summary.Outcome(e.Outcome) + ": " + e.Reason
	case !e.Status.Reported(), e.Likely != "":
		return e.Reason
	case e.Changes != 0:
		return e.Changes.String()
	}
	return ""
}

// waysOut tells a person what to do about a finding that is carried forward.
const waysOut = "A finding that was not reported again still counts until its code changes. " +
	"If it is gone, have the reviewer give a disposition, resolve its thread, ignore it inline, or accept it in the baseline."

func checkText(out *output, result policy.Result) {
	gate := summary.Of(result)
	// What blocks comes last, next to the verdict, where a log is read first.
	if len(result.Notices) > 0 {
		out.printf("Notices (%d)\n", len(result.Notices))
		for _, notice := range result.Notices {
			if notice.Path == "" {
				out.line("  - ", notice.Message)
			} else {
				out.line("  - ", placeText(notice.Location), ": ", notice.Message)
			}
		}
		out.line()
	}
	if len(result.AddedIgnores) > 0 {
		out.printf("Ignores that this change adds (%d)\n", len(result.AddedIgnores))
		for _, ignore := range result.AddedIgnores {
			out.line("  - ", placeText(ignore.Location), " ignores ", scope(ignore), ": ", ignore.Reason)
		}
		out.line()
	}
	for _, g := range slices.Backward(gate.Groups()) {
		out.printf("%s (%d)\n", g.Heading, len(g.Rulings))
		textList(out, g.Rulings, func(r *policy.Ruling) row { return newRow(r.ID, &r.Finding, &r.Record, summary.Remark(r)) })
	}
	if summary.Carried(gate.Blocking) {
		out.print(strings.Replace(waysOut, ". ", ".\n", 1), "\n\n")
	}
	out.line(string(gate.Verdict), ": ", gate.Findings())
	for _, reason := range result.Incomplete {
		out.line("  - ", reason)
	}
	for _, v := range result.Violations {
		out.line("  - ", v.Key, ": ", v.Message)
	}
}

func stabilityText(out *output, producers []evolution.Stability) {
	if len(producers) == 0 {
		out.line("no producer was rerun on a head at which it had findings")
	}
	for _, s := range producers {
		out.line(summary.Plural(s.Reruns, "rerun"), " of ", cmp.Or(s.Producer, "an unnamed producer"))
		share := func(name string, n, of int) {
			if of > 0 {
				out.printf("  %-10s  %3.0f%%  %d of %d\n", name, 100*float64(n)/float64(of), n, of)
			}
		}
		share("came back", s.Returned, s.Chances)
		share("reworded", s.Reworded, s.Returned)
		share("regraded", s.Regraded, s.Returned)
		share("relabelled", s.Relabelled, s.Returned)
		share("moved", s.Moved, s.Returned)
	}
}

func placeText(l finding.Location) string {
	switch {
	case l.Path == "":
		return "(no file)"
	case l.Side == finding.OldSide:
		return l.String() + " (old)"
	}
	return l.String()
}

// scope returns what a marker silences.
func scope(ignore policy.Ignore) string {
	if len(ignore.Scopes) == 0 {
		return "any finding"
	}
	return strings.Join(ignore.Scopes, ", ")
}
