package thread

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/samefind/samefind/diff"
	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/finding"
	"github.com/samefind/samefind/internal/gating"
	"github.com/samefind/samefind/internal/limit"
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
	// Said maps the ID of a finding to that of a thread of [State.Unmarked] that says
	// the same.
	Said map[string]string
	// ForbidDismissals is the policy's, so that the summary can tell people.
	ForbidDismissals bool
}

// Plan returns the writes that bring a pull request from state s in step with an
// update, in the order in which to make them. For each finding, the first of
// these that applies decides:
//
//  1. It is baselined, ignored or dismissed: no comment, and its thread is closed,
//     saying why.
//  2. It has no thread, and is probably an earlier finding whose thread is open: its
//     text joins that thread.
//  3. It has no thread, and another reviewer's says it: the summary links to that
//     one, and holds its text.
//  4. It has no thread: one is opened on its lines, else on its file, else the
//     summary holds its text. A linter's repeats of one message in one symbol
//     share a thread.
//  5. It changed so much that it may be another problem: its new text joins its
//     thread or, if that would hide it, opens another.
//  6. It persists: nothing, unless its severity, its places or its substance
//     changed, and then our comment is edited. Substance is a linter's message, or
//     a suggestion where there was none; a model's other words are mere wording.
//  7. It is resolved: its thread says why and, once none of its findings counts, is
//     resolved, else answered, else edited. Once.
//  8. It counts again and its thread is closed: the reverse.
//  9. It was not reported again: nothing, and the summary says so.
//
// A thread that a person resolved, or reopened after we resolved it, is left alone.
//
// The summary comes before the threads, so that none names an ID that the history
// lacks. Only the writes of rules 2 and 5 come first: once the history is saved, it no
// longer shows the doubt. An update that changes nothing needs no write.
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
		sync := func(early bool) {
			for _, a := range threads {
				if a.early == early {
					p.sync(a)
				}
			}
		}
		sync(true)
		p.summarize(len(threads))
		sync(false)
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
	head     string // the pull request's, as Markdown

	// counting lists the findings that are open and not waived, most severe first.
	counting []*policy.Ruling
	// By ID:
	rulings    map[string]*policy.Ruling // also of findings that were resolved earlier
	mergedInto map[string]string
	home       map[string]*assignment // the newest thread that names the finding
	said       map[string]Thread      // another reviewer's thread that says it
	linked     map[string]Thread      // such a thread, if the finding is left to it
	// By checksum:
	refused map[string]bool

	packer packer
	writes []Write
	err    error
}

func newPlan(planner Planner, s State, u Update) *plan {
	p := &plan{Planner: planner, Update: u, state: s, rulings: map[string]*policy.Ruling{}, refused: refusals(s, u)}
	p.mergedInto, p.home = mergesIn(u.History), map[string]*assignment{}
	p.said, p.linked = saidElsewhere(s, u), map[string]Thread{}
	p.overview, p.head = summary.Of(u.Gate), phrase(u.PullRequest.Head)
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
	if len(w.Body) >= limit.CommentBytes {
		p.fail(fmt.Errorf("%w: the comment to %s has %d bytes: shorten the producers' names and the IDs", finding.ErrTooLarge, w.Why, len(w.Body)))
	}
	p.writes = append(p.writes, w)
}

func (p *plan) fail(err error) { p.err = cmp.Or(p.err, err) }

func waived(r *policy.Ruling) bool {
	return r.State == policy.Baselined || r.State == policy.Ignored || r.State == policy.Dismissed
}

func counts(r *policy.Ruling) bool { return r != nil && r.Open() && !waived(r) }

func weight(r *policy.Ruling) finding.Severity { return gating.Severity(r.Finding.Severity) }
