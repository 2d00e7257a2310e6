package thread

import (
	"fmt"
	"slices"

	"github.com/samefind/samefind/policy"
)

// sync plans the writes for one thread.
func (p *plan) sync(a *assignment) {
	was, next := a.was, &a.ourThread
	if was.decidedByPerson() {
		return
	}
	p.refresh(a)
	live := p.live(a, next.ids())
	if was.reports == nil {
		why := fmt.Sprintf("report %s at %s", live[0].ID, live[0].Finding.Location)
		p.add(Write{Action: Open, Head: p.PullRequest.Head, Anchor: a.anchor.Anchor, EndLine: a.anchor.endLine, Body: p.body(next.reports, progress{}), Why: why})
		return
	}
	if !was.Closed && p.status(a, next.ids()) == "" {
		return // nothing is known of its findings
	}

	next.Closed = len(live) == 0
	closesOrReopens := next.Closed != was.Closed || was.Moving || !next.Closed && live[0].Status.Reported() && p.reopens(was)
	for i := range was.reports {
		r := &next.reports[i]
		status := p.status(a, r.ids)
		// A thread that stays closed is left as it is, since a reply may have said why.
		flipped := closes(status) != closes(r.status) && (closesOrReopens || !next.Closed)
		if returned := closesOrReopens && !closes(status); status != "" && (flipped || returned) {
			r.status = status
		}
	}
	if closesOrReopens {
		p.closeOrReopen(a)
	} else {
		p.update(was, *next, "update "+next.reports[0].ids[0], false)
	}
}

// reopens reports whether a thread that is resolved on the forge is reopened there if a
// review reports one of its findings.
func (p *plan) reopens(t ourThread) bool {
	return t.Resolved && p.PullRequest.Capabilities.Resolve && !t.decidedByPerson() && (t.Closed || t.Moving || t.ResolvedByPush && !t.Held)
}

// refresh rewrites each report whose findings have changed in a way that is worth an edit.
// One that a follow-up has overtaken stays as it is, unless it may show a secret.
func (p *plan) refresh(a *assignment) {
	for i := range a.reports {
		r := &a.reports[i]
		live := p.live(a, r.ids)
		if len(live) == 0 || !live[0].Status.Reported() {
			continue
		}
		overtaken := slices.ContainsFunc(a.reports[i+1:], func(later report) bool { return later.ids[0] == live[0].ID })
		if (overtaken || !slices.Contains(r.ids, live[0].ID)) && (r.Finding.Record.Secret || !live[0].Record.Secret) {
			continue
		}
		now, places := subjectOf(live, r.spot, i > 0)
		if now.After = r.After; now.Gist == r.Gist && (r.Suggests || !now.Suggests) {
			continue
		}
		if text := p.explain(live[0], r.spot, places, maxTextBytes); len(a.reports) == 1 || a.hasRoom(r.comment, len(text)-len(r.text)) {
			r.text, r.subject = text, now
		}
	}
}

// closeOrReopen plans the writes that close or reopen a thread: on the forge, failing that
// by a reply, and failing that in our comment.
func (p *plan) closeOrReopen(a *assignment) {
	was, next := a.was, a.ourThread
	why, flip := "reopen "+was.reports[0].ids[0], Reopen
	if next.Closed {
		why, flip = "close "+was.reports[0].ids[0], Resolve
	}
	can, recorded := p.PullRequest.Capabilities, false
	next.Turn, next.Moving = was.Turn+1, false
	switch {
	case (was.Moving || was.ResolvedByPush) && was.Resolved == next.Closed: // only the record is missing
	case was.Resolved != next.Closed && can.Resolve:
		if !was.Moving {
			was.Turn, was.Moving = was.Turn+1, true
			p.edit(was, was.comments()[0], "prepare to "+why)
		}
		p.add(Write{Action: flip, Thread: was.ID, Why: why})
		next.Turn, next.Resolved = was.Turn+1, next.Closed
	case can.Reply:
		next.Held, recorded = next.Resolved, true
		body := p.marked(p.status(a, next.ids()), next.ids(), threadData{progress: next.progress})
		p.add(Write{Action: Reply, Thread: was.ID, Body: body, Why: why})
		if len(next.reports) == 1 { // the reply says it all
			next.reports[0].status = ""
		}
	}
	next.Held = next.Resolved
	p.update(was, next, why, !recorded)
}

// update plans the replies and edits that turn one state of a thread's reports into the
// next. The first comment comes last, since with record it says that the turn is over.
func (p *plan) update(was, next ourThread, why string, record bool) {
	before, after := was.comments(), next.comments()
	for _, reports := range after[len(before):] {
		p.add(Write{Action: Reply, Thread: was.ID, Body: p.body(reports, progress{}), Why: "follow up with " + reports[0].ids[0]})
	}
	for i, reports := range slices.Backward(after[:len(before)]) {
		if i == 0 && record || !slices.EqualFunc(before[i], reports, report.same) {
			p.edit(next, reports, why)
		}
	}
}

func (r report) same(as report) bool {
	return r.Gist == as.Gist && r.Suggests == as.Suggests && r.status == as.status && len(r.ids) == len(as.ids) && len(r.After) == len(as.After)
}

func (p *plan) edit(t ourThread, reports []report, why string) {
	p.add(Write{Action: Edit, Thread: t.ID, Comment: reports[0].comment, Body: p.body(reports, t.progress), Why: why})
}

// live returns those of some findings in a thread that count, the reported ones first.
func (p *plan) live(a *assignment, ids []string) []*policy.Ruling {
	var reported, carried []*policy.Ruling
	for _, id := range ids {
		switch r := p.rulingIn(a, id); {
		case !counts(r):
		case r.Status.Reported():
			reported = append(reported, r)
		default:
			carried = append(carried, r)
		}
	}
	return append(reported, carried...)
}

// rulingIn returns the ruling that a thread follows for one of its IDs. It is nil if the
// history has lost the finding, or another thread has taken it over.
func (p *plan) rulingIn(a *assignment, id string) *policy.Ruling {
	if into, merged := p.mergedInto[id]; merged && slices.Contains(a.ids(), into) {
		id = into
	}
	if a.Resolved && p.home[id] != a {
		return nil
	}
	return p.rulings[id]
}
