package thread

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/samefind/samefind/evolution"
)

// An ourThread is a thread that we opened, or are about to.
type ourThread struct {
	Thread
	progress // from whichever of our comments in it has the greatest turn

	// reports are what it shows, oldest first. All after the first are follow-ups.
	reports []report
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

// A report is one finding's text in a thread. A follow-up is a reply or, on a forge
// that has none, a further part of the first comment.
type report struct {
	subject

	comment      string   // the ID of the comment that holds it, once there is one
	ids          []string // more than one for a linter's repeats
	status, text string
	remark       string // what a person typed after the comment's marker
}

// A subject is what a marker says of a report.
type subject struct {
	// Finding is the one that it describes, kept in case the summary is deleted.
	Finding evolution.Tracked `json:"finding"`
	spot
	// Gist is a checksum of what is worth an edit when it changes.
	Gist string `json:"gist"`
	// Suggests is true if the text holds a suggestion.
	Suggests bool `json:"suggests,omitzero"`
	// After has the keys of the decisions that people had made in the thread before
	// it showed this report, and that therefore do not cover it.
	After []string `json:"after,omitempty"`
}

// threadData is the data of a thread's marker. A reply that only closes or reopens the
// thread has no subject.
type threadData struct {
	progress
	Subject subject `json:"subject,omitzero"`
	// FollowUps are the comment's other reports. The marker's last IDs are theirs.
	FollowUps []subject `json:"follow_ups,omitempty"`
}

// nextReport separates the reports in one comment. It is a rule, spelled as nobody else does.
const nextReport = "\n\n_ __ _ __ _\n\n"

// decidedByPerson reports whether a person resolved the thread, or reopened one
// that we had resolved.
func (t *ourThread) decidedByPerson() bool {
	return !t.ResolvedByPush && (t.Resolved && t.ResolvedByOther || !t.Moving && t.Resolved != t.Held)
}

// ids returns the IDs of the thread's findings, each once.
func (t *ourThread) ids() []string {
	ids := slices.Clone(t.reports[0].ids)
	for _, r := range t.reports[1:] {
		if !slices.Contains(ids, r.ids[0]) {
			ids = append(ids, r.ids[0])
		}
	}
	return ids
}

// readThread takes in a thread if it has a marker of ours.
func (s *State) readThread(t Thread, packer *packer) error {
	comments, err := s.ours(t.Comments)
	if err != nil {
		return err
	}
	ours := ourThread{Thread: t}
	for i, c := range slices.DeleteFunc(comments, func(c ourComment) bool { return c.kind != threadKind }) {
		var data threadData
		err := packer.unpack(c.fields.Get("data"), maxThreadBytes, &data)
		if err == nil && len(c.fields["id"]) <= len(data.FollowUps) {
			err = errors.New("it names no finding")
		}
		if err != nil {
			return fmt.Errorf("the marker of comment %s is damaged: %w; restore the comment or delete it", c.id, err)
		}
		followUp := i > 0 && data.Subject.Gist != ""
		if i == 0 || followUp {
			ours.reports = append(ours.reports, reportsIn(c, data)...)
		}
		if !followUp && data.Turn >= ours.Turn {
			ours.progress = data.progress
		}
	}
	if ours.reports == nil {
		s.unmarked = append(s.unmarked, t)
	} else {
		s.threads = append(s.threads, ours)
	}
	return nil
}

func reportsIn(c ourComment, data threadData) []report {
	ids := c.fields["id"]
	first := len(ids) - len(data.FollowUps)
	reports := []report{{subject: data.Subject, comment: c.id, ids: ids[:first:first], remark: c.remark}}
	for i, s := range data.FollowUps {
		reports = append(reports, report{subject: s, comment: c.id, ids: []string{ids[first+i]}})
	}
	for i, text := range strings.SplitN(c.text, nextReport, len(reports)) {
		reports[i].status, reports[i].text = cutStatus(text)
	}
	return reports
}

// comments groups a thread's reports by the comment that holds them, the first comment
// first. Each that is yet to be posted is a comment of its own.
func (t *ourThread) comments() (groups [][]report) {
	for _, r := range t.reports {
		if i := slices.IndexFunc(groups, func(g []report) bool { return g[0].comment == r.comment }); i >= 0 && r.comment != "" {
			groups[i] = append(groups[i], r)
		} else {
			groups = append(groups, []report{r})
		}
	}
	return groups
}

// body returns the comment that holds some reports.
func (p *plan) body(reports []report, at progress) string {
	var texts, ids []string
	data := threadData{progress: at, Subject: reports[0].subject}
	for i, r := range reports {
		text := strings.ReplaceAll(withStatus(r.status, r.text), nextReport, "\n\n___\n\n")
		texts, ids = append(texts, text), append(ids, r.ids...)
		if i > 0 {
			data.FollowUps = append(data.FollowUps, r.subject)
		}
	}
	return paragraphs(p.marked(strings.Join(texts, nextReport), ids, data), reports[0].remark)
}

// marked returns a text with a thread's marker after it.
func (p *plan) marked(text string, ids []string, data threadData) string {
	packed, err := p.packer.pack(data, maxThreadBytes)
	p.fail(err)
	return newMarker(threadKind, p.state.publisher, url.Values{"id": ids, "data": {packed}}).after(text)
}
