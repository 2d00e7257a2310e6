package thread

import (
	"slices"

	"github.com/samefind/samefind/evolution"
	"github.com/samefind/samefind/internal/limit"
	"github.com/samefind/samefind/internal/opaque"
	"github.com/samefind/samefind/policy"
)

func reworked(r *policy.Ruling) bool { return r.Changes&evolution.Reworked != 0 }

// shows reports whether a thread has a finding in its present words.
func (t *ourThread) shows(r *policy.Ruling) bool {
	words := opaque.Open(&r.Record.Evidence).Text.Text
	return slices.ContainsFunc(t.reports, func(shown report) bool {
		return shown.Finding.ID == r.ID && opaque.Open(&shown.Finding.Record.Evidence).Text.Text == words
	})
}

// joinLikely puts a new finding in the thread of the one that it probably is, if that
// thread is open. A thread on another file would mislead, unless that file has gone.
func (s *assigner) joinLikely(r *policy.Ruling) bool {
	a, earlier := s.home[r.Likely], s.rulings[r.Likely]
	if a == nil || a.Closed || earlier == nil {
		return false
	}
	if at := earlier.Finding.Location; at.Path != r.Finding.Path && s.Diff.File(at.Path, at.Side) != nil {
		return false
	}
	return s.followUp(a, r, "Also reported", "it may be the same problem")
}

// takeOverMerged gives a finding the open thread of one that was merged into it, if it
// has none of its own that people see.
func (s *assigner) takeOverMerged(r *policy.Ruling) bool {
	own := s.home[r.ID]
	if own != nil && !own.decidedByPerson() {
		return false
	}
	return slices.ContainsFunc(r.Merged, func(id string) bool {
		a := s.home[id]
		// A finding's thread is the newest that names it.
		return a != nil && !a.Closed && slices.Index(s.threads, a) > slices.Index(s.threads, own) && s.followUp(a, r, "Reported again", "it proved to be this earlier finding")
	})
}

// followUp adds a finding's text to a thread, unless the thread would hide it or is full.
func (s *assigner) followUp(a *assignment, r *policy.Ruling, news, remark string) bool {
	can := s.PullRequest.Capabilities
	if a.was.reports == nil || a.decidedByPerson() || a.Resolved && (!a.Held || !s.reopens(a.was)) {
		return false
	}
	about, places := subjectOf([]*policy.Ruling{r}, spot{Lines: a.reports[0].Lines}, true)
	added := report{
		subject: about, ids: []string{r.ID},
		status: s.statusLine(followUpSign, news, remark), text: s.explain(r, about.spot, places, maxTextBytes),
	}
	added.After = s.state.keysIn(a.ID)
	if !can.Reply {
		added.comment = a.reports[0].comment
	}
	if !a.hasRoom(added.comment, added.size()) {
		return false
	}
	a.reports, a.early, s.home[r.ID] = append(a.reports, added), true, a
	return true
}

// hasRoom reports whether one of a thread's comments can grow by so many bytes. The
// empty ID stands for a new reply.
func (t *ourThread) hasRoom(comment string, bytes int) bool {
	for _, r := range t.reports {
		if comment != "" && r.comment == comment {
			bytes += r.size()
		}
	}
	return bytes < limit.CommentBytes-maxRemarkBytes
}

// size is the most that a report takes of a comment, with its status and its part of
// the marker.
func (r report) size() int {
	const overhead, perKey = 3_500, 20
	return len(r.text) + overhead + perKey*(len(r.ids)+len(r.After))
}

// Amend reads a discussion again once the writes of a plan made from s are done. A person
// may have decided on a thread between the two readings, without seeing a follow-up that
// was about to join it. The writes record that, so that the decision does not cover it.
func (s State) Amend(d Discussion) (State, []Write, error) {
	now, err := Read(d, s.publisher)
	if err != nil {
		return State{}, nil, err
	}
	shown := make(map[string]int, len(s.threads))
	for _, t := range s.threads {
		shown[t.ID] = len(t.reports)
	}
	p := plan{state: now}
	for _, t := range now.threads {
		next := t
		next.reports = slices.Clone(t.reports)
		for i := shown[t.ID]; 0 < i && i < len(t.reports); i++ {
			next.reports[i].After = now.keysIn(t.ID)
		}
		p.update(t, next, "record what a dismissal covers", false)
	}
	return now, p.writes, p.err
}
