package thread

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/summary"
	"github.com/samefind/samefind/policy"
)

// A Planner decides what to write. The zero value opens a thread for every
// finding that can have one.
type Planner struct {
	// Budget is the most threads that may stand for open findings at one time. The
	// most severe findings get them. Zero means no limit.
	Budget int
	// Floor is the least severity that gets a thread. An unknown severity counts as
	// high. Findings without a thread are still tracked, in the summary.
	Floor finding.Severity
	// SummaryMode leaves threads alone, and instead posts one review for each
	// review key and sets a check on the head.
	SummaryMode bool

	// RenderFinding, if set, returns the Markdown for one reported finding, in a thread
	// or in the summary. It is given the standard text, and the finding with its title,
	// body and suggestion as Markdown that is safe to post. What it adds is not escaped.
	// The status and the marker are added to its result. If that is empty or too long,
	// the standard text stands.
	RenderFinding func(r policy.Ruling, standard string) string
	// RenderSummary does the same for the summary and for summary mode's review. It is
	// given the findings that count, most severe first.
	RenderSummary func(open []policy.Ruling, standard string) string
}

// An Update is a review of a pull request's head, tracked and gated.
type Update struct {
	PullRequest PullRequest
	// Diff is the pull request's complete diff. Without it no thread is opened.
	Diff *diff.Diff
	// Review gives the key, the verdict and the category. Its findings are not read.
	Review finding.Review
	// History is the one that follows the review, and Gate rules on its entries.
	History evolution.History
	Gate    policy.Result

	// Checks are those on the head. Only summary mode reads them.
	Checks []Check
	// Refused lists anchors at which the forge would not open a thread.
	Refused []Anchor
}

// Plan returns the writes that bring a pull request from state s in step with an
// update, in the order in which to make them. For each finding, the first of
// these that applies decides:
//
//  1. A person resolved its thread, or reopened one that we resolved: nothing.
//  2. It is baselined or ignored: no comment, and its thread is closed, saying why.
//  3. It has no thread: one is opened on its lines, else on its file, else the
//     summary holds its text. A linter's repeats of one message in one symbol
//     share a thread.
//  4. It persists: nothing, unless its severity, its places or its substance
//     changed, and then our comment is edited. Substance is a linter's message, or
//     a suggestion where there was none; a model's other words are mere wording.
//  5. It is resolved: its thread is resolved, else answered, else edited. Once.
//  6. It counts again and its thread is closed: the reverse.
//  7. It was not reported again: nothing, and the summary says so.
//
// The summary comes before the threads, so that no thread ever names an ID that
// the history lacks. An update that changes nothing needs no write.
func (planner Planner) Plan(s State, u Update) ([]Write, error) {
	if s.publisher == "" {
		return nil, errors.New("the state is empty: make it with thread.Read")
	}
	p := newPlan(planner, s, u)
	if planner.SummaryMode {
		// The summary comes last here, as it is what says that the head is done.
		p.review()
		p.check()
		p.summarize(len(s.threads))
	} else {
		threads := p.assign()
		p.summarize(len(threads))
		for _, t := range threads {
			p.sync(t)
		}
	}
	if p.err != nil {
		return nil, p.err
	}
	return p.writes, nil
}

// A plan is the work of one call of [Planner.Plan].
type plan struct {
	Planner
	Update
	state    State
	overview summary.Gate

	// counting lists the findings that are open and not waived, most severe first.
	counting []*policy.Ruling
	// By ID:
	rulings  map[string]*policy.Ruling // also of findings that were resolved earlier
	threaded map[string]bool
	// By checksum:
	refused map[string]bool

	writes []Write
	err    error
}

func newPlan(planner Planner, s State, u Update) *plan {
	p := &plan{Planner: planner, Update: u, state: s, rulings: map[string]*policy.Ruling{}, threaded: map[string]bool{}, refused: refusals(s, u)}
	p.overview = summary.Of(u.Gate)
	for i := range u.Gate.Rulings {
		r := &u.Gate.Rulings[i]
		p.rulings[r.ID] = r
		if counts(r) {
			p.counting = append(p.counting, r)
		}
	}
	for _, t := range u.History.Findings {
		if !t.Open() && p.rulings[t.ID] == nil {
			p.rulings[t.ID] = &policy.Ruling{Entry: evolution.Entry{Tracked: t}}
		}
	}
	slices.SortStableFunc(p.counting, func(a, b *policy.Ruling) int { return cmp.Compare(weight(b), weight(a)) })
	return p
}

func (p *plan) add(w Write) {
	if len(w.Body) >= MaxBodyBytes {
		p.fail(fmt.Errorf("%w: the comment to %s has %d bytes: shorten the producers' names and the IDs", finding.ErrTooLarge, w.Why, len(w.Body)))
	}
	p.writes = append(p.writes, w)
}

func (p *plan) fail(err error) { p.err = cmp.Or(p.err, err) }

func waived(r *policy.Ruling) bool { return r.State == policy.Baselined || r.State == policy.Ignored }

func counts(r *policy.Ruling) bool { return r != nil && r.Open() && !waived(r) }

func weight(r *policy.Ruling) finding.Severity { return r.Finding.Severity.Gated() }

// sync plans the writes for one thread.
func (p *plan) sync(a *assignment) {
	t, next := a.ourThread, a.ourThread
	next.ids = slices.Concat(t.ids, a.joining)
	live := p.live(next.ids)
	if len(live) > 0 && live[0].Status.Reported() {
		next.text, next.subject = p.describe(live, t.subject.spot)
	}
	if t.ID == "" {
		why := fmt.Sprintf("report %s at %s", live[0].ID, live[0].Finding.Location)
		p.add(Write{Action: Open, Head: p.PullRequest.Head, Anchor: a.anchor.Anchor, EndLine: a.anchor.endLine, Body: p.commentBody(next), Why: why})
		return
	}
	if next.subject.Gist == t.subject.Gist && (t.subject.Suggests || !next.subject.Suggests) {
		next.text, next.subject = t.text, t.subject
	}

	next.Closed, next.status = len(live) == 0, p.status(next.ids)
	switch {
	case t.decidedByPerson(), next.status == "":
	case next.Closed != t.Closed || t.Moving:
		p.turn(t, next)
	case !next.subject.same(t.subject) || len(a.joining) > 0:
		next.status = t.status
		p.edit(next, "update "+live[0].ID)
	}
}

// live returns those of a thread's findings that count, the reported ones first.
func (p *plan) live(ids []string) []*policy.Ruling {
	var reported, carried []*policy.Ruling
	for _, id := range ids {
		switch r := p.rulings[id]; {
		case !counts(r):
		case r.Status.Reported():
			reported = append(reported, r)
		default:
			carried = append(carried, r)
		}
	}
	return append(reported, carried...)
}
