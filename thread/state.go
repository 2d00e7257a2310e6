package thread

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/samefind/samefind/evolution"
)

const maxPublisherBytes = 200

// A State is what one publisher's markers on a pull request say. Make one with
// [Read].
type State struct {
	// History is what to track the next review against. If the summary has been
	// deleted, it is as much as the threads remember.
	History evolution.History
	// Reviewed is the head of the last complete review, or "" if there was none.
	Reviewed string

	publisher string
	threads   []ourThread
	summary   *ourComment // nil if there is none
	pages     []ourComment
	reviews   []ourComment
}

// An ourComment is a comment whose author, marker and publisher all agree.
type ourComment struct {
	marker
	id, text string
}

// Read finds a publisher's markers in a discussion. One that is damaged, or of a
// newer version, is an error: to pass over it would repeat threads and drop open
// findings.
func Read(d Discussion, publisher string) (State, error) {
	if publisher == "" || len(publisher) > maxPublisherBytes {
		return State{}, fmt.Errorf("the publisher's name has %d bytes: name one of 1 to %d", len(publisher), maxPublisherBytes)
	}
	s := State{publisher: publisher}
	for _, t := range d.Threads {
		if err := s.readThread(t); err != nil {
			return State{}, fmt.Errorf("thread %s: %w", t.ID, err)
		}
	}
	comments, err := s.ours(slices.Concat(d.Comments, d.Reviews))
	if err != nil {
		return State{}, err
	}
	for _, c := range comments {
		switch c.kind {
		case summaryKind: // two jobs that race may each post one, and the first stands
			s.summary = cmp.Or(s.summary, &c)
		case pageKind:
			s.pages = append(s.pages, c)
		case reviewKind:
			s.reviews = append(s.reviews, c)
		}
	}
	if s.summary == nil {
		s.History = s.recovered()
		return s, nil
	}
	if s.History, err = s.loadHistory(); err != nil {
		return State{}, fmt.Errorf("the summary, comment %s: %w; restore it, or delete the summary to carry on from the threads alone", s.summary.id, err)
	}
	s.Reviewed = s.summary.fields.Get("reviewed")
	return s, nil
}

func (s State) ours(comments []Comment) ([]ourComment, error) {
	var ours []ourComment
	for _, c := range comments {
		if !c.Ours {
			continue
		}
		text, m, ok := cutMarker(c.Body)
		if !ok || m.publisher != s.publisher {
			continue
		}
		if m.version != markerVersion {
			return nil, fmt.Errorf("comment %s has a marker of version %.9s, and this samefind reads version %s: upgrade it", c.ID, m.version, markerVersion)
		}
		ours = append(ours, ourComment{m, c.ID, text})
	}
	return ours, nil
}

func (s *State) readThread(t Thread) error {
	comments, err := s.ours(t.Comments)
	if err != nil {
		return err
	}
	comments = slices.DeleteFunc(comments, func(c ourComment) bool { return c.kind != threadKind })
	if len(comments) == 0 {
		return nil
	}
	ours := ourThread{Thread: t, comment: comments[0].id, ids: comments[0].fields["id"], remark: comments[0].remark}
	ours.status, ours.text = cutStatus(comments[0].text)
	for i, c := range comments {
		var data threadData
		err := unpack(c.fields.Get("data"), maxThreadBytes, &data)
		if err == nil && len(c.fields["id"]) == 0 {
			err = errors.New("it names no finding")
		}
		if err != nil {
			return fmt.Errorf("the marker of comment %s is damaged: %w; restore the comment or delete it", c.id, err)
		}
		if i == 0 {
			ours.subject = data.Subject
		}
		if data.Turn >= ours.Turn {
			ours.progress = data.progress
		}
	}
	s.threads = append(s.threads, ours)
	return nil
}

// recovered returns the history that the threads hold.
func (s State) recovered() evolution.History {
	var open, resolved []evolution.Tracked
	seen := map[string]bool{"": true}
	for _, t := range s.threads {
		f := t.subject.Finding
		if seen[f.ID] {
			continue
		}
		seen[f.ID] = true
		if t.Closed {
			f.Status, f.Outcome = evolution.Resolved, evolution.Unknown
			resolved = append(resolved, f)
		} else {
			open = append(open, f)
		}
	}
	return evolution.History{Findings: append(open, resolved...)}
}

// Dismissed returns the IDs of the findings whose thread a person has resolved.
func (s State) Dismissed() []string {
	var ids []string
	for _, t := range s.threads {
		if t.Resolved && t.decidedByPerson() {
			ids = append(ids, t.ids...)
		}
	}
	return ids
}
