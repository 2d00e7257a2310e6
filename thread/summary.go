package thread

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/markdown"
	"github.com/samefind/samefind/internal/summary"
	"github.com/samefind/samefind/policy"
)

// Limits on the parts of a summary, in bytes. Together they leave room for a marker.
const (
	maxTableBytes     = 14_000
	maxDetailsBytes   = 13_000
	maxDismissedBytes = 4_000
	maxDetailBytes    = 3_000
	maxIgnoresBytes   = 4_000
	maxListBytes      = 2_000
)

// summaryText returns what people see of the summary. It tells how things stand
// and not what this call changed, so that a rerun finds nothing to edit.
func (p *plan) summaryText() string {
	resolved := slices.DeleteFunc(slices.Clone(p.History.Findings), evolution.Tracked.Open)
	disposed := slices.DeleteFunc(slices.Clone(resolved), func(t evolution.Tracked) bool { return t.ClosedBy != evolution.ByDisposition })
	unthreaded := ""
	if !p.SummaryMode {
		unthreaded = section("**Findings without an open thread of their own**", p.details(maxDetailsBytes))
	}
	return paragraphs(
		p.verdict(),
		p.tally(len(resolved)),
		p.table(),
		p.howToDismiss(),
		unthreaded,
		section("**Dismissed**", bullets(p.overview.Dismissed, maxDismissedBytes, func(r *policy.Ruling) string {
			return fmt.Sprintf("%s %s: %s %s, %s", markdown.Code(r.ID), severityName(r.Finding.Severity), phrase(r.Title), place(r.Finding.Location), phrase(r.Why))
		})),
		section("**"+summary.ClosedByDisposition+"**", bullets(disposed, maxListBytes, func(t evolution.Tracked) string {
			return fmt.Sprintf("%s %s: %s %s%s", markdown.Code(t.ID), severityName(t.Record.Severity), phrase(t.Title), place(t.Record.Location), outcomeOf(t))
		})),
		folded("Dismissed, and reported again in other words", p.rewordedDismissals()),
		section("**Not dismissed**", bullets(p.refusedDecisions(), maxListBytes, func(line string) string { return line })),
		section("**Ignores that this pull request adds**", bullets(p.Gate.AddedIgnores, maxIgnoresBytes, func(i policy.Ignore) string {
			return place(i.Location) + " " + phrase(strings.TrimSpace(scopesOf(i)+" "+i.Reason))
		})),
		folded(summary.Plural(len(resolved), "resolved finding"), bullets(resolved, maxListBytes, func(t evolution.Tracked) string {
			return strings.TrimSpace(phrase(t.Title)+" "+place(t.Record.Location)) + outcomeOf(t)
		})),
		folded(summary.Plural(len(p.Review.MissingValidations), "missing validation"), bullets(p.Review.MissingValidations, maxListBytes, phrase)),
		folded(summary.Plural(len(p.Gate.Notices), "notice"), bullets(p.Gate.Notices, maxListBytes, func(n policy.Notice) string {
			return strings.TrimSpace(place(n.Location) + " " + phrase(n.Message))
		})),
	)
}

// outcome returns the gate's decision as a check shows it.
func (p *plan) outcome() (CheckState, string) {
	switch p.overview.Verdict {
	case summary.Incomplete:
		return Errored, "the review is incomplete"
	case summary.Passed:
		return Passed, "passed"
	}
	return Failed, summary.Plural(len(p.overview.Blocking), "blocking finding")
}

func (p *plan) verdict() string {
	state, title := p.outcome()
	sign := map[CheckState]string{Passed: "✅", Failed: "❌", Errored: "⚠️"}[state]
	var reasons []string
	for _, reason := range p.Gate.Incomplete {
		reasons = append(reasons, "Incomplete: "+reason)
	}
	for _, v := range p.Gate.Violations {
		reasons = append(reasons, "Policy: "+v.Message)
	}
	var opinion []string
	if p.Review.Verdict != "" {
		opinion = append(opinion, "verdict: "+string(p.Review.Verdict))
	}
	if p.Review.Confidence != 0 {
		opinion = append(opinion, fmt.Sprintf("confidence: %d of 5", p.Review.Confidence))
	}
	if p.Review.MergeStatus != "" {
		opinion = append(opinion, "merge: "+string(p.Review.MergeStatus))
	}
	if len(opinion) > 0 {
		reasons = append(reasons, "Reviewer's "+strings.Join(opinion, ", "))
	}
	sentence := func(reason string) string { return phrase(strings.TrimRight(reason, ".")) + "." }
	why := bullets(reasons, maxListBytes, sentence)
	if len(reasons) == 1 {
		why = sentence(reasons[0])
	}
	return paragraphs(fmt.Sprintf("### %s %s: %s", sign, phrase(p.state.publisher), title), why)
}

func (p *plan) tally(resolved int) string {
	tally := fmt.Sprintf("As of %s: **%d open**, %d resolved", p.head, len(p.counting), resolved)
	if waived := summary.Tally(p.overview.Counts, policy.Dismissed, policy.Baselined, policy.Ignored); waived != "" {
		tally += ", " + waived
	}
	return tally + "."
}

