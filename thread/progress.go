package thread

import (
	"net/url"

	"github.com/samefind/samefind/evolution"
)

// An ourThread is a thread that we opened, or are about to.
type ourThread struct {
	Thread
	progress // from whichever of our comments in it has the greatest turn

	// Of our first comment in it:
	comment      string
	ids          []string
	status, text string
	remark       string
	subject      subject
}

// threadData is the data of a thread's marker. A reply's has no subject.
type threadData struct {
	progress
	Subject subject `json:"subject,omitzero"`
}

// A progress records what we last did to a thread. Forges do not say who reopened
// one, and seldom who resolved it, so any difference from this is a person's doing.
type progress struct {
	// Turn counts our changes to the thread.
	Turn int `json:"turn,omitzero"`
	// Closed is true if we have said that its findings are gone or waived.
	Closed bool `json:"closed,omitzero"`
	// Held is true if we left it resolved on the forge.
	Held bool `json:"held,omitzero"`
	// Moving is set before we resolve or reopen it and cleared afterwards, so that
	// a crash in between is not mistaken for a person.
	Moving bool `json:"moving,omitzero"`
}

// A subject says what a thread's first comment is about.
type subject struct {
	// Finding is the one that it describes, kept in case the summary is deleted.
	Finding evolution.Tracked `json:"finding"`
	spot
	// Gist is a checksum of what is worth an edit when it changes.
	Gist string `json:"gist"`
	// Suggests is true if the comment holds a suggestion.
	Suggests bool `json:"suggests,omitzero"`
}

// decidedByPerson reports whether a person resolved the thread, or reopened one
// that we had resolved.
func (t *ourThread) decidedByPerson() bool {
	return t.Resolved && t.ResolvedByOther || !t.Moving && t.Resolved != t.Held
}

// turn plans the writes that close or reopen a thread: on the forge, failing that
// by a reply, and failing that in our comment. The comment becomes that of next.
func (p *plan) turn(t, next ourThread) {
	why, flip := "reopen "+t.ids[0], Reopen
	if next.Closed {
		why, flip = "close "+t.ids[0], Resolve
	}
	can := p.PullRequest.Capabilities
	next.Turn, next.Moving = t.Turn+1, false
	switch {
	case t.Moving && t.Resolved == next.Closed: // only the record is missing
	case t.Resolved != next.Closed && can.Resolve:
		if !t.Moving {
			t.Turn, t.Moving = t.Turn+1, true
			p.edit(t, "prepare to "+why)
		}
		p.add(Write{Action: flip, Thread: t.ID, Why: why})
		next.Turn, next.Resolved = t.Turn+1, next.Closed
	case can.Reply:
		next.Held = next.Resolved
		p.add(Write{Action: Reply, Thread: t.ID, Body: p.threadBody(next.status, next.ids, threadData{progress: next.progress}), Why: why})
		next.status = ""
		if t.status == "" && next.subject.same(t.subject) && len(next.ids) == len(t.ids) {
			return
		}
	}
	next.Held = next.Resolved
	p.edit(next, why)
}

func (s subject) same(as subject) bool { return s.Gist == as.Gist && s.Suggests == as.Suggests }

func (p *plan) edit(t ourThread, why string) {
	p.add(Write{Action: Edit, Thread: t.ID, Comment: t.comment, Body: p.commentBody(t), Why: why})
}

func (p *plan) commentBody(t ourThread) string {
	return paragraphs(p.threadBody(withStatus(t.status, t.text), t.ids, threadData{t.progress, t.subject}), t.remark)
}

func (p *plan) threadBody(text string, ids []string, data threadData) string {
	packed, err := pack(data, maxThreadBytes)
	p.fail(err)
	return newMarker(threadKind, p.state.publisher, url.Values{"id": ids, "data": {packed}}).after(text)
}