func (p *plan) table() string {
	rows := list(p.counting, "\n", maxTableBytes, func(r *policy.Ruling) string {
		status := "still reported"
		switch {
		case !r.Status.Reported():
			status = summary.NotReported
		case slices.Equal(r.Origins, []string{p.Review.Key}):
			status = "new"
		}
		if other, ok := p.linked[r.ID]; ok {
			status += "; " + linkTo(other, "already raised")
		}
		if len(r.Dismissals) > 0 {
			status += "; changed since it was dismissed"
		}
		severity := severityName(r.Finding.Severity)
		switch {
		case r.Blocking:
			severity = "**" + severity + "**, blocking"
		case r.State == policy.Allowed:
			severity += ", allowed"
		}
		return fmt.Sprintf("| %s | %s | %s | %s | %s |", severity, phrase(r.Title), place(r.Finding.Location), status, markdown.Code(r.ID))
	})
	if rows == "" {
		return ""
	}
	return "| Severity | Finding | Where | Status | ID |\n|---|---|---|---|---|\n" + rows
}

// howToDismiss tells the author what to do about a finding that needs no fix.
func (p *plan) howToDismiss() string {
	var ways []string
	if summary.Carried(p.counting) {
		ways = append(ways, "*Not reported again* still counts: nothing shows that the problem is gone.")
	}
	if len(ways) == 0 && len(p.overview.Blocking) == 0 {
		return ""
	}
	if p.ForbidDismissals {
		return strings.Join(append(ways, "If a finding needs no fix, add an ignore comment or a baseline entry."), " ")
	}
	how := "comment `" + dismissCommand + " ID REASON`"
	if !p.SummaryMode {
		how = "resolve its thread, or " + how
	}
	return strings.Join(append(ways, "If a finding needs no fix, someone with write access can "+how+"."), " ")
}

// refusedDecisions explains, as Markdown, the decisions that leave a finding in the gate.
func (p *plan) refusedDecisions() (lines []string) {
	explain := func(d decision, at finding.Location) {
		if p.ForbidDismissals {
			d.fault = "the policy forbids dismissing"
		}
		if i := slices.IndexFunc(d.ids, func(id string) bool { return p.rulings[id] == nil }); i >= 0 && d.fault == "" {
			d.fault = "no finding here has the ID " + phrase(d.ids[i])
		}
		what := "wrote `" + dismissCommand + "`"
		if d.resolve {
			what = "resolved the thread"
		}
		if at.Path != "" {
			what += " at " + place(at)
		}
		if d.fault != "" {
			lines = append(lines, phrase(cmp.Or(d.by.Name, "Somebody"))+" "+what+", but "+d.fault+".")
		}
	}
	for _, t := range p.state.threads {
		for _, d := range p.state.decisions[t.ID] {
			for _, id := range t.ids() {
				if r := p.rulings[id]; counts(r) {
					explain(d, r.Finding.Location)
					break
				}
			}
		}
	}
	for _, d := range p.state.decisions[outsideOurThreads] {
		explain(d, finding.Location{})
	}
	return slices.Compact(lines)
}

// details explains the reported findings that no open thread of ours shows.
func (p *plan) details(limit int) string {
	rulings := slices.DeleteFunc(slices.Clone(p.counting), func(r *policy.Ruling) bool {
		home := p.home[r.ID]
		return !r.Status.Reported() || home != nil && (!home.Resolved || p.reopens(home.was))
	})
	return list(rulings, "\n\n---\n\n", limit, func(r *policy.Ruling) string {
		places := placesOf(append([]finding.Location{r.Finding.Location}, r.AlsoAt...), true)
		text := p.explain(r, spot{}, places, maxDetailBytes)
		if other, ok := p.linked[r.ID]; ok {
			return paragraphs(text, alreadySaid(other))
		}
		return text
	})
}

// rewordedDismissals explains the dismissed findings whose thread has other words, so that a wrong
// match hides nothing.
func (p *plan) rewordedDismissals() string {
	rulings := slices.DeleteFunc(slices.Clone(p.overview.Dismissed), func(r *policy.Ruling) bool {
		return !r.Status.Reported() || p.home[r.ID] == nil || r.Record.Deterministic || p.home[r.ID].shows(r)
	})
	return list(rulings, "\n\n---\n\n", maxDismissedBytes, func(r *policy.Ruling) string { return p.explain(r, spot{}, "", maxDetailBytes/2) })
}

func outcomeOf(t evolution.Tracked) string {
	if t.Outcome == evolution.Fixed {
		return " (fixed)"
	}
	news, _ := closure(t)
	return " (" + strings.ToLower(news) + ")"
}

func scopesOf(i policy.Ignore) string {
	if len(i.Scopes) == 0 {
		return ""
	}
	return "[" + strings.Join(i.Scopes, ", ") + "]"
}
